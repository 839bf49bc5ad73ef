"""Transcript in, checked sentences out, one at a time."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import TYPE_CHECKING, Protocol

from msgspec.structs import replace

from desktop_app.notes.attribution import attributed
from desktop_app.notes.check import fault_in
from desktop_app.notes.excerpts import Excerpt
from desktop_app.notes.mentions import NEGATORS
from desktop_app.notes.note import Sentence
from desktop_app.notes.quotations import quotation, spelled_out
from desktop_app.notes.selection import select
from desktop_app.notes.support import framing
from desktop_app.notes.writing import NOTHING_TO_SAY, write
from desktop_app.safety.finder import find_risk
from desktop_app.safety.guard import Guard
from desktop_app.safety.statements import RiskStatement
from desktop_app.transcripts.passages import Passage, passages_of
from desktop_app.transcripts.reading import Reading, read
from desktop_app.transcripts.transcript import Transcript, Turn
from desktop_app.transcripts.vocabulary import content_stems, function_words, words

if TYPE_CHECKING:
    from model_store.classifier import Classifier
    from model_store.generator import Generator

WORTH_QUOTING = 0.6
_READING_SHARE = 0.1


class Models(Protocol):
    @property
    def reader(self) -> "Classifier": ...
    @property
    def risk(self) -> "Classifier": ...
    @property
    def checker(self) -> "Classifier": ...
    @property
    def writer(self) -> "Generator": ...


@dataclass(frozen=True)
class RiskScan:
    """Every risk statement in the text. An empty scan says that the text was read and none found."""

    statements: list[RiskStatement]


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
    transcript: Transcript, models: Models, progress: Progress = _unwatched
) -> Iterator[RiskScan | Sentence]:
    readings, risk = scan(transcript, models, progress)
    yield risk
    chosen = select(readings, risk.statements)
    said: list[set[str]] = []
    held_back, room, shown_quotation = [], -len(risk.statements), False
    for sentence in _word(chosen, transcript, models, progress, WORTH_QUOTING):
        # There is always room for one quotation, so the first sentence need not wait.
        if sentence.origin == "quoted" and said and not transcript.own_notes:
            held_back.append(sentence)
        elif transcript.own_notes or _is_new(sentence, said):
            room += -1 if sentence.origin == "quoted" else 1
            shown_quotation |= sentence.origin == "quoted"
            yield sentence
    # A note of mostly quotations is a transcript: the least needed ones are left out.
    room = max(room, 0 if shown_quotation else 1)
    yield from islice((sentence for sentence in held_back if _is_new(sentence, said)), room)


def _is_new(sentence: Sentence, said: list[set[str]]) -> bool:
    """If so, it joins `said`. A new figure or negation is always new."""
    stems = (content_stems(sentence.text) - framing(sentence.topic)) | NEGATORS & set(words(sentence.text))
    telling = {stem for stem in stems if stem[0].isdigit() or stem in NEGATORS}
    if any(len(stems & other) >= 0.8 * len(stems) and telling <= other for other in said):
        return False
    said.append(stems)
    return True


def draft_turn(transcript: Transcript, turn: int, models: Models, progress: Progress) -> Sentence:
    """One sentence for a turn that the clinician picked. It always gives something."""
    passages = [passage for passage in passages_of(transcript) if turn in passage.turns]
    if not passages:
        picked = transcript.turns[turn]
        passages = [Passage(tuple((word, turn) for word in picked.text.split()), picked.role, picked.speaker)]
    best = max(read(passages, models.reader), key=lambda reading: reading.worth)
    fallback = Sentence(
        f"{best.passage.speaker} said: “{best.passage.verbatim}”", best.topic, best.passage.turns, "quoted"
    )
    return next(iter([*_word([best], transcript, models, progress, 0)]), fallback)


def _word(
    chosen: list[Reading], transcript: Transcript, models: Models, progress: Progress, worth_quoting: float
) -> Iterator[Sentence]:
    for reading in chosen:
        if _is_prose(reading.passage):
            yield Sentence(reading.passage.text, reading.topic, reading.passage.turns, "own")
    chosen = [reading for reading in chosen if not _is_prose(reading.passage)]
    excerpts = [Excerpt(reading.passage, reading.topic) for reading in chosen]
    guard = Guard(models.risk)
    done = 0

    def check_in() -> None:
        progress(_READING_SHARE + (1 - _READING_SHARE) * done / len(excerpts))

    for at, text in write(excerpts, models.writer, check_in):
        done += 1
        excerpt, sentence = excerpts[at], None
        if text and text != NOTHING_TO_SAY and not fault_in(text, excerpt, models.checker, guard):
            sentence = Sentence(text, excerpt.topic, excerpt.evidence, "written")
        elif excerpt.passage.role is None:
            sentence = Sentence(spelled_out(excerpt), excerpt.topic, excerpt.evidence, "quoted")
        elif text != NOTHING_TO_SAY and chosen[at].worth >= worth_quoting:
            sentence = quotation(excerpt, models.reader)
        if sentence:
            yield replace(sentence, text=attributed(sentence.text, excerpt.passage, transcript.roles))


def _is_prose(passage: Passage) -> bool:
    """The clinician's own whole sentence needs no rewording."""
    text = passage.text
    if passage.role is not None or not (text[0].isupper() and text[-1] in '.?!"”'):
        return False
    said = words(text)
    return len(said) >= 4 and sum(word in function_words() for word in said) >= 0.15 * len(said)
