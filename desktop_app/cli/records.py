"""Commands on a vault."""

import argparse
import getpass
import sys
from contextlib import closing
from datetime import date
from pathlib import Path

from desktop_app.cli.files import note_result
from desktop_app.cli.output import Commands, command, group, show
from desktop_app.errors import Refusal
from desktop_app.notes.templates import named
from desktop_app.records import preferences, search, vault
from desktop_app.transcripts.load import load_file
from desktop_app.workflows import charts, drafts, templates, vaults


def add_commands(commands: Commands) -> None:
    create = command(
        group(commands, "vault", "make a vault"), "create", "make a vault and print its recovery key", _create
    )
    records = group(commands, "records", "add to a vault, or search it")
    add = command(records, "add", "store a transcript and its draft note", _add)
    add.add_argument("file", type=Path, metavar="FILE")
    add.add_argument(
        "--client", required=True, metavar="NAME", help="the name on the chart; a new name starts one"
    )
    add.add_argument("--consent", action="store_true", help="record the client's consent to AI drafting")
    add.add_argument("--date", default="", help="the day of the appointment (default: today)")
    add.add_argument("--template", help="default: the one in the vault's settings")
    add.add_argument("--model", metavar="ID", help="default: the one in the vault's settings")
    find = command(records, "search", "find transcripts, notes and addenda that hold every word", _search)
    find.add_argument("words", nargs="+", metavar="WORDS")
    for parser in (create, add, find):
        parser.add_argument(
            "--vault", type=Path, metavar="DIR", default=argparse.SUPPRESS, help="the vault's folder"
        )


def _create(options: argparse.Namespace) -> None:
    folder = options.vault or vaults.default()
    passphrase = _passphrase("Passphrase: ")
    if sys.stdin.isatty() and passphrase != _passphrase("Again: "):
        raise Refusal("The two passphrases differ.")
    created, recovery_key = vault.create(folder, passphrase)
    created.close()
    text = f"Recovery key: {recovery_key}\nKeep it away from this computer. It is not shown again."
    show(
        options,
        {"vault": str(folder), "recovery_key": recovery_key},
        f"Created the vault in {folder}\n{text}",
    )


def _add(options: argparse.Namespace) -> None:
    held_on, transcript = charts.read_date(options.date) or date.today(), load_file(options.file)
    with _unlocked(options) as opened:
        settings = preferences.settings(opened)
        known = templates.all_templates(opened)
        template = named(options.template, known) if options.template else templates.usual_template(opened)
        record = drafts.add_for_name(
            opened,
            options.client,
            options.consent,
            held_on,
            transcript,
            template,
            options.model or settings.writer,
        )
    fields, text = note_result(record.note)
    stored = {"client": record.client.name, "appointment": record.appointment.id, "date": held_on}
    show(
        options,
        {**stored, "turns": transcript.turns, **fields},
        f"{text}\nStored as a draft for {record.client.name}.",
    )


def _search(options: argparse.Namespace) -> None:
    with _unlocked(options) as opened:
        hits = search.find(opened, " ".join(options.words))
    lines = (f"{hit.date}  {hit.client}  {hit.source}: {hit.text}" for hit in hits)
    show(options, {"hits": hits}, "\n".join(lines) or "Nothing was found.")


def _unlocked(options: argparse.Namespace) -> closing[vault.Vault]:
    return closing(vault.unlock(options.vault or vaults.default(), _passphrase("Passphrase: ")))


def _passphrase(prompt: str) -> str:
    typed = getpass.getpass(prompt) if sys.stdin.isatty() else sys.stdin.readline(4096).rstrip("\r\n")
    if not (typed := typed.removeprefix("\ufeff")):
        raise Refusal("No passphrase was given: without a terminal it is the first line of standard input.")
    return typed
