"""A note in memory. Every change to it is saved at once, and the clinician's can be undone."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date

import msgspec
from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from desktop_app.notes.note import Note, RiskEntry, Sentence
from desktop_app.notes.templates import Template
from desktop_app.records import appointments
from desktop_app.records.vault import Vault
from desktop_app.transcripts.transcript import Transcript
from desktop_app.ui.desk import Desk
from desktop_app.workflows import drafts
from desktop_app.workflows.drafts import Record

Change = Callable[[Note], Note]


class OpenNote(QObject):
    changed = Signal()

    def __init__(self, desk: Desk, record: Record) -> None:
        super().__init__(desk)
        self._desk = desk
        self.record = self._saved = record
        self.history = QUndoStack(self)
        self._retry = QTimer(self, singleShot=True, interval=5000)
        self._retry.timeout.connect(self._save_soon)

    @property
    def note(self) -> Note:
        return self.record.note

    @property
    def is_draft(self) -> bool:
        return self.record.document is None

    @property
    def is_saved(self) -> bool:
        return self.record is self._saved

    def apply(self, change: Change) -> None:
        self._become(replace(self.record, note=change(self.note)))

    def put(self, sentence: Sentence, typing: bool = False) -> None:
        before = next((each for each in self.note.sentences if each.id == sentence.id), None)
        undo: Change = lambda n: n.with_sentence(before) if before else n.without_sentence(sentence.id)  # noqa: E731
        self.history.push(
            _Edit(self, lambda n: n.with_sentence(sentence), undo, sentence.id if typing else None)
        )

    def remove(self, sentence: Sentence) -> None:
        self.history.push(
            _Edit(self, lambda n: n.without_sentence(sentence.id), lambda n: n.with_sentence(sentence))
        )

    def review(self, entry: RiskEntry) -> None:
        before = next((each for each in self.note.risk if each.id == entry.id), None)
        undo: Change = lambda n: n.with_risk(before) if before else n.without_risk(entry.id)  # noqa: E731
        self.history.push(_Edit(self, lambda n: n.with_risk(entry), undo))

    def set_template(self, template: Template) -> None:
        self.apply(lambda note: msgspec.structs.replace(note, template=template))

    def set_date(self, held_on: date) -> None:
        self._become(replace(self.record, appointment=replace(self.record.appointment, held_on=held_on)))

    def set_transcript(self, transcript: Transcript) -> None:
        """What was drafted from the old roles would now name the wrong person."""
        note = msgspec.structs.replace(self.note.without_draft(), unfinished=self.note.scanned)
        self._become(replace(self.record, transcript=transcript, note=note))

    def closed_as(self, record: Record) -> None:
        self.record = self._saved = record
        self.history.clear()
        self.changed.emit()

    def save(self, vault: Vault) -> bool:
        """On the database thread, with the latest state. True where the chart changes too."""
        record, saved = self.record, self._saved
        if record is saved:
            return False
        with vault.transaction():
            transcript = None if record.transcript is saved.transcript else record.transcript
            drafts.save(vault, record.appointment.id, record.note, transcript)
            appointments.set_date(vault, record.appointment.id, record.appointment.held_on)
        self._saved = record
        return record.appointment != saved.appointment or _on_chart(record.note) != _on_chart(saved.note)

    def _become(self, record: Record) -> None:
        if self.is_draft:
            self.record = record
            self._save_soon()
            self.changed.emit()

    def _save_soon(self) -> None:
        self._desk.ask(self, self.save, self._was_saved, self._not_saved)

    def _was_saved(self, shows_on_chart: bool) -> None:
        if shows_on_chart:
            self._desk.changed.emit()

    def _not_saved(self, message: str) -> None:
        self._desk.messages.warn(f"Your latest changes are not saved yet, and will be tried again. {message}")
        self._retry.start()


def _on_chart(note: Note) -> object:
    return note.risk, note.unfinished, note.outstanding()


class _Edit(QUndoCommand):
    """A change, not a snapshot: undoing it keeps the sentences that have been drafted since."""

    def __init__(self, target: OpenNote, forward: Change, back: Change, typing_in: str | None = None) -> None:
        super().__init__()
        self._target, self._forward, self._back, self._typing_in = target, forward, back, typing_in
        self._keys = 1

    def redo(self) -> None:
        self._target.apply(self._forward)

    def undo(self) -> None:
        self._target.apply(self._back)

    def id(self) -> int:
        return 1 if self._typing_in else -1

    def mergeWith(self, other: QUndoCommand) -> bool:
        if not isinstance(other, _Edit) or other._typing_in != self._typing_in or self._keys >= 40:
            return False
        self._forward, self._keys = other._forward, self._keys + 1
        return True
