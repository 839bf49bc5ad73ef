"""A note names other people by their relation to the client, where the client has given it."""

import re
from collections import defaultdict

from desktop_app.notes.style import QUOTED
from desktop_app.transcripts.transcript import Transcript
from desktop_app.transcripts.vocabulary import function_words, people, word_list

_KIND = r"(?:(?:best|old|close|older|younger|little|big|oldest|youngest|new) )?"
_NAME = r"(?P<name>(?:Dr\.? )?[A-Z][a-z]+(?: [A-Z][a-z]+)?)"
_RELATION = r"(?P<relation>[a-z]+(?:-[a-z]+)*)"
_TOLD = [
    re.compile(rf"\b[Mm]y {_KIND}{_RELATION} {_NAME}(?![\w'’])"),
    re.compile(rf"\b[Mm]y {_KIND}{_RELATION}, {_NAME}[,.]"),
    re.compile(
        rf"\b{_NAME}(?:, (?:that's |who's |s?he's )?| is |'s )my {_KIND}{_RELATION}(?=[,.]| from| at)"
    ),
]


def relations_in(transcript: Transcript) -> dict[str, str]:
    """By name. Left out: a name with two relations, and a relation with two names."""
    if list(transcript.roles.values()).count("client") > 1:
        return {}  # whose sister?
    not_names = function_words() | people() | set(" ".join(word_list("not-names")).split())
    told: dict[str, set[str]] = defaultdict(set)
    for turn in (turn for turn in transcript.turns if turn.role == "client"):
        for found in (found for pattern in _TOLD for found in pattern.finditer(turn.text.replace("’", "'"))):
            is_name = not not_names & set(found["name"].lower().split())
            if is_name and found["relation"].removesuffix("-in-law").split("-")[-1] in people():
                told[found["name"]].add(found["relation"])
    single = {name: min(relations) for name, relations in told.items() if len(relations) == 1}
    return {name: relation for name, relation in single.items() if list(single.values()).count(relation) == 1}


def by_relation(sentence: str, relations: dict[str, str]) -> str:
    """Quoted words are left alone."""
    for name, relation in relations.items():
        known = rf"(?P<known>\b{re.escape(relation)})(?:, {re.escape(name)}\b,?| {re.escape(name)}\b)"

        def swap(found: re.Match[str], relation: str = relation) -> str:
            if found["known"] or not found["bare"]:
                return found["known"] or found[0]
            whose = "their" if found.string.startswith("Client") else "the client's"
            return f"{whose} {relation}" if found.start() else f"Client's {relation}"

        sentence = re.sub(rf"{QUOTED}|{known}|(?P<bare>\b{re.escape(name)}\b(?! [A-Z]))", swap, sentence)
    return sentence
