"""Finds risk statements: the reader picks passages for a closer look, and the risk model judges them."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from desktop_app.safety import net
from desktop_app.safety.labels import NO_RISK, statement_input
from desktop_app.safety.statements import KINDS, STATUSES, Kind, RiskStatement, Status
from desktop_app.transcripts.passages import Passage
from desktop_app.transcripts.reading import Reading, wording

if TYPE_CHECKING:
    from model_store.classifier import Classifier

CLOSER_LOOK = 0.03
FLAG = 0.5
SURE = 0.9
# A denial needs no review, so it is reported only where little doubt is left.
DENIAL = 0.85
FOLLOW_UP_TURNS = 6
_NEEDS_QUESTION = 14


@dataclass(frozen=True)
class _Verdict:
    passage: Passage
    kind: Kind
    status: Status
    confidence: float


def find_risk(
    readings: Sequence[Reading], model: "Classifier", check_in: Callable[[], None] = lambda: None
) -> list[RiskStatement]:
    verdicts: list[_Verdict] = []
    suspects = [r.passage for r in readings if _deserves_a_look(r)]
    for start in range(0, len(suspects), 8):
        check_in()
        batch = suspects[start : start + 8]
        for passage, scores in zip(batch, _judge(batch, model), strict=True):
            verdicts += _verdicts(passage, scores, model)
    disclosed = {(v.kind, v.passage.turns[0]) for v in verdicts if v.passage.role != "therapist"}
    verdicts = [v for v in verdicts if v.passage.role != "therapist" or _adds_something(v, disclosed)]
    attending = {turn for r in readings if _attends_to_risk(r) for turn in r.passage.turns}
    return [_statement(group, attending) for group in _by_statement(verdicts)]


def _deserves_a_look(reading: Reading) -> bool:
    passage = reading.passage
    asked = (
        wording(passage.cue)
        if passage.cue and passage.cue.is_question and passage.role != "therapist"
        else ""
    )
    return reading.risk >= CLOSER_LOOK or net.mentions_risk(f"{asked} {wording(passage)}")


def _judge(passages: Sequence[Passage], model: "Classifier") -> list[dict[str, float]]:
    return [scores["statement"] for scores in model.classify([statement_input(p) for p in passages])]


def _verdicts(passage: Passage, scores: dict[str, float], model: "Classifier") -> list[_Verdict]:
    whole = _verdict(passage, scores)
    found = [whole] if whole.confidence >= FLAG else []
    # One sentence may say something that the passage as a whole does not.
    parts = [part for part in passage.sentences() if 3 < len(part.words) < len(passage.words)]
    if passage.role != "therapist":
        for part, own in zip(parts, _judge(parts, model), strict=True):
            verdict = _verdict(part, own)
            new_kind = all(verdict.kind != other.kind for other in found)
            overturns = verdict.status == "present" and all(other.status == "denied" for other in found)
            if verdict.confidence >= SURE and (new_kind or overturns):
                found.append(verdict)
        for kind in net.named_kinds(wording(passage)):
            if all(kind != other.kind for other in found):
                denies_all = bool(found) and found[0].status == "denied"
                found.append(
                    _Verdict(passage, kind, "denied", 1) if denies_all else _verdict(passage, scores, kind)
                )
    return found


def _verdict(passage: Passage, scores: dict[str, float], kind: Kind | None = None) -> _Verdict:
    kind = kind or max(KINDS, key=lambda each: sum(scores[f"{each} {status}"] for status in STATUSES))
    shares = {status: sum(scores[f"{each} {status}"] for each in KINDS) for status in STATUSES}
    confidence = 1 - scores[NO_RISK]
    if shares["denied"] >= DENIAL * sum(shares.values()):
        return _Verdict(passage, kind, "denied", confidence)
    return _Verdict(
        passage, kind, max((s for s in STATUSES if s != "denied"), key=shares.__getitem__), confidence
    )


def _adds_something(verdict: _Verdict, disclosed: set[tuple[Kind, int]]) -> bool:
    """A therapist's question, or echo of what the client just said, is no new statement."""
    turn = verdict.passage.turns[0]
    echo = any((verdict.kind, near) in disclosed for near in range(turn - FOLLOW_UP_TURNS, turn + 3))
    asks = verdict.passage.is_question and not re.search(
        r"\b(I|my|me)\b", verdict.passage.text, re.IGNORECASE
    )
    return verdict.confidence >= SURE and not echo and not asks


def _attends_to_risk(reading: Reading) -> bool:
    passage = reading.passage
    return passage.role == "therapist" and (
        net.mentions_risk(passage.text) or (reading.topic == "safety" and reading.worth > 0.3)
    )


def _by_statement(verdicts: list[_Verdict]) -> list[list[_Verdict]]:
    """One statement for each turn, kind and status. A denial beside a disclosure joins the disclosure."""
    present = {(v.passage.turns[0], v.kind) for v in verdicts if v.status == "present"}
    groups: dict[tuple[int, Kind, Status], list[_Verdict]] = {}
    for verdict in verdicts:
        turn, kind = verdict.passage.turns[0], verdict.kind
        joins = verdict.status == "denied" and (turn, kind) in present
        groups.setdefault((turn, kind, "present" if joins else verdict.status), []).append(verdict)
    return [groups[key] for key in sorted(groups)]


def _statement(group: list[_Verdict], attending: set[int]) -> RiskStatement:
    first = group[0].passage
    status: Status = next((v.status for v in group if v.status != "denied"), "denied")
    words = [v.passage.verbatim for v in group]
    words = [text for at, text in enumerate(words) if not any(text in other for other in words[:at])]
    evidence = {turn for verdict in group for turn in verdict.passage.turns}
    question = ""
    if first.cue and (
        len(first.words) <= _NEEDS_QUESTION or (first.cue.is_question and net.mentions_risk(first.cue.text))
    ):
        asked = [sentence for sentence in first.cue.sentences() if sentence.is_question] or [first.cue]
        question = " ".join(sentence.verbatim for sentence in asked)
        evidence |= {turn for sentence in asked for turn in sentence.turns}
    last = max(evidence)
    followed_up = bool(attending & set(range(last + 1, last + 1 + FOLLOW_UP_TURNS))) if first.role else None
    return RiskStatement(
        first.turns[0],
        group[0].kind,
        status,
        " … ".join(words),
        tuple(sorted(evidence)),
        question,
        followed_up,
    )
