import threading
from contextlib import closing

import psutil
import pytest

from desktop_app.errors import Refusal
from desktop_app.notes.note import Sentence
from desktop_app.transcripts.load import load_text
from desktop_app.workflows.worker import Job, Worker
from tests.fiction import SESSION, WRITER

JOB = Job(WRITER, load_text(SESSION))


def sentences(events):
    return [event.text for event in events if isinstance(event, Sentence)]


def test_it_is_sealed_stops_when_cancelled_and_recovers_from_being_killed():
    with closing(Worker()) as worker:
        whole = sentences(worker.run(JOB))
        [process] = [
            child for child in psutil.Process().children() if "spawn_main" in " ".join(child.cmdline())
        ]
        with open(f"/proc/{process.pid}/status") as status:  # noqa: PTH123
            assert "Seccomp:\t2" in status.read()
        assert not any("torch" in mapped.path for mapped in process.memory_maps())

        cancelled = threading.Event()
        assert sentences(cancelled.set() or event for event in worker.run(JOB, cancelled)) == []
        assert process.is_running()

        with pytest.raises(Refusal, match="stopped unexpectedly"):
            for _ in worker.run(JOB):
                process.kill()
        assert sentences(worker.run(JOB)) == whole != []


def test_a_missing_model_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv("STILLROOM_MODELS", str(tmp_path))
    with (
        closing(Worker()) as worker,
        pytest.raises(Refusal, match="not installed: run 'stillroom models fetch'"),
    ):
        list(worker.run(JOB))
