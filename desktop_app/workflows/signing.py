"""Closing a note, and every way in which its words leave the app."""

from datetime import date, datetime
from typing import Literal

import msgspec
from msgspec.structs import replace

from desktop_app.errors import Refusal
from desktop_app.notes.export import Document
from desktop_app.notes.layout import lay_out
from desktop_app.notes.note import Note
from desktop_app.records import appointments, preferences
from desktop_app.records.clients import Client
from desktop_app.records.vault import Vault, now
from desktop_app.workflows import drafts
from desktop_app.workflows.drafts import Record

AI_MARK = "Drafted with AI (Stillroom)."


def day(when: date) -> str:
    """The month is a word, so that it reads the same in every country."""
    return f"{when.day} {when:%B %Y}"


def moment(when: datetime) -> str:
    return f"{day(when)} at {when:%H:%M} (UTC{when:%z})"


def identify(client: Client) -> str:
    return "; ".join(m.name + (f", born {day(m.born)}" if m.born else "") for m in client.members)


def close(
    vault: Vault, appointment_id: int, note: Note, status: Literal["signed", "filed"], by: str
) -> Record:
    """`note` is what the clinician has in front of them. From here on it takes only addenda."""
    by = _signature(by)
    require_settled(note)
    with vault.transaction():
        drafts.save(vault, appointment_id, note)
        record = drafts.record(vault, appointment_id)
        act = "signed" if status == "signed" else "filed in the health record"
        reviewed = f"Reviewed and {act} by {by} on {moment(datetime.fromisoformat(now()))}."
        document = Document(
            identify(record.client),
            f"{note.template.name} note, {day(record.appointment.held_on)}",
            _sections(note),
            [AI_MARK, reviewed] if note.drafted_by else [reviewed],
        )
        appointments.close_note(vault, appointment_id, status, msgspec.json.encode(document).decode())
        preferences.change_settings(vault, clinician=by)
    return drafts.record(vault, appointment_id)


def add_addendum(vault: Vault, appointment_id: int, text: str, by: str) -> Record:
    if not text.strip():
        raise Refusal("The addendum is empty.")
    appointments.add_addendum(vault, appointment_id, text.strip(), _signature(by))
    return drafts.record(vault, appointment_id)


def document_of(record: Record) -> Document:
    if record.document is None:
        raise Refusal("Sign the note or mark it filed before you export it.")
    addenda = [
        (f"Addendum by {a.author}, {moment(a.written_at)}", a.text.splitlines()) for a in record.addenda
    ]
    return replace(record.document, addenda=addenda)


def text_to_copy(record: Record, section: str | None = None) -> str:
    if record.document is None:
        require_settled(record.note)
    document = document_of(record) if record.document else None
    sections = document.sections if document else _sections(record.note)
    if section is not None:
        if not (paragraphs := dict(sections).get(section)):
            raise Refusal("That section is empty.")
        return "\n".join(paragraphs)
    closing = document.attestation if document else [AI_MARK] * bool(record.note.drafted_by)
    blocks = [[title, *paragraphs] for title, paragraphs in sections]
    blocks += [closing, *([title, *lines] for title, lines in (document.addenda if document else []))]
    return "\n\n".join("\n".join(block) for block in blocks if block)


def _sections(note: Note) -> list[tuple[str, list[str]]]:
    return [(part.section.title, part.paragraphs) for part in lay_out(note) if part.paragraphs]


def require_settled(note: Note) -> None:
    if waiting := note.outstanding():
        raise Refusal(f"The note is not ready: {', '.join(waiting)}.")


def _signature(by: str) -> str:
    if not by.strip():
        raise Refusal("Give your name and credentials.")
    return " ".join(by.split())
