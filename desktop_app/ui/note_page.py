"""A note beside its source, from the first drafted sentence to the signature."""

from functools import partial
from typing import Literal, get_args

from PySide6.QtCore import QDate, Signal
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMenu, QProgressBar, QSplitter, QWidget

from desktop_app.errors import Refusal
from desktop_app.notes.note import Sentence
from desktop_app.notes.style import Length
from desktop_app.notes.templates import Template
from desktop_app.records import appointments, clients
from desktop_app.records.clients import Client
from desktop_app.ui import clipboard
from desktop_app.ui.desk import Desk
from desktop_app.ui.dialogs import confirm
from desktop_app.ui.draft_queue import DraftQueue
from desktop_app.ui.exporting import export
from desktop_app.ui.note_pane import NotePane
from desktop_app.ui.open_note import OpenNote
from desktop_app.ui.safety_plan_form import edit_safety_plan
from desktop_app.ui.signing_forms import close_note, write_addendum
from desktop_app.ui.source_pane import SourcePane
from desktop_app.ui.widgets import Choice, DayEdit, Label, Page, back_button, button, column, frame, row
from desktop_app.workflows import signing, templates


class NotePage(Page):
    left = Signal()
    deleted = Signal()

    def __init__(self, desk: Desk, queue: DraftQueue, target: OpenNote) -> None:
        super().__init__()
        self._desk, self._queue, self.target = desk, queue, target
        self._client, self._client_id = target.record.client, target.record.appointment.client_id
        self.source, self.pane = SourcePane(target), NotePane(target)
        halves = QSplitter(childrenCollapsible=False, handleWidth=12)
        halves.addWidget(self.source)
        halves.addWidget(self.pane)
        halves.setSizes([4400, 5600])
        whole = column(self._header(), halves, self._footer(), gap=10, margin=14)
        whole.setStretch(1, 1)
        self.setLayout(whole)
        self.source.setVisible(bool(target.record.transcript.turns))
        self.first_field = self.source.turns if target.record.transcript.turns else self._template
        self.pane.selected.connect(self.source.turns.show_evidence)
        self.pane.copy_wanted.connect(self._copy)
        self.pane.plan_wanted.connect(partial(edit_safety_plan, self, desk, self._client_id))
        self.pane.written.connect(self._check)
        self.source.turn_wanted.connect(self._add_turn)
        self.source.roles_changed.connect(self._roles_changed)
        target.changed.connect(self._refresh)
        queue.changed.connect(self._refresh)
        desk.changed.connect(self._read_chart)
        self._read_chart()
        self._refresh()

    def _header(self) -> QWidget:
        self._name, self._day = Label(self._client.name, "title"), DayEdit()
        self._day.setDate(QDate.fromString(self.target.record.appointment.held_on.isoformat(), "yyyy-MM-dd"))
        self._day.dateChanged.connect(lambda: self.target.set_date(self._day.day))
        own = self.target.note.template
        self._template: Choice[Template] = Choice("Template", {own: own.name}, self.target.set_template)
        menu = QMenu(self)
        undo, redo = self.target.history.createUndoAction(self), self.target.history.createRedoAction(self)
        undo.setShortcuts(QKeySequence.StandardKey.Undo)
        redo.setShortcuts(QKeySequence.StandardKey.Redo)
        menu.addActions([undo, redo])
        self.addActions([undo, redo])
        menu.addSeparator()
        self._again = menu.addMenu("Draft again, keeping my edits")
        for length in get_args(Length):
            self._again.addAction(f"{length.title()} note", partial(self._queue.add, self.target, length))
        menu.addAction("Delete this draft…", self._confirm_deleting)
        self._edit = button("&Edit ▾")
        self._edit.setMenu(menu)
        return frame(row(back_button(self.left.emit), self._name, self._day, self._template, self._edit))

    def _footer(self) -> QWidget:
        self._status, self._progress = Label(look="quiet"), QProgressBar(textVisible=False)
        self._progress.setAccessibleName("Drafting progress")
        self._progress.setFixedWidth(160)
        self._cancel = button("Cancel", partial(self._queue.cancel, self.target), name="Cancel drafting")
        self._start = button("&Draft with AI", self._draft)
        self._review = button("&Review next", self.pane.go_to_outstanding)
        self._file = button("Mark &filed…", partial(self._close, "filed"))
        self._sign = button("&Sign…", partial(self._close, "signed"), "primary")
        self._once_closed = [
            button("&Add addendum…", partial(write_addendum, self, self._desk, self.target)),
            button("Export &Word…", partial(self._export, "docx")),
            button("E&xport PDF…", partial(self._export, "pdf"), "primary"),
        ]
        self._copy_all = button("&Copy note", self._copy)
        drafting = self._status, self._progress, self._cancel, self._start, self._review
        return frame(row(*drafting, self._copy_all, self._file, self._sign, *self._once_closed))

    def _read_chart(self) -> None:
        self._desk.ask(
            self, lambda v: (clients.client(v, self._client_id), templates.all_templates(v)), self._chart_read
        )

    def _chart_read(self, found: tuple[Client, list[Template]]) -> None:
        self._client, own = found[0], self.target.note.template
        self._name.setText(self._client.name)
        offered: list[Template] = [*found[1], own]
        self._template.offer({template: template.name for template in offered})
        self._template.choose(own)
        self._refresh()

    def _refresh(self) -> None:
        note, is_draft, task = self.target.note, self.target.is_draft, self._queue.task_for(self.target)
        is_idle = is_draft and task is None
        can_draft = is_idle and self._client.allows_ai and bool(self.target.record.transcript.turns)
        self._status.setText(self._state())
        self._progress.setRange(0, 100 if task and task.share is not None else 0)
        self._progress.setValue(round(100 * (task.share or 0)) if task else 0)
        self._again.setEnabled(can_draft)
        self.pane.show_notices(task is None or not task.is_whole)
        shown: dict[QWidget, bool] = {
            self._progress: bool(task),
            self._cancel: bool(task),
            self._start: can_draft and (note.unfinished or not note.scanned),
            self._review: is_idle
            and any(
                [
                    *(e.needs_review for e in note.risk),
                    *(s.needs_approval or s.contradicted_by for s in note.sentences),
                ]
            ),
            self._copy_all: task is None,
            **dict.fromkeys((self._file, self._sign), is_idle),
            **dict.fromkeys(self._once_closed, not is_draft),
            self._edit: is_draft,
        }
        for widget, is_shown in shown.items():
            widget.setVisible(is_shown)
        self._day.setEnabled(is_draft)
        self._template.setEnabled(is_draft)

    def _state(self) -> str:
        note, task = self.target.note, self._queue.task_for(self.target)
        if not self.target.is_draft:
            return f"{self.target.record.appointment.status.title()}. It can no longer be changed."
        if task:
            waiting = "Loading the models…" if task is self._queue.tasks[0] else "Waiting for another draft…"
            return waiting if task.share is None else "Drafting…"
        stopped = "Drafting stopped before the end. " * note.unfinished
        return stopped + (
            f"{', '.join(waiting_for).capitalize()}."
            if (waiting_for := note.outstanding())
            else "Draft. Saved as you type."
        )

    def _draft(self) -> None:
        self._queue.add(self.target)

    def _roles_changed(self) -> None:
        if self._client.allows_ai and (self.target.note.scanned or self._queue.task_for(self.target)):
            self._draft()

    def _add_turn(self, turn: int) -> None:
        if self._client.allows_ai and self.target.note.drafted_by:
            self._queue.add(self.target, turn)
            return
        # A note written by hand stays free of AI.
        transcript = self.target.record.transcript
        said = transcript.turns[turn]
        text = said.text if transcript.own_notes else f"{said.speaker} said: “{said.text}”"
        self.target.put(Sentence(text, "stressor", (turn,), "own", chosen=True))

    def _check(self, sentence: Sentence) -> None:
        if self._client.allows_ai and self.target.note.drafted_by and self.target.is_draft:
            self._queue.check(self.target, sentence)

    def _copy(self, section: str | None = None) -> None:
        try:
            clipboard.copy(signing.text_to_copy(self.target.record, section))
        except Refusal as refusal:
            self._not_ready(str(refusal))
        else:
            self._desk.messages.tell(f"Copied {section or 'the note'}.")

    def _close(self, status: Literal["signed", "filed"]) -> None:
        try:
            signing.require_settled(self.target.note)
        except Refusal as refusal:
            self._not_ready(str(refusal))
        else:
            self._desk.messages.hide()
            close_note(self, self._desk, self.target, status)

    def _not_ready(self, message: str) -> None:
        self._desk.messages.tell(message)
        self.pane.go_to_outstanding()

    def _export(self, suffix: str) -> None:
        record = self.target.record
        name = f"note-{record.appointment.held_on}.{suffix}"
        export(self, self._desk.files, self._desk.messages, signing.document_of(record), name)

    def _confirm_deleting(self) -> None:
        text = "The draft and its source text are deleted for good. A confirmed risk stays on the chart."
        confirm(self, "Delete this draft?", text, "Delete", self._delete)

    def _delete(self) -> None:
        def gone(_: None) -> None:
            self.deleted.emit()
            self.left.emit()

        self._queue.cancel(self.target)
        self._desk.change(
            self, partial(appointments.delete_draft, appointment_id=self.target.record.appointment.id), gone
        )
