"""Where a note starts: a file dropped or chosen, or text pasted or typed."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData, QTimer, Signal
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QHideEvent, QKeySequence

from desktop_app.errors import Refusal
from desktop_app.notes.note import Note
from desktop_app.notes.templates import Template
from desktop_app.records import appointments
from desktop_app.records.vault import Vault
from desktop_app.transcripts.load import SUFFIXES, load_file, load_text
from desktop_app.transcripts.transcript import Transcript
from desktop_app.ui.client_form import edit_client
from desktop_app.ui.desk import Desk
from desktop_app.ui.dialogs import choose_files
from desktop_app.ui.text_boxes import TextBox
from desktop_app.ui.widgets import (
    Choice,
    DayEdit,
    Label,
    Page,
    back_button,
    button,
    centred,
    column,
    frame,
    row,
)
from desktop_app.workflows import charts, drafts, templates
from desktop_app.workflows.charts import Chart
from desktop_app.workflows.drafts import Record

_HINT = "Paste a transcript, type your notes or shorthand, or drop files here."


def _files_in(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]


class _Material(TextBox):
    files_given = Signal(list)

    def insertFromMimeData(self, data: QMimeData) -> None:
        if files := _files_in(data):
            self.files_given.emit(files)
        else:
            super().insertFromMimeData(data)


class MaterialPage(Page):
    started = Signal(list, bool)  # the records, and whether AI is to draft them
    left = Signal()
    drafting_likely = Signal()

    def __init__(self, desk: Desk, client_id: int) -> None:
        super().__init__()
        self._desk, self._client_id = desk, client_id
        self._chart: Chart | None = None
        self._is_unsaved = False
        self._title, self._day = Label(look="title"), DayEdit()
        self._template: Choice[Template] = Choice("Template", {})
        self._text = _Material("Transcript, notes or shorthand", hint=_HINT)
        self._text.files_given.connect(self._from_files)
        self._draft = button("Draft the note", partial(self._from_text, True), "primary")
        self._draft.setShortcut(QKeySequence("Ctrl+Return"))
        record = button("Record consent…", self._edit_details, "small")
        self._barred = frame(
            row(Label("Without consent to AI drafting, the note is written by hand."), record, margin=10),
            "settled",
        )
        patterns = f"Transcripts and notes ({' '.join(f'*{suffix}' for suffix in SUFFIXES)})"
        actions = row(
            button("Choose &files…", partial(choose_files, self, patterns, self._from_files)),
            None,
            button("&Write by hand", partial(self._from_text, False)),
            self._draft,
        )
        heading = row(
            back_button(self.left.emit),
            self._title,
            self._day,
            self._template,
        )
        self.setLayout(
            centred(frame(column(heading, self._barred, self._text, actions, gap=14, margin=28)), 1000)
        )
        self._barred.hide()
        self.setAcceptDrops(True)
        self.first_field = self._text
        self._pause = QTimer(self, singleShot=True, interval=400)
        self._pause.timeout.connect(self._keep)
        self._text.document().contentsChange.connect(self._typed)
        desk.changed.connect(self._refresh)
        desk.ask(
            self, lambda v: (templates.all_templates(v), templates.usual_template(v)), self._offer_templates
        )
        self._refresh()

    def saver(self) -> Callable[[Vault], None]:
        if not self._is_unsaved:
            return lambda _: None
        return partial(appointments.keep_material, client_id=self._client_id, text=self._text.toPlainText())

    def hideEvent(self, event: QHideEvent) -> None:
        self._keep()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(bool(_files_in(event.mimeData())))

    def dropEvent(self, event: QDropEvent) -> None:
        self._from_files(_files_in(event.mimeData()))

    def _typed(self) -> None:
        self._is_unsaved = self._chart is not None and self.isEnabled()
        if not self._pause.isActive():
            self._pause.start()

    def _keep(self) -> None:
        self._desk.ask(self._desk, self.saver())

    def _edit_details(self) -> None:
        if self._chart:
            edit_client(self, self._desk, self._chart.client)

    def _refresh(self) -> None:
        self._desk.ask(self, partial(charts.chart, client_id=self._client_id), self._show)

    def _show(self, chart: Chart) -> None:
        is_first, self._chart = self._chart is None, chart
        if is_first:
            self._text.setPlainText(chart.waiting_material + self._text.toPlainText())
        self._title.setText(f"New note for {chart.client.name}")
        self._barred.setVisible(not chart.client.allows_ai)
        self._draft.setEnabled(chart.client.allows_ai)
        if chart.client.allows_ai:
            self.drafting_likely.emit()

    def _offer_templates(self, found: tuple[list[Template], Template]) -> None:
        self._template.offer({template: template.name for template in found[0]})
        self._template.choose(found[1])

    def _from_text(self, with_ai: bool) -> None:
        text = self._text.toPlainText()
        self._keep()
        self._is_unsaved = False
        self._start(
            lambda: [load_text(text) if with_ai or text.strip() else Transcript((), True)],
            with_ai,
            typed=True,
        )

    def _from_files(self, paths: list[Path]) -> None:
        self._start(
            lambda: list(map(_load, paths)), bool(self._chart and self._chart.client.allows_ai), typed=False
        )

    def _start(self, read: Callable[[], list[Transcript]], with_ai: bool, typed: bool) -> None:
        if self._chart is None:
            return
        begin = drafts.start_from_text if typed else drafts.start
        client_id, held_on, template = self._client_id, self._day.day, self._template.value

        def store(vault: Vault, transcripts: list[Transcript]) -> list[Record]:
            with vault.transaction():
                return [
                    begin(vault, client_id, held_on, transcript, Note(template)) for transcript in transcripts
                ]

        def was_read(transcripts: list[Transcript]) -> None:
            self._desk.change(
                self, partial(store, transcripts=transcripts), lambda r: self.started.emit(r, with_ai), failed
            )

        def failed(message: str) -> None:
            self.setEnabled(True)
            self.take_focus()
            self._desk.messages.warn(message)

        self.setEnabled(False)
        self._desk.messages.hide()
        self._desk.files.run(self, read, was_read, failed)


def _load(path: Path) -> Transcript:
    try:
        return load_file(path)
    except Refusal as refusal:
        raise Refusal(f"{path.name}: {refusal}") from None
