"""Commands that read files and store nothing."""

import argparse
from collections.abc import Callable
from pathlib import Path
from typing import get_args

from desktop_app.cli.output import Commands, Parser, command, complain, show
from desktop_app.errors import Refusal, explain
from desktop_app.notes import drafting, templates
from desktop_app.notes.layout import NO_RISK_FOUND, lay_out, risk_text
from desktop_app.notes.note import Note, RiskEntry
from desktop_app.notes.style import Length, Style, Term, read_abbreviations
from desktop_app.transcripts.load import load_file, read_text
from desktop_app.transcripts.transcript import Transcript
from desktop_app.workflows.drafts import note_from
from desktop_app.workflows.models import DEFAULT_WRITER, Models

# The fields to add to the turns, and the same for reading.
Result = tuple[dict[str, object], str]


def add_commands(commands: Commands) -> None:
    parsers = [
        command(commands, "transcript", "print the turns and roles in each file", _transcript),
        command(commands, "risk", "print the risk statements in each file", _risk),
        command(commands, "note", "draft a note from each file", _note),
    ]
    for parser in parsers:
        parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
    parsers[-1].add_argument(
        "--template", default="soap", help="soap (the default), dap, birp, girp or intake"
    )
    parsers[-1].add_argument("--length", choices=get_args(Length), default="detailed")
    parsers[-1].add_argument(
        "--term", choices=get_args(Term), default="client", help="the word for the person"
    )
    parsers[-1].add_argument("--abbreviations", type=Path, metavar="FILE", help="your own, as SHORT = long")
    parsers[-1].add_argument("--abbreviate", action="store_true", help="write them in the note too")
    add_model_option(parsers[-1])


def add_model_option(parser: Parser) -> None:
    parser.add_argument(
        "--model", default=DEFAULT_WRITER, metavar="ID", help="the model that words sentences"
    )


def note_result(note: Note) -> Result:
    sections, lines = [], []
    for part in lay_out(note):
        rows = [(risk_text(entry), entry.statement.evidence, False, True) for entry in part.risk]
        rows += [(s.text, s.evidence, s.origin == "quoted", False) for s in part.sentences]
        sentences = [dict(zip(("text", "evidence", "quoted", "risk"), row, strict=True)) for row in rows]
        sections.append({"title": part.section.title, "notice": part.notice, "sentences": sentences})
        lines += [part.section.title, *(f"  {text} {list(evidence)}" for text, evidence, _, _ in rows)]
        lines += [f"  ({part.notice})", ""] if part.notice else [""]
    lines.append("Drafted with AI and not yet reviewed. Numbers in brackets are turns, counted from 0.")
    left_out = [
        {"text": s.text, "evidence": s.evidence, "quoted": s.origin == "quoted"} for s in note.left_out
    ]
    risk = [entry.statement for entry in note.risk]
    return {"risk": risk, "sections": sections, "left_out": left_out}, "\n".join(lines)


def _transcript(options: argparse.Namespace) -> int:
    def listed(transcript: Transcript) -> Result:
        above = "".join(f"     (set aside) {line}\n" for line in transcript.set_aside)
        return {"set_aside": transcript.set_aside}, above + "\n".join(
            f"{at:>4} {t.speaker} ({t.role}): {t.text}" for at, t in enumerate(transcript.turns)
        )

    return _each(options, listed)


def _risk(options: argparse.Namespace) -> int:
    models = Models()

    def scanned(transcript: Transcript) -> Result:
        found = drafting.scan(transcript, models)[1].statements
        return {"risk": found}, "\n".join(
            f"{s.turn:>4} {risk_text(RiskEntry(s))}" for s in found
        ) or NO_RISK_FOUND

    return _each(options, scanned)


def _note(options: argparse.Namespace) -> int:
    template, models = templates.named(options.template, templates.built_in()), Models(options.model)
    own = read_abbreviations(read_text(options.abbreviations)) if options.abbreviations else {}
    style = Style(options.length, options.term, own, options.abbreviate)
    return _each(
        options,
        lambda t: note_result(note_from(drafting.draft(t, models.load(), style), template, options.model)),
    )


def _each(options: argparse.Namespace, work: Callable[[Transcript], Result]) -> int:
    """A file that cannot be read does not stop the rest."""
    failed = False
    for path in options.files:
        try:
            transcript = load_file(path)
        except (Refusal, OSError) as error:
            complain(f"{path.name}: {error}" if isinstance(error, Refusal) else explain(error))
            failed = True
            continue
        fields, text = work(transcript)
        heading = f"== {path}\n" * (len(options.files) > 1)
        show(options, {"file": str(path), "turns": transcript.turns, **fields}, heading + text)
    return int(failed)
