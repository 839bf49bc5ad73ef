"""Runs the models in a process of their own, which holds no vault key and can be killed."""

import multiprocessing
import signal
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess

from msgspec.structs import replace

from desktop_app.errors import Refusal, explain
from desktop_app.notes.contradictions import Sources
from desktop_app.notes.drafting import Progress, RiskScan, WholeDraft, draft, draft_turn
from desktop_app.notes.note import Sentence
from desktop_app.notes.style import Length, Style
from desktop_app.offline import seal
from desktop_app.transcripts.transcript import Transcript
from desktop_app.workflows.models import Models

PATIENCE = 10  # seconds that a cancelled job may take to stop before its process is killed


@dataclass(frozen=True)
class Checked:
    sentence: Sentence
    contradicted_by: tuple[int, ...]


# A float is the share done.
Event = float | RiskScan | Sentence | WholeDraft | Checked
# A draft, of the usual length or another; sentences for one turn; or a check of the clinician's sentence.
Wanted = Length | int | Sentence | None


@dataclass(frozen=True)
class Job:
    writer: str
    transcript: Transcript | None = None  # without one, the models are only loaded
    style: Style = field(default_factory=Style)
    wanted: Wanted = None


@dataclass(frozen=True)
class _Ended:
    error: str | None


class _Cancelled(Exception):
    pass


class Worker:
    """Runs one job at a time. Only `close` may be called from another thread."""

    def __init__(self) -> None:
        self._running: tuple[BaseProcess, Connection] | None = None
        self._starting, self._is_closed = threading.Lock(), False

    def run(self, job: Job, cancelled: threading.Event | None = None) -> Iterator[Event]:
        with self._starting:
            if self._is_closed:
                return
            process, pipe = self._started()
        deadline: float | None = None
        ended: _Ended | None = None
        try:
            pipe.send(job)
            while not ended and (deadline is None or time.monotonic() < deadline):
                if deadline is None and cancelled and cancelled.is_set():
                    pipe.send(None)
                    deadline = time.monotonic() + PATIENCE
                if not pipe.poll(0.05):
                    continue
                if isinstance(event := pipe.recv(), _Ended):
                    ended = event
                elif deadline is None:
                    yield event
        except (EOFError, OSError):
            raise Refusal(
                "The models stopped unexpectedly, perhaps for lack of memory: draft again."
            ) from None
        finally:
            if not ended:
                _stop(process)
        if ended and ended.error:
            raise Refusal(ended.error)

    def close(self) -> None:
        with self._starting:
            self._is_closed = True
        if self._running:
            _stop(self._running[0])

    def _started(self) -> tuple[BaseProcess, Connection]:
        if not self._running or not self._running[0].is_alive():
            spawn = multiprocessing.get_context("spawn")  # a fork would inherit the vault's key
            near, far = spawn.Pipe()
            process = spawn.Process(target=_serve, args=(far,), daemon=True)
            process.start()
            far.close()
            self._running = process, near
        return self._running


def _stop(process: BaseProcess) -> None:
    process.kill()
    process.join()


def _serve(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    seal()
    models = Models()
    with suppress(EOFError, OSError):  # the app has gone
        while True:
            if (job := pipe.recv()) is None:
                continue  # a cancellation that came too late
            if job.writer != models.writer_id:
                models = Models(job.writer)
            pipe.send(_Ended(_attempt(job, models, pipe)))
            del job


def _attempt(job: Job, models: Models, pipe: Connection) -> str | None:
    def progress(share: float) -> None:
        if pipe.poll():
            raise _Cancelled
        pipe.send(float(share))

    try:
        models.load()
        for event in _events(job, models, progress):
            pipe.send(event)
    except _Cancelled:
        pass
    except Exception as error:
        return explain(error)
    return None


def _events(job: Job, models: Models, progress: Progress) -> Iterator[Event]:
    if job.transcript is None:
        models.warm()
    elif isinstance(job.wanted, int):
        yield from draft_turn(job.transcript, job.wanted, models, job.style, progress)
    elif isinstance(job.wanted, Sentence):
        sources = Sources(job.style.spelled_out(job.transcript), models.checker)
        yield Checked(job.wanted, sources.contradicting(job.wanted.text))
    else:
        yield from draft(
            job.transcript, models, replace(job.style, length=job.wanted or job.style.length), progress
        )
