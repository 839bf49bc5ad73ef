"""A note as it is stored and edited. Every change gives a new Note."""

import secrets
from typing import Literal

import msgspec
from msgspec.structs import replace

from desktop_app.notes.templates import Template
from desktop_app.safety.statements import RiskStatement
from desktop_app.transcripts.reading import Topic

# Worded by the model and checked; a verbatim fallback; or the clinician's own.
Origin = Literal["written", "quoted", "own"]
Review = Literal["pending", "confirmed", "dismissed"]


def _new_id() -> str:
    return secrets.token_hex(6)


class Sentence(msgspec.Struct, frozen=True):
    text: str
    topic: Topic
    evidence: tuple[int, ...]
    origin: Origin
    approved: bool = False
    section: str | None = None  # where the clinician put it, in templates that have that section
    chosen: bool = False  # the clinician asked for it
    drafted_as: str = ""  # its first wording, once edited
    facts: tuple[str, ...] = ()  # as the writer gave them, before they were styled and joined
    contradicted_by: tuple[int, ...] = ()  # turns that seem to say otherwise
    id: str = msgspec.field(default_factory=_new_id)

    @property
    def needs_approval(self) -> bool:
        return self.origin == "quoted" and not self.approved

    def edited(self, text: str) -> "Sentence":
        drafted_as = self.drafted_as or (self.text if self.evidence else "")
        return replace(self, text=text, origin="own", drafted_as=drafted_as, contradicted_by=())


class RiskEntry(msgspec.Struct, frozen=True):
    statement: RiskStatement
    review: Review = "pending"
    id: str = msgspec.field(default_factory=_new_id)

    @property
    def needs_review(self) -> bool:
        return self.review == "pending" and self.statement.status != "denied"

    @property
    def is_current(self) -> bool:
        return self.review == "confirmed" and self.statement.status == "present"


class Note(msgspec.Struct, frozen=True):
    template: Template
    sentences: tuple[Sentence, ...] = ()
    risk: tuple[RiskEntry, ...] = ()
    scanned: bool = False  # the whole text has been read for risk
    drafted_by: str | None = None  # the writing model, where AI had any part
    unfinished: bool = False  # drafting began and did not reach its end
    removed: tuple[Sentence, ...] = ()  # so that drafting again does not bring them back
    left_out: tuple[Sentence, ...] = ()  # checked, but the draft had no room for them

    def with_sentence(self, sentence: Sentence) -> "Note":
        """Adds it, or replaces the one with its id."""
        if all(each.id != sentence.id for each in self.sentences):
            removed = tuple(each for each in self.removed if each.id != sentence.id)
            return replace(self, sentences=(*self.sentences, sentence), removed=removed)
        return replace(self, sentences=tuple(sentence if s.id == sentence.id else s for s in self.sentences))

    def without_sentence(self, sentence_id: str) -> "Note":
        kept = tuple(s for s in self.sentences if s.id != sentence_id)
        drafted = (s for s in self.sentences if s.id == sentence_id and s.evidence)
        return replace(self, sentences=kept, removed=(*self.removed, *drafted))

    def with_drafted(self, sentence: Sentence) -> "Note":
        """Adds it, unless the clinician has already kept, edited or removed the same."""
        return self.with_sentence(sentence) if self.lacks(sentence) else self

    def lacks(self, drafted: Sentence) -> bool:
        return not any(
            set(drafted.facts) & set(each.facts) and set(drafted.evidence) <= set(each.evidence)
            for each in (*self.sentences, *self.removed)
        )

    def with_contradiction(self, checked: Sentence, turns: tuple[int, ...]) -> "Note":
        """Only if the sentence still reads as it did when it was checked."""
        same = (s for s in self.sentences if (s.id, s.text) == (checked.id, checked.text))
        return self.with_sentence(replace(now, contradicted_by=turns)) if (now := next(same, None)) else self

    @property
    def on_offer(self) -> list[Sentence]:
        """What was left out and has not been added since."""
        held = {sentence.id for sentence in self.sentences}
        return [sentence for sentence in self.left_out if sentence.id not in held]

    def with_scan(self, statements: list[RiskStatement], model: str) -> "Note":
        """Reviews made before a second reading are kept."""
        reviewed = [entry for entry in self.risk if entry.review != "pending"]
        known = {(entry.statement.turn, entry.statement.words) for entry in reviewed}
        new = [RiskEntry(s) for s in statements if (s.turn, s.words) not in known or self._is_pending(s)]
        risk = tuple(sorted(reviewed + new, key=lambda entry: entry.statement.turn))
        return replace(self, risk=risk, scanned=True, drafted_by=model, unfinished=True)

    def _is_pending(self, statement: RiskStatement) -> bool:
        return any(entry.review == "pending" and entry.statement == statement for entry in self.risk)

    def with_risk(self, entry: RiskEntry) -> "Note":
        """Adds it, or replaces the one with its id."""
        entries = {each.id: each for each in (*self.risk, entry)}
        return replace(self, risk=tuple(sorted(entries.values(), key=lambda each: each.statement.turn)))

    def without_risk(self, entry_id: str) -> "Note":
        return replace(self, risk=tuple(entry for entry in self.risk if entry.id != entry_id))

    def without_draft(self) -> "Note":
        """What survives drafting again: all that the clinician wrote, asked for, approved or moved."""
        return replace(
            self,
            left_out=(),
            sentences=tuple(
                s for s in self.sentences if s.origin == "own" or s.approved or s.chosen or s.section
            ),
        )

    def outstanding(self) -> list[str]:
        """What must be settled before the note is signed, filed or leaves the app."""
        counts = {
            "risk statement{} to review": sum(entry.needs_review for entry in self.risk),
            "quotation{} to approve": sum(sentence.needs_approval for sentence in self.sentences),
        }
        waiting = [f"{count} {label.format('s' * (count > 1))}" for label, count in counts.items() if count]
        if not any(s.text.strip() for s in self.sentences) and all(
            e.review == "dismissed" for e in self.risk
        ):
            waiting.append("nothing written yet")
        return waiting
