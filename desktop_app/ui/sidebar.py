"""The clients, and the notes waiting to be drafted."""

from collections import Counter

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame

from desktop_app.records.clients import Client
from desktop_app.ui.desk import Desk
from desktop_app.ui.draft_queue import DraftQueue
from desktop_app.ui.lists import Row, RowList
from desktop_app.ui.open_note import OpenNote
from desktop_app.ui.widgets import Label, button, column, frame, line_edit
from desktop_app.workflows import charts
from desktop_app.workflows.signing import day


class Sidebar(QFrame):
    client_chosen = Signal(int)
    note_chosen = Signal(OpenNote)
    client_wanted = Signal()

    def __init__(self, desk: Desk, queue: DraftQueue) -> None:
        super().__init__()
        self.setProperty("look", "sidebar")
        self.setFixedWidth(220)
        self._desk, self._queue = desk, queue
        self._everyone: list[Row] = []
        self._current: int | None = None
        self.filter, self._clients = line_edit("Find a client", hint="Find a client"), RowList("Clients")
        self._tasks = RowList("Drafts in the queue")
        self._tasks.setMaximumHeight(150)
        self._waiting = frame(column(Label("Drafting", "quiet"), self._tasks, gap=2))
        add = button("Add client…", self.client_wanted.emit)
        whole = column(self.filter, self._clients, self._waiting, add, margin=12)
        whole.setStretch(1, 1)
        self.setLayout(whole)
        self.filter.textChanged.connect(self._show_clients)
        self.filter.returnPressed.connect(self._choose_first)
        self._clients.chosen.connect(self.client_chosen)
        self._tasks.chosen.connect(lambda at: self.note_chosen.emit(queue.tasks[at].target))
        desk.changed.connect(self._refresh)
        queue.changed.connect(self._show_queue)
        self._refresh()
        self._show_queue()

    def find_client(self) -> None:
        self.filter.setFocus()
        self.filter.selectAll()

    def mark(self, client_id: int | None) -> None:
        self._current = client_id
        if client_id and all(row.id != client_id for row in self._clients.rows):
            self.filter.clear()
        self._clients.mark(client_id)

    def _choose_first(self) -> None:
        if self._clients.rows:
            self.client_chosen.emit(self._clients.rows[0].id)

    def _refresh(self) -> None:
        self._desk.ask(self, charts.caseload, self._read)

    def _read(self, caseload: list[tuple[Client, str]]) -> None:
        names = Counter(client.name.casefold() for client, _ in caseload)
        self._everyone = []
        for client, warning in caseload:
            born = client.members[0].born if names[client.name.casefold()] > 1 else None
            lines = [client.name, *([f"Born {day(born)}"] if born else []), *filter(None, [warning])]
            self._everyone.append(Row(client.id or 0, "\n".join(lines), bool(warning)))
        self._show_clients()

    def _show_clients(self) -> None:
        words = self.filter.text().casefold().split()
        self._clients.show_rows(
            [row for row in self._everyone if all(w in row.text.casefold() for w in words)]
        )
        self._clients.mark(self._current)

    def _show_queue(self) -> None:
        rows = []
        for at, task in enumerate(self._queue.tasks):
            state = "Waiting" if task.share is None else f"{task.share:.0%}"
            rows.append(Row(at, f"{task.target.record.client.name}\n{state}"))
        self._tasks.show_rows(rows)
        self._waiting.setVisible(bool(rows))
