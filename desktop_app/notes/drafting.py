"""Transcript in, checked sentences out, one at a time."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol

from msgspec.structs import replace

from desktop_app.notes.attribution import attributed
from desktop_app.notes.excerpts import Excerpt, context_of
from desktop_app.notes.fitting import NEED_TO_QUOTE, Candidate, fit
from desktop_app.notes.note import Sentence
from desktop_app.notes.relations import by_relation, relations_in
from desktop_app.notes.selection import LONG_NOTES, select
from desktop_app.notes.sifting import Sifter
from desktop_app.notes.style import MOST_WORDS, Style
from desktop_app.notes.writing import write
from desktop_app.safety.finder import find_risk
from desktop_app.safety.guard import Guard
from desktop_app.safety.statements import RiskStatement
from desktop_app.transcripts.passages import Passage, passages_of
from desktop_app.transcripts.reading import Reading, read
from desktop_app.transcripts.transcript import Transcript, Turn
from desktop_app.transcripts.vocabulary import function_words, words

if TYPE_CHECKING:
    from model_store.classifier import Classifier
    from model_store.generator import Generator
    from model_store.rewriter import Rewriter

_READING_SHARE = 0.25


class Models(Protocol):
    @property
    def reader(self) -> "Classifier": ...
    @property
    def risk(self) -> "Classifier": ...
    @property
    def checker(self) -> "Classifier": ...
    @property
    def writer(self) -> "Rewriter | Generator": ...


@dataclass(frozen=True)
class RiskScan:
    """Every risk statement in the text. An empty scan says that the text was read and none found."""

    statements: list[RiskStatement]


@dataclass(frozen=True)
class WholeDraft:
    """It takes the place of the sentences that were shown while the rest was being written."""

    sentences: list[Sentence]
    left_out: list[Sentence]


# Called often with the share done; it may raise to cancel.
Progress = Callable[[float], None]


def _unwatched(share: float) -> None:
    pass


def scan(
    transcript: Transcript, models: Models, progress: Progress = _unwatched
) -> tuple[list[Reading], RiskScan]:
    readings = read(passages_of(transcript), models.reader, lambda done: progress(done * _READING_SHARE))
    found = find_risk(readings, models.risk, lambda: progress(_READING_SHARE))
    if transcript.set_aside:
        # What stands above the first speaker is no turn, but may be the only word of a risk.
        above = Transcript(tuple(Turn("Clinician", "therapist", line) for line in transcript.set_aside), True)
        known = {(statement.kind, statement.status) for statement in found}
        others = scan(above, models, lambda _: progress(_READING_SHARE))[1].statements
        found = [replace(s, turn=0, evidence=()) for s in others if (s.kind, s.status) not in known] + found
    return readings, RiskScan(found)


def draft(
    transcript: Transcript, models: Models, style: Style | None = None, progress: Progress = _unwatched
) -> Iterator[RiskScan | Sentence | WholeDraft]:
    style = style or Style()
    transcript = style.spelled_out(transcript)
    readings, risk = scan(transcript, models, progress)
    yield risk
    candidates: list[Candidate] = []
    room = MOST_WORDS[style.length]
    chosen = select(readings, risk.statements)
    for candidate in _word(chosen, transcript, models, style, progress):
        is_sure = (
            candidate.sentence.origin == "written" or not candidates
        ) and candidate.need >= NEED_TO_QUOTE
        if transcript.own_notes or (
            is_sure and candidate.length <= room and not any(map(candidate.repeats, candidates))
        ):
            room -= candidate.length
            yield candidate.sentence
        candidates.append(candidate)
    if transcript.own_notes and len(chosen) < LONG_NOTES:  # all that was jotted down mattered
        yield WholeDraft([candidate.sentence for candidate in candidates], [])
    else:
        yield WholeDraft(*fit(candidates, MOST_WORDS[style.length]))


def draft_turn(
    transcript: Transcript, turn: int, models: Models, style: Style, progress: Progress
) -> list[Sentence]:
    """For a turn that the clinician picked. It always gives something."""
    transcript = style.spelled_out(transcript)
    passages = passages_of(transcript)
    own = [at for at, passage in enumerate(passages) if turn in passage.turns]
    readings = read([passages[at] for at in own], models.reader)
    excerpts = [
        Excerpt(r.passage, r.topic, context_of(passages, at), r.worth)
        for at, r in zip(own, readings, strict=True)
    ]
    best = sorted(excerpts, key=lambda excerpt: -excerpt.worth)[:1]
    said = transcript.turns[turn]
    text, evidence = (best[0].passage.verbatim, best[0].passage.turns) if best else (said.text, (turn,))
    fallback = Sentence(
        f"{said.speaker} said: “{text}”", best[0].topic if best else "stressor", evidence, "quoted"
    )
    return [candidate.sentence for candidate in _word(best, transcript, models, style, progress)] or [
        fallback
    ]


def _word(
    chosen: list[Excerpt], transcript: Transcript, models: Models, style: Style, progress: Progress
) -> Iterator[Candidate]:
    for excerpt in chosen:
        if _is_prose(excerpt.passage):
            text = excerpt.passage.text
            yield Candidate(
                Sentence(text, excerpt.topic, excerpt.passage.turns, "own", facts=(text,)), excerpt.worth
            )
    chosen = [excerpt for excerpt in chosen if not _is_prose(excerpt.passage)]
    relations, roles, done = relations_in(transcript), transcript.roles, 0
    sifter = Sifter(passages_of(transcript), models.reader, models.checker, Guard(models.risk))

    def check_in() -> None:
        progress(_READING_SHARE + (1 - _READING_SHARE) * done / len(chosen))

    for excerpt, facts in write(chosen, models.writer, check_in):
        check_in()
        done += 1
        for sentence, need in sifter.sift(facts, excerpt):
            text = by_relation(sentence.text, relations) if sentence.origin == "written" else sentence.text
            text = style.applied_to(attributed(text, excerpt.passage, roles))
            yield Candidate(replace(sentence, text=text, facts=(sentence.text,)), need)


def _is_prose(passage: Passage) -> bool:
    """The clinician's own whole sentence needs no rewording."""
    text = passage.text
    if passage.role is not None or not (text[0].isupper() and text[-1] in '.?!"”'):
        return False
    said = words(text)
    return len(said) >= 4 and sum(word in function_words() for word in said) >= 0.15 * len(said)
