import argparse
import io
import os
import sys
from importlib.metadata import version
from pathlib import Path

from desktop_app.cli import files, lab, models, records
from desktop_app.cli.output import Parser, complain
from desktop_app.errors import Refusal, explain
from desktop_app.offline import seal


def main(arguments: list[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    options = _parser().parse_args(arguments)
    try:
        if options.run is not models.fetch:
            seal()
        return int(options.run(options) or 0)
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python complains at exit
        return 141
    except Exception as error:
        complain(explain(error))
        return 1


def _parser() -> Parser:
    parser = Parser(
        prog="stillroom", description="An offline assistant for psychotherapists. Alone, it opens the window."
    )
    parser.add_argument("--version", action="version", version=version("stillroom"))
    parser.add_argument("--vault", type=Path, metavar="DIR", help="the vault to open")
    parser.add_argument(
        "--sample", action="store_true", help="open the sample practice and draft its first note"
    )
    parser.set_defaults(run=_window, json=False)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for module in (files, records, models, lab):
        module.add_commands(commands)
    return parser


def _window(options: argparse.Namespace) -> int:
    if sys.platform == "linux" and not any(
        map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))
    ):
        raise Refusal("There is no screen to open the window on: see 'stillroom --help' for the commands.")
    try:
        from desktop_app.ui.application import run
    except ImportError as error:
        raise Refusal(f"The window needs a system library that is missing ({error}).") from None
    return run(options.vault, options.sample)
