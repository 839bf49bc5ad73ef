"""Guesses who is the therapist from what people say."""

import json
import math
import re
from collections import defaultdict
from functools import cache
from itertools import pairwise

from desktop_app.transcripts.labels import stated_role
from desktop_app.transcripts.transcript import Cue, Role
from model_store.catalogue import ADAPTERS

WEIGHTS = ADAPTERS / "roles" / "weights.json"


def features(text: str) -> set[str]:
    words = ["^", *re.findall(r"[a-z']+|\?", text.casefold().replace("’", "'"))]
    return {*words, *map(" ".join, pairwise(words))}


@cache
def _weights() -> dict[str, float]:
    weights: dict[str, float] = json.loads(WEIGHTS.read_bytes())
    return weights


def _therapist_odds(text: str) -> float:
    """Log odds, capped so that one long turn cannot outvote the rest."""
    return max(-4.0, min(4.0, sum(_weights().get(feature, 0.0) for feature in sorted(features(text)))))


def roles_of(cues: list[Cue]) -> dict[str, Role]:
    """A label such as "Client" is believed. Of the named, the likeliest is the therapist."""
    said: dict[str, list[str]] = defaultdict(list)
    for cue in cues:
        said[cue.speaker or ""].append(cue.text)
    roles = {speaker: role for speaker in said if (role := stated_role(speaker))}
    named = [speaker for speaker in said if speaker not in roles]
    if named and "therapist" not in roles.values():
        # The added turns keep someone who spoke once from winning by chance.
        odds = {name: sum(map(_therapist_odds, said[name])) / (len(said[name]) + 3) for name in named}
        likeliest = max(named, key=odds.__getitem__)
        if len(said) > 1 or odds[likeliest] > 0:
            roles[likeliest] = "therapist"
        else:
            roles[likeliest] = "client"
    elif (
        not named
        and "therapist" not in roles.values()
        and len(said) == 2
        and {*map(str.casefold, said)} == {"c", "p"}
    ):
        roles = {
            name: "therapist" if name.casefold() == "c" else "client" for name in said
        }  # counsellor, patient
    return {speaker: roles.get(speaker, "client") for speaker in said}


def guess_speakers(cues: list[Cue]) -> list[Cue]:
    """For captions that name nobody: the likeliest run of two speakers (Viterbi)."""
    best = [0.0, 0.0]  # client, therapist
    steps: list[list[int]] = []
    previous = ""
    for cue in cues:
        change = 0.9 if previous.endswith("?") else 0.55 if previous.endswith((".", "!")) else 0.1
        odds = _therapist_odds(cue.text)
        paths = [
            max((best[was] + math.log(change if was != now else 1 - change), was) for was in (0, 1))
            for now in (0, 1)
        ]
        best = [paths[0][0], paths[1][0] + odds]
        steps.append([was for _, was in paths])
        previous = cue.text
    state = int(best[1] > best[0])
    guessed = []
    for cue, step in zip(reversed(cues), reversed(steps), strict=True):
        guessed.append(cue._replace(speaker=("Client", "Therapist")[state]))
        state = step[state]
    return guessed[::-1]
