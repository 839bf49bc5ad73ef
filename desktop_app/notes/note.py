"""A note as it is stored and edited. Every change gives a new Note."""

import secrets
from typing import Literal

import msgspec
from msgspec.structs import replace

from desktop_app.notes.templates import Template
from desktop_app.safety.statements import Kind, RiskStatement, Status
from desktop_app.transcripts.reading import Topic

# Worded by the model and checked; a verbatim fallback; or the clinician's own.
Origin = Literal["written", "quoted", "own"]
Review = Literal["pending", "confirmed", "dismissed"]


class Sentence(msgspec.Struct, frozen=True):
    text: str
    topic: Topic
    evidence: tuple[int, ...]
    origin: Origin
    approved: bool = False
    section: str | None = None  # where the clinician put it, in templates that have that section
    id: str = msgspec.field(default_factory=lambda: secrets.token_hex(6))

    @property
    def needs_approval(self) -> bool:
        return self.origin == "quoted" and not self.approved


class RiskEntry(msgspec.Struct, frozen=True):
    statement: RiskStatement
    review: Review = "pending"

    @property
    def needs_review(self) -> bool:
        return self.review == "pending" and self.statement.status != "denied"


class Note(msgspec.Struct, frozen=True):
    template: Template
    sentences: tuple[Sentence, ...] = ()
    risk: tuple[RiskEntry, ...] = ()
    scanned: bool = False  # the whole text has been read for risk
    drafted_by: str | None = None  # the writing model, where AI had any part

    def with_sentence(self, sentence: Sentence) -> "Note":
        """Adds it, or replaces the one with its id."""
        if all(each.id != sentence.id for each in self.sentences):
            return replace(self, sentences=(*self.sentences, sentence))
        return replace(self, sentences=tuple(sentence if s.id == sentence.id else s for s in self.sentences))

    def without_sentence(self, sentence_id: str) -> "Note":
        return replace(self, sentences=tuple(s for s in self.sentences if s.id != sentence_id))

    def with_scan(self, statements: list[RiskStatement], model: str) -> "Note":
        """Reviews made before a second reading are kept."""
        reviewed = [entry for entry in self.risk if entry.review != "pending"]
        known = {(entry.statement.turn, entry.statement.words) for entry in reviewed}
        new = [RiskEntry(s) for s in statements if (s.turn, s.words) not in known or self._is_pending(s)]
        risk = tuple(sorted(reviewed + new, key=lambda entry: entry.statement.turn))
        return replace(self, risk=risk, scanned=True, drafted_by=model)

    def _is_pending(self, statement: RiskStatement) -> bool:
        return RiskEntry(statement) in self.risk

    def with_review(self, at: int, review: Review, kind: Kind | None = None, status: Status | None = None) -> "Note":
        was = self.risk[at].statement
        entry = RiskEntry(replace(was, kind=kind or was.kind, status=status or was.status), review)
        return replace(self, risk=(*self.risk[:at], entry, *self.risk[at + 1 :]))

    def without_draft(self) -> "Note":
        """What survives drafting again: all that the clinician wrote, changed or approved."""
        return replace(self, sentences=tuple(s for s in self.sentences if s.origin == "own" or s.approved))

    def outstanding(self) -> list[str]:
        """What must be settled before the note is signed, filed or leaves the app."""
        counts = {
            "risk statement{} to review": sum(entry.needs_review for entry in self.risk),
            "quotation{} to approve": sum(sentence.needs_approval for sentence in self.sentences),
        }
        waiting = [f"{count} {label.format('s' * (count > 1))}" for label, count in counts.items() if count]
        if not any(s.text.strip() for s in self.sentences) and all(e.review == "dismissed" for e in self.risk):
            waiting.append("nothing written yet")
        return waiting
