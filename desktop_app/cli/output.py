"""What every command shares: one JSON object a line, or plain text, and one-sentence errors."""

import argparse
import json
import re
import sys
from collections.abc import Callable
from typing import Any, NoReturn, TypeAlias

import msgspec

Commands: TypeAlias = "argparse._SubParsersAction[Parser]"
Run = Callable[[argparse.Namespace], int | None]


class Parser(argparse.ArgumentParser):
    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        # Suppressed, so that it is accepted before or after any command's name.
        self.add_argument(
            "--json", action="store_true", default=argparse.SUPPRESS, help="print one JSON object a line"
        )

    def error(self, message: str) -> NoReturn:
        complain(f"{message[0].upper()}{message[1:]} (see '{self.prog} --help').")
        sys.exit(2)


def command(commands: Commands, name: str, summary: str, run: Run) -> Parser:
    parser = commands.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.")
    parser.set_defaults(run=run)
    return parser


def group(commands: Commands, name: str, summary: str) -> Commands:
    return commands.add_parser(name, help=summary).add_subparsers(metavar="ACTION", required=True)


def show(options: argparse.Namespace, data: object, text: str) -> None:
    print(json.dumps(msgspec.to_builtins(data)) if options.json else _inert(text), flush=True)


def complain(message: str) -> None:
    print(_inert(" ".join(message.split())), file=sys.stderr, flush=True)


def _inert(text: str) -> str:
    """A user's text must not drive the terminal."""
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", "�", text)
