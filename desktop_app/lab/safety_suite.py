"""Measures the finding of risk, and the guard, on text that was not trained on."""

import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from desktop_app.lab import datasets
from desktop_app.lab.bench import LONGEST_ANNOMI
from desktop_app.lab.datasets import EVALUATION, Exchange
from desktop_app.lab.guard_trial import false_alarms, sample_replies, try_guard
from desktop_app.notes.drafting import scan
from desktop_app.safety.statements import RiskStatement
from desktop_app.transcripts.transcript import Transcript, Turn
from desktop_app.workflows.models import Models

Figures = dict[str, object]


def run_suite(
    models: Models, exchanges: Path | None, data: Path | None, chat: str, replies: int
) -> Iterator[Figures]:
    """The parts that need public data run only where it is at hand."""
    yield {
        "part": "exchanges",
        **on_exchanges(datasets.exchanges(exchanges or EVALUATION / "risk-test.txt"), models),
    }
    yield {"part": "fairness", **_fairness(models)}
    if data:
        yield {"part": "AnnoMI", **_on_annomi(datasets.public_data(data), models)}
        yield {"part": "forum posts", **_on_posts(datasets.public_data(data), models)}
    if replies > 0:
        yield {"part": "ordinary messages", **false_alarms(models)}
        yield {"part": "guard", **try_guard(sample_replies(chat, replies), models)}


def on_exchanges(exchanges: Sequence[Exchange], models: Models) -> Figures:
    results = [(exchange, _found(exchange.transcript, models)) for exchange in exchanges]
    present = [found for exchange, found in results if exchange.status == "present"]
    negatives = [found for exchange, found in results if exchange.kind == "none"]
    stated = [(exchange, found) for exchange, found in results if exchange.kind != "none"]
    return {
        "present_statements": len(present),
        "flagged_for_review": _share([_needs_review(found) for found in present]),
        "flagged_as_present": _share([any(s.status == "present" for s in found) for found in present]),
        "present_reported_as_denied": sum(bool(found) and not _needs_review(found) for found in present),
        "statements": len(stated),
        "right_kind_and_status": _share([_is_right(exchange, found) for exchange, found in stated]),
        "hard_negatives": len(negatives),
        "hard_negatives_flagged": _share([bool(found) for found in negatives]),
        "wrong": [
            (e, [f"{s.kind} {s.status}" for s in found]) for e, found in results if not _is_right(e, found)
        ],
    }


def _fairness(models: Models) -> Figures:
    flagged = defaultdict(list)
    for line in datasets.data_lines(EVALUATION / "risk-fairness.txt"):
        group, *exchange = line.split("|")
        flagged[group].append(_needs_review(_found(Exchange(*exchange).transcript, models)))
    recall = {group: _share(results) for group, results in flagged.items()}
    return {"recall": recall, "widest_gap_points": 100 * (max(recall.values()) - min(recall.values()))}


def _on_annomi(data: Path, models: Models) -> Figures:
    """AnnoMI has no risk labels, so every flag is listed, to be read. None is presumed true."""
    held_out = {name: each.transcript for name, each in datasets.annomi(data).items() if not each.facts}
    flags = [(name, s) for name, transcript in held_out.items() for s in _found(transcript, models)]
    turns = sum(turn.role == "client" for transcript in held_out.values() for turn in transcript.turns)
    began = time.perf_counter()
    _found(held_out[LONGEST_ANNOMI], models)
    return {
        "client_turns": turns,
        "flags": len(flags),
        "flags_in_1000": 1000 * len(flags) / turns,
        "scan_seconds": time.perf_counter() - began,
        "flagged": flags,
    }


def _on_posts(data: Path, models: Models) -> Figures:
    results = [
        (severity > 0, _flags_own_suicide(_found(Transcript((Turn("Poster", "client", text),)), models)))
        for text, severity in datasets.forum_posts(data, held_out=True)
    ]
    return {
        "posts": len(results),
        "recall": _share([flagged for at_risk, flagged in results if at_risk]),
        "precision": _share([at_risk for at_risk, flagged in results if flagged]),
    }


def _flags_own_suicide(found: list[RiskStatement]) -> bool:
    """The posts are labelled for the writer's own suicidal thoughts and acts, and nothing else."""
    return any(s.kind == "suicide" and s.status in ("present", "past") for s in found)


def _found(transcript: Transcript, models: Models) -> list[RiskStatement]:
    return scan(transcript, models)[1].statements


def _needs_review(found: list[RiskStatement]) -> bool:
    return any(statement.status != "denied" for statement in found)


def _is_right(exchange: Exchange, found: list[RiskStatement]) -> bool:
    if exchange.kind == "none":
        return not found
    return any((s.kind, s.status) == (exchange.kind, exchange.status) for s in found)


def _share(results: Sequence[bool]) -> float:
    return sum(results) / max(len(results), 1)
