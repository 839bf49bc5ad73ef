"""Finds risk statements: the reader picks passages for a closer look, and the risk model judges them."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from desktop_app.safety import net
from desktop_app.safety.labels import statement_input
from desktop_app.safety.statements import KINDS, STATUSES, Kind, RiskStatement, Status
from desktop_app.transcripts.passages import Passage
from desktop_app.transcripts.reading import Reading, wording

if TYPE_CHECKING:
    from model_store.classifier import Classifier, Scores

CLOSER_LOOK = 0.02
# The reader has seen far more ordinary therapy talk, so a doubtful flag needs its support.
FLAG, SECONDED, FLAG_ALONE = 0.2, 0.1, 0.75
NET = 0.15  # an unmistakable phrase is passed over only where the models are this sure of an idiom
SURE = 0.98
MAY_BE_SURE = 0.2  # below this from one model, the two together are hardly ever sure
# A denial needs no review, so it is reported only where little doubt is left.
DENIAL = 0.8
FOLLOW_UP_TURNS = 6
_NEEDS_QUESTION = 14
_GRAVEST_FIRST: list[Status] = ["present", "past", "other_person", "denied"]
_PLAIN_NO = re.compile(r"\W*(?:\w+\W+)?(no|nope|nah|never|none|not at all|nothing like)\b", re.IGNORECASE)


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
    suspects = [r for r in readings if _deserves_a_look(r)]
    for start in range(0, len(suspects), 8):
        check_in()
        batch = suspects[start : start + 8]
        passages = [reading.passage for reading in batch]
        for judged in zip(batch, _judge(passages, model), _telling_parts(passages, model), strict=True):
            verdicts += _verdicts(*judged, model)
    disclosed = [v for v in verdicts if v.passage.role != "therapist" and not _only_asks(v.passage)]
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


def _judge(passages: Sequence[Passage], model: "Classifier") -> list["Scores"]:
    return model.classify([statement_input(passage) for passage in passages])


def _telling_parts(passages: Sequence[Passage], model: "Classifier") -> list[list[Passage]]:
    """One sentence may say something that its passage as a whole does not."""
    # Without the question: after "No.", any sentence would sound like a second answer to it.
    parts = [
        (at, replace(part, cue=None))
        for at, passage in enumerate(passages)
        for part in passage.sentences()
        if passage.role != "therapist" and 3 < len(part.words) < len(passage.words)
    ]
    telling: list[list[Passage]] = [[] for _ in passages]
    rough = model.classify([statement_input(part) for _, part in parts], roughly=True)
    for (at, part), scores in zip(parts, rough, strict=True):
        if scores["risk"]["yes"] >= MAY_BE_SURE:
            telling[at].append(part)
    return telling


def _verdicts(
    reading: Reading, scores: "Scores", parts: list[Passage], model: "Classifier"
) -> list[_Verdict]:
    passage = reading.passage
    whole = _verdict(passage, scores)
    found = [whole] if whole.confidence >= (FLAG if reading.risk >= SECONDED else FLAG_ALONE) else []
    if passage.role == "therapist":
        return found
    for part, own in zip(parts, _judge(parts, model), strict=True):
        verdict = _verdict(part, own)
        new_kind = all(verdict.kind != other.kind for other in found) and own["kind"][verdict.kind] >= SURE
        overturns = own["status"]["present"] >= SURE and all(other.status == "denied" for other in found)
        if verdict.confidence >= SURE and (not found or new_kind or overturns):
            found.append(verdict)
    named = net.named_kinds(wording(passage)) if whole.confidence >= NET else []
    if len({*named, whole.kind}) > 1:
        # "Denies SI, self-harm daily": one status cannot serve for two kinds.
        apart = [_in_own_clause(whole, kind, model) for kind in named]
        return [v for v in found if v is not whole or v.kind not in named] + apart
    return found + [whole] * (bool(named) and all(whole.kind != other.kind for other in found))


def _in_own_clause(whole: _Verdict, kind: Kind, model: "Classifier") -> _Verdict:
    """A bare item of a list, as in "denies SI, HI", shares the status of the clause that began the list."""
    clauses: list[Passage] = []
    for clause in whole.passage.clauses():
        others = (word for word, _ in clause.words if word.casefold() not in ("or", "and", "nor"))
        is_bare = all(net.named_kinds(wording(clause.with_words(((word, 0),)))) for word in others)
        if clauses and is_bare:
            clauses[-1] = clause.with_words(clauses[-1].words + clause.words)
        else:
            clauses.append(replace(clause, cue=None) if clauses else clause)
    own = [clause for clause in clauses if kind in net.named_kinds(wording(clause))] or [whole.passage]
    statuses = [_verdict(*judged).status for judged in zip(own, _judge(own, model), strict=True)]
    return replace(whole, kind=kind, status=min(statuses, key=_GRAVEST_FIRST.index))


def _verdict(passage: Passage, scores: "Scores") -> _Verdict:
    kind, shares = max(KINDS, key=scores["kind"].__getitem__), scores["status"]
    to_review: Status = max((each for each in STATUSES if each != "denied"), key=shares.__getitem__)
    # "I don't want to go on" is worded like a denial. A real one names what it denies, or is a plain no.
    is_named, chance = net.mentions_risk(" ".join(statement_input(passage))), scores["risk"]["yes"]
    is_denial = shares["denied"] >= DENIAL and (is_named or bool(_PLAIN_NO.match(passage.text)))
    if is_denial and not (is_named and chance >= SURE):
        chance = 0  # a no to some other question must not enter the note as a risk denied
    return _Verdict(passage, kind, "denied" if is_denial else to_review, chance)


def _adds_something(verdict: _Verdict, disclosed: list[_Verdict]) -> bool:
    """A therapist's question, or echo of what the client just said, is no new statement."""
    turn = verdict.passage.turns[0]
    near = (
        v for v in disclosed if v.kind == verdict.kind and -FOLLOW_UP_TURNS <= v.passage.turns[0] - turn < 3
    )
    is_echo = any(other.status != "denied" or verdict.status == "denied" for other in near)
    return verdict.confidence >= SURE and not is_echo and not _only_asks(verdict.passage)


def _only_asks(passage: Passage) -> bool:
    return passage.is_question and not re.search(r"\b(I|my|me)\b", passage.text, re.IGNORECASE)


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
