"""Times one draft, in the worker process that the window uses, beside the baseline."""

import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import psutil
from msgspec.structs import replace

from desktop_app.lab import datasets
from desktop_app.notes.drafting import RiskScan
from desktop_app.notes.note import Sentence
from desktop_app.notes.templates import built_in
from desktop_app.transcripts.load import load_file
from desktop_app.transcripts.transcript import Transcript
from desktop_app.workflows.drafts import note_from
from desktop_app.workflows.models import chat_model
from desktop_app.workflows.worker import Job, Worker
from model_store.threads import thread_count
from resources import RESOURCES

LONGEST_ANNOMI = "121"


def transcript_to_time(file: Path | None, data: Path | None, times: int = 1) -> Transcript:
    if data and not file:
        transcript = datasets.annomi(datasets.public_data(data))[LONGEST_ANNOMI].transcript
    else:
        transcript = load_file(file or RESOURCES / "samples" / "worry.txt")
    return replace(transcript, turns=transcript.turns * max(times, 1))


def bench(transcript: Transcript, writer: str, baseline_model: str | None) -> dict[str, object]:
    with _peak_memory() as peak, closing(Worker()) as worker:
        began = time.perf_counter()
        list(worker.run(Job(writer)))
        warm = time.perf_counter()
        events = [(time.perf_counter() - warm, event) for event in worker.run(Job(writer, transcript))]
        seconds = time.perf_counter() - warm
    note = note_from((event for _, event in events), built_in()[0], writer)
    figures: dict[str, object] = {
        "turns": len(transcript.turns),
        "words": sum(len(turn.text.split()) for turn in transcript.turns),
        "threads": thread_count(),
        "load_seconds": warm - began,
        "risk_scan_seconds": next(at for at, event in events if isinstance(event, RiskScan)),
        "first_sentence_seconds": next((at for at, event in events if isinstance(event, Sentence)), seconds),
        "note_seconds": seconds,
        "sentences": len(note.sentences),
        "peak_mb": peak[0] // 10**6,
        "note": [sentence.text for sentence in note.sentences],
    }
    if baseline_model:
        from desktop_app.lab.baseline import read_everything
        from model_store.chat import Chat

        chat = Chat(chat_model(baseline_model))
        began = time.perf_counter()
        theirs = read_everything(transcript, chat)
        baseline = time.perf_counter() - began
        figures |= {
            "baseline_seconds": baseline,
            "times_faster": baseline / seconds,
            "baseline_note": [theirs],
        }
    return figures


@contextmanager
def _peak_memory() -> Iterator[list[int]]:
    """The most resident bytes that this process and its children held together."""
    peak, done, own = [0], threading.Event(), psutil.Process()

    def watch() -> None:
        while not done.wait(0.25):
            try:
                peak[0] = max(peak[0], sum(each.memory_info().rss for each in [own, *own.children()]))
            except psutil.NoSuchProcess:
                continue

    watcher = threading.Thread(target=watch)
    watcher.start()
    try:
        yield peak
    finally:
        done.set()
        watcher.join()
