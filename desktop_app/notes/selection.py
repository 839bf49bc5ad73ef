"""Chooses the passages that the writer should see."""

import heapq
import re
from collections.abc import Sequence
from dataclasses import replace

from desktop_app.notes.corrections import with_corrections
from desktop_app.notes.excerpts import Excerpt, context_of
from desktop_app.safety.statements import RiskStatement
from desktop_app.transcripts.passages import Passage
from desktop_app.transcripts.reading import Reading, Topic

MOST_EXCERPTS = 44
LEAST_WORTH = 0.25
LONG_NOTES = 80  # entries; more are summarised
_HEADINGS: dict[str, Topic] = {"plan": "plan", "assessment": "assessment", "goals": "goal", "goal": "goal"}


def select(readings: Sequence[Reading], risk: Sequence[RiskStatement]) -> list[Excerpt]:
    """From a conversation, the most needed come first."""
    quoted: dict[int, str] = {}
    for statement in risk:
        for turn in statement.evidence:
            quoted[turn] = f"{quoted.get(turn, '')} {statement.words}"

    def is_quoted(passage: Passage) -> bool:
        return passage.verbatim in quoted.get(passage.turns[0], "")

    if readings and readings[0].passage.role is None:
        return _from_own_notes([r for r in readings if _holds_more(r) or not is_quoted(r.passage)])
    passages = [reading.passage for reading in readings]
    excerpts = with_corrections([Excerpt(r.passage, r.topic, worth=r.worth) for r in readings])
    worthy = [at for at, excerpt in enumerate(excerpts) if excerpt.worth >= LEAST_WORTH and excerpt.said]
    best = heapq.nlargest(MOST_EXCERPTS, worthy, key=lambda at: excerpts[at].worth)
    return [
        replace(excerpts[at], before=context_of(passages, at), is_risk=is_quoted(passages[at])) for at in best
    ]


def _holds_more(reading: Reading) -> bool:
    """In "sleep poor, appetite low, no SI" the rest belongs in the note, even if the risk is dismissed."""
    return reading.topic != "safety" and len(reading.passage.words) > 3


def _from_own_notes(readings: Sequence[Reading]) -> list[Excerpt]:
    entries = []
    heading: Topic | None = None
    for reading in readings:
        passage = reading.passage
        label, colon, rest = passage.text.partition(":")
        named = _HEADINGS.get(label.strip("#* ").casefold())
        if not rest.strip("* ") and (colon or named):
            heading = named if named or len(passage.words) <= 3 else heading
            if len(passage.words) <= 3:
                continue
        if re.search(r"\w", passage.text):
            topic = (
                None if reading.topic in ("appointment", "safety") else (named if colon else None) or heading
            )
            entries.append(
                Excerpt(passage, topic or reading.topic, worth=reading.worth, is_under_heading=bool(topic))
            )
    return (
        entries if len(entries) <= LONG_NOTES else heapq.nlargest(LONG_NOTES, entries, key=lambda e: e.worth)
    )
