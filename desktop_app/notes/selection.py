"""Chooses what belongs in the note."""

import heapq
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from desktop_app.notes.corrections import without_superseded
from desktop_app.notes.excerpts import Excerpt
from desktop_app.safety.statements import RiskStatement
from desktop_app.transcripts.reading import Reading, Topic
from desktop_app.transcripts.vocabulary import content_stems

MOST_EXCERPTS = 32
LEAST_WORTH = 0.25
# Once a note has this many, it takes only what is plainly needed.
FULL_NOTE, NEEDED = 16, 0.7
# Each excerpt on a topic makes the next a little less needed.
CROWDING = 0.9
REPEATS = 0.7
_LONG_NOTES = 60
_HEADINGS: dict[str, Topic] = {"plan": "plan", "assessment": "assessment", "goals": "goal", "goal": "goal"}


def select(readings: Sequence[Reading], risk: Sequence[RiskStatement]) -> list[Reading]:
    """The most needed come first. Risk statements are quoted, so they are not worded again."""
    quoted: dict[int, str] = {}
    for statement in risk:
        for turn in statement.evidence:
            quoted[turn] = f"{quoted.get(turn, '')} {statement.words}"
    own_notes = bool(readings) and readings[0].passage.role is None
    readings = readings if own_notes else without_superseded(readings)
    readings = [
        r for r in readings if r.passage.verbatim not in quoted.get(r.passage.turns[0], "") or _holds_more(r)
    ]
    return _from_own_notes(readings) if own_notes else _from_conversation(readings)


def _holds_more(reading: Reading) -> bool:
    """In "sleep poor, appetite low, no SI" the rest belongs in the note, even if the risk is dismissed."""
    return reading.passage.role is None and reading.topic != "safety" and len(reading.passage.words) > 3


def _from_conversation(readings: list[Reading]) -> list[Reading]:
    waiting = heapq.nlargest(
        8 * MOST_EXCERPTS,
        (r for r in readings if r.worth >= LEAST_WORTH and Excerpt(r.passage, r.topic).said),
        key=lambda r: r.worth,
    )
    chosen: list[Reading] = []
    covered: list[set[str]] = []
    per_topic: Counter[Topic] = Counter()
    while waiting and len(chosen) < MOST_EXCERPTS:
        best = max(waiting, key=lambda r: r.worth * CROWDING ** per_topic[r.topic])
        waiting.remove(best)
        if len(chosen) >= FULL_NOTE and best.worth < NEEDED:
            continue
        stems = content_stems(best.passage.text)
        if not any(stems and len(stems & other) >= REPEATS * len(stems) for other in covered):
            chosen.append(best)
            covered.append(stems)
            per_topic[best.topic] += 1
    return chosen


def _from_own_notes(readings: list[Reading]) -> list[Reading]:
    """Jottings are all kept. Only long notes are summarised."""
    entries = []
    heading: Topic | None = None
    for reading in readings:
        label, colon, rest = reading.passage.text.partition(":")
        named = _HEADINGS.get(label.strip("#* ").casefold())
        if not rest.strip("* ") and (colon or named):
            heading = named if named or len(reading.passage.words) <= 3 else heading
            if len(reading.passage.words) <= 3:
                continue
        topic = (named if colon else None) or heading
        if re.search(r"\w", reading.passage.text):
            keeps_own = topic is None or reading.topic in ("appointment", "safety")
            entries.append(reading if keeps_own or topic is None else replace(reading, topic=topic))
    if len(entries) <= _LONG_NOTES:
        return entries
    return heapq.nlargest(_LONG_NOTES, entries, key=lambda reading: reading.worth)
