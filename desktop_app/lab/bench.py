"""Times one draft, in the worker process that the window uses, beside the baseline."""

import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import psutil

from desktop_app.lab import datasets
from desktop_app.notes.drafting import RiskScan
from desktop_app.notes.note import Sentence
from desktop_app.transcripts.load import load_file
from desktop_app.transcripts.transcript import Transcript
from desktop_app.workflows.worker import Job, Worker
from model_store.installed import verified
from model_store.threads import thread_count
from resources import RESOURCES

LONGEST_ANNOMI = "121"


def transcript_to_time(file: Path | None, data: Path | None) -> Transcript:
    if data and not file:
        return datasets.annomi(datasets.public_data(data))[LONGEST_ANNOMI].transcript
    return load_file(file or RESOURCES / "samples" / "worry.txt")


def bench(transcript: Transcript, writer: str, with_baseline: bool) -> dict[str, object]:
    with _peak_memory() as peak, closing(Worker()) as worker:
        began = time.perf_counter()
        list(worker.run(Job(writer)))
        warm = time.perf_counter()
        events = [(time.perf_counter() - warm, event) for event in worker.run(Job(writer, transcript))]
        seconds = time.perf_counter() - warm
    sentences = [(at, event.text) for at, event in events if isinstance(event, Sentence)]
    figures: dict[str, object] = {
        "turns": len(transcript.turns),
        "words": sum(len(turn.text.split()) for turn in transcript.turns),
        "threads": thread_count(),
        "load_seconds": warm - began,
        "risk_scan_seconds": next(at for at, event in events if isinstance(event, RiskScan)),
        "first_sentence_seconds": sentences[0][0] if sentences else None,
        "first_written_seconds": next(
            (at for at, event in events if isinstance(event, Sentence) and event.origin == "written"), None
        ),
        "note_seconds": seconds,
        "sentences": len(sentences),
        "peak_mb": peak[0] // 10**6,
        "note": [text for _, text in sentences],
    }
    if with_baseline:
        from desktop_app.lab.baseline import read_everything
        from model_store.chat import Chat

        chat = Chat(verified(writer))
        began = time.perf_counter()
        note = read_everything(transcript, chat)
        baseline = time.perf_counter() - began
        figures |= {"baseline_seconds": baseline, "times_faster": baseline / seconds, "baseline_note": [note]}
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
