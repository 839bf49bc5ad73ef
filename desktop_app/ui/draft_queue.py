"""Notes waiting for the models, drafted one at a time."""

import threading
from dataclasses import dataclass, field
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from desktop_app.notes.note import Sentence
from desktop_app.notes.style import Length
from desktop_app.records import preferences
from desktop_app.ui.background import Background
from desktop_app.ui.desk import Desk
from desktop_app.ui.open_note import OpenNote
from desktop_app.workflows import drafts
from desktop_app.workflows.worker import Checked, Event, Job, Wanted, Worker


@dataclass(eq=False)
class Task:
    target: OpenNote
    wanted: Wanted
    share: float | None = None  # None until the models have begun
    cancelled: threading.Event = field(default_factory=threading.Event)

    @property
    def is_whole(self) -> bool:
        return not isinstance(self.wanted, int | Sentence)


class DraftQueue(QObject):
    changed = Signal()

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._desk, self._worker, self._thread = desk, Worker(), Background(self)
        self._closing = threading.Event()
        self._running: Task | None = None
        self.tasks: list[Task] = []
        self._checks: list[Task] = []  # unseen: nobody waits for them

    def task_for(self, target: OpenNote) -> Task | None:
        return next((task for task in self.tasks if task.target is target), None)

    def warm_up(self) -> None:
        """A problem with the models is reported when they are really needed."""

        def load(settings: preferences.Settings) -> None:
            job = Job(settings.writer)
            self._thread.run(self, lambda: list(self._worker.run(job, self._closing)), len, len)

        self._desk.ask(self, preferences.settings, load)

    def add(self, target: OpenNote, wanted: Length | int | None = None) -> None:
        task = Task(target, wanted)
        if task.is_whole:
            self.cancel(target)
        # One sentence is quick, and someone is waiting for it.
        self.tasks.insert(len(self.tasks) if task.is_whole else min(1, len(self.tasks)), task)
        self._next()

    def check(self, target: OpenNote, sentence: Sentence) -> None:
        self._checks.append(task := Task(target, sentence))
        target.destroyed.connect(task.cancelled.set)
        self._next()

    def cancel(self, target: OpenNote) -> None:
        for task in [task for task in self.tasks if task.target is target]:
            task.cancelled.set()
            self.tasks.remove(task)
        self.changed.emit()

    def close(self) -> None:
        self._closing.set()
        for task in (*self.tasks, *self._checks):
            task.cancelled.set()
        self.tasks.clear()
        self._checks.clear()
        self._worker.close()
        self._thread.stop()

    def _next(self) -> None:
        if (self.tasks or self._checks) and not self._running:
            task = self._running = (self.tasks or self._checks)[0]
            prepare = partial(
                drafts.job_for, appointment_id=task.target.record.appointment.id, wanted=task.wanted
            )
            self._desk.ask(self, prepare, partial(self._start, task), partial(self._ended, task))
        self.changed.emit()

    def _start(self, task: Task, job: Job) -> None:
        def work() -> None:
            for event in self._worker.run(job, task.cancelled):
                self._thread.post(self, partial(self._received, task, job, event))

        if task.cancelled.is_set():
            self._ended(task, None)
        else:
            self._thread.run(self, work, partial(self._ended, task), partial(self._ended, task))

    def _received(self, task: Task, job: Job, event: Event) -> None:
        if task.cancelled.is_set():
            return
        if isinstance(event, float):
            if event != task.share:
                task.share = event
                self.changed.emit()
        elif isinstance(event, Checked):
            task.target.apply(lambda note: note.with_contradiction(event.sentence, event.contradicted_by))
        elif isinstance(event, Sentence) and not task.is_whole:
            task.target.apply(lambda note: replace(note, drafted_by=job.writer))
            task.target.put(replace(event, chosen=True))
        else:
            task.target.apply(lambda note: drafts.with_event(note, event, job.writer))

    def _ended(self, task: Task, error: str | None) -> None:
        self._running = None
        if task in self._checks:
            self._checks.remove(task)
            if error and not task.cancelled.is_set():
                self._desk.messages.warn(f"Your sentence was not checked against the source. {error}")
        elif not task.cancelled.is_set():
            self.tasks.remove(task)
            if error:
                self._desk.messages.warn(error)
            elif task.is_whole:
                task.target.apply(lambda note: replace(note, unfinished=False))
        self._next()
