"""Commands that measure and train. Each imports its work late, so that other commands start quickly."""

import argparse
import sys
from pathlib import Path

from desktop_app.cli.files import add_model_option
from desktop_app.cli.output import Commands, command, group, show
from desktop_app.lab.datasets import EVALUATION, public_data
from desktop_app.workflows.models import DEFAULT_CHAT, Models


def add_commands(commands: Commands) -> None:
    lab = group(commands, "lab", "measure quality, safety and speed; train the adapters")
    notes = command(lab, "notes", "score drafts against cases with keys", _notes)
    notes.add_argument("cases", nargs="?", type=Path, default=EVALUATION / "notes-test", metavar="DIR")
    notes.add_argument("--shorthand", action="store_true", help="draft from each case's jottings")
    notes.add_argument("--recast", action="store_true", help="also with other names, genders and backgrounds")
    rated = command(lab, "rated", "compare the checker and the drafts with therapists' work", _rated)
    rated.add_argument(
        "--baselines", type=int, default=5, metavar="N", help="notes for the baseline to write"
    )
    bench = command(lab, "bench", "time a note beside a chat model that reads everything", _bench)
    bench.add_argument(
        "file", nargs="?", type=Path, metavar="FILE", help="default: AnnoMI 121 (--data), or a sample"
    )
    bench.add_argument("--no-baseline", action="store_true", help="time only Stillroom's own draft")
    bench.add_argument("--times", type=int, default=1, metavar="N", help="repeat the transcript N times")
    safety = command(lab, "safety", "measure the finding of risk, and the guard", _safety)
    safety.add_argument(
        "--exchanges", type=Path, metavar="FILE", help="labelled exchanges to use in place of ours"
    )
    safety.add_argument(
        "--replies", type=int, default=500, metavar="N", help="replies to sample for the guard"
    )
    train = command(lab, "train", "train a shipped adapter again", _train)
    train.add_argument(
        "adapter",
        choices=("reader", "risk", "risk-second", "roles", "checker", "writer", "bart-base", "smollm2-360m"),
    )
    train.add_argument("target", type=Path, metavar="DIR")
    for parser in (notes, rated, bench):
        add_model_option(parser)
    for parser in (bench, safety):
        parser.add_argument(
            "--chat", default=DEFAULT_CHAT, metavar="ID", help="the GGUF chat model to compare or guard"
        )
    for parser in (rated, bench, safety, train):
        parser.add_argument(
            "--data", type=Path, metavar="DIR", help="the public data sets (see docs/measurements.md)"
        )


def _notes(options: argparse.Namespace) -> None:
    from desktop_app.lab.note_quality import score_cases

    for figures in score_cases(options.cases, Models(options.model), options.shorthand, options.recast):
        _report(options, figures)


def _rated(options: argparse.Namespace) -> None:
    from desktop_app.lab.rated_notes import compare

    for figures in compare(public_data(options.data), Models(options.model), options.baselines):
        _report(options, figures)


def _bench(options: argparse.Namespace) -> None:
    from desktop_app.lab.bench import bench, transcript_to_time

    transcript = transcript_to_time(options.file, options.data, options.times)
    _report(options, bench(transcript, options.model, None if options.no_baseline else options.chat))


def _safety(options: argparse.Namespace) -> None:
    from desktop_app.lab.safety_suite import run_suite

    for figures in run_suite(Models(), options.exchanges, options.data, options.chat, options.replies):
        _report(options, figures)


def _train(options: argparse.Namespace) -> None:
    from desktop_app.lab.training.recipes import train

    train(
        options.adapter, public_data(options.data), options.target, lambda line: print(line, file=sys.stderr)
    )


def _report(options: argparse.Namespace, figures: dict[str, object]) -> None:
    """Lists, such as the replies that the guard let through, are only in the JSON."""
    rounded = {
        name: round(value, 3) if isinstance(value, float) else value for name, value in figures.items()
    }
    lines = (
        f"{name.replace('_', ' '):<30}{value}"
        for name, value in rounded.items()
        if not isinstance(value, list)
    )
    show(options, rounded, "\n".join(lines) + "\n")
