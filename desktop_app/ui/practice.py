"""The client list, and beside it a chart, new material or a note."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from desktop_app.errors import Refusal
from desktop_app.records import preferences
from desktop_app.records.clients import Client
from desktop_app.records.preferences import Appearance
from desktop_app.ui.chart_page import ChartPage
from desktop_app.ui.client_form import edit_client
from desktop_app.ui.desk import Desk
from desktop_app.ui.draft_queue import DraftQueue
from desktop_app.ui.material_page import MaterialPage
from desktop_app.ui.note_page import NotePage
from desktop_app.ui.open_note import OpenNote
from desktop_app.ui.settings_form import edit_settings
from desktop_app.ui.sidebar import Sidebar
from desktop_app.ui.template_form import edit_templates
from desktop_app.ui.widgets import Label, Page, button, column, frame, refill, row
from desktop_app.workflows import charts, drafts, sample
from desktop_app.workflows.drafts import Record


class Practice(Page):
    def __init__(
        self,
        desk: Desk,
        is_sample: bool,
        set_appearance: Callable[[Appearance], None],
        leave: Callable[[], None],
    ) -> None:
        super().__init__()
        desk.setParent(self)
        self.desk, self.queue = desk, DraftQueue(desk)
        self._set_appearance = set_appearance
        self._notes: dict[int, OpenNote] = {}
        self._client_id: int | None = None
        self._sidebar, self._slot = Sidebar(desk, self.queue), column()
        self._sidebar.client_chosen.connect(self.show_chart)
        self._sidebar.note_chosen.connect(self._show_note)
        self._sidebar.client_wanted.connect(self.add_client)
        self.first_field = self._sidebar.filter
        body = row(self._sidebar, self._slot, gap=0)
        body.setStretch(1, 1)
        whole = column(body, gap=0)
        whole.setStretch(0, 1)
        self.setLayout(whole)
        self._show(
            frame(column(None, row(None, Label("Choose a client, or add one.", "quiet", False), None), None))
        )
        desk.changed.connect(self._refresh)
        self._refresh()
        if is_sample:
            warning = Label("Sample practice. Everyone here is fictional, and nothing you enter is kept.")
            whole.insertWidget(
                0, frame(row(warning, button("Leave the sample", leave, "link"), margin=5), "told")
            )
            self.open_note(sample.FIRST_APPOINTMENT, then_draft=True)

    def add_client(self) -> None:
        edit_client(self, self.desk, None, self.show_chart)

    def find_client(self) -> None:
        self._sidebar.find_client()

    def edit_settings(self) -> None:
        edit_settings(self, self.desk)

    def edit_templates(self) -> None:
        edit_templates(self, self.desk)

    def show_chart(self, client_id: int) -> None:
        page = ChartPage(self.desk, client_id)
        page.note_chosen.connect(self.open_note)
        page.note_wanted.connect(self.new_note)
        self._show(page, client_id)

    def new_note(self) -> None:
        if self._client_id is None:
            self.desk.messages.tell("Choose a client first.")
        elif not isinstance(self.page, MaterialPage):
            page = MaterialPage(self.desk, self._client_id)
            page.started.connect(self._started)
            page.left.connect(partial(self.show_chart, self._client_id))
            page.drafting_likely.connect(self.queue.warm_up)
            self._show(page, self._client_id)
            page.take_focus()

    def open_note(self, appointment_id: int, then_draft: bool = False) -> None:
        self.desk.ask(
            self, lambda v: drafts.record(v, appointment_id), lambda r: self._started([r], then_draft)
        )

    def save_all(self) -> bool:
        try:
            if isinstance(self.page, MaterialPage):
                self.desk.finish(self.page.saver())
            for note in self._notes.values():
                self.desk.finish(note.save)
        except Refusal:
            return False
        return True

    def shut(self) -> None:
        self.queue.close()
        self.desk.close()

    def _started(self, records: list[Record], with_ai: bool) -> None:
        for record in records:
            if record.appointment.id not in self._notes:
                self._notes[record.appointment.id] = OpenNote(self.desk, record)
            if with_ai:
                self.queue.add(self._notes[record.appointment.id])
        self._show_note(self._notes[records[0].appointment.id])

    def _show_note(self, note: OpenNote) -> None:
        page, client_id = NotePage(self.desk, self.queue, note), note.record.appointment.client_id
        page.left.connect(partial(self.show_chart, client_id))
        page.deleted.connect(lambda: self._notes.pop(note.record.appointment.id).deleteLater())
        self._show(page, client_id)
        page.take_focus()

    def _show(self, page: QWidget, client_id: int | None = None) -> None:
        self.page, self._client_id = page, client_id
        refill(self._slot, [page])
        self._sidebar.mark(client_id)

    def _refresh(self) -> None:
        self.desk.ask(self, preferences.settings, lambda settings: self._set_appearance(settings.appearance))
        self.desk.ask(self, charts.caseload, self._stop_unconsented)

    def _stop_unconsented(self, caseload: list[tuple[Client, str]]) -> None:
        barred = {client.id for client, _ in caseload if not client.allows_ai}
        for task in list(self.queue.tasks):
            if task.target.record.appointment.client_id in barred:
                self.queue.cancel(task.target)
