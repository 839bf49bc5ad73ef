"""An appointment's material, its note and the addenda. A note's body is opaque here."""

from dataclasses import dataclass
from datetime import date, datetime
from typing import Literal

import msgspec

from desktop_app.errors import Refusal
from desktop_app.records import search
from desktop_app.records.vault import Vault, now
from desktop_app.transcripts.transcript import Transcript

NoteStatus = Literal["draft", "signed", "filed"]


@dataclass(frozen=True)
class Appointment:
    id: int
    client_id: int
    held_on: date
    status: NoteStatus


@dataclass(frozen=True)
class Addendum:
    text: str
    author: str
    written_at: datetime


def add(vault: Vault, client_id: int, held_on: date, transcript: Transcript) -> int:
    with vault.transaction():
        sql = "INSERT INTO appointments VALUES (NULL, ?, ?) RETURNING id"
        [(appointment_id,)] = vault.run(sql, client_id, held_on.isoformat())
        save_transcript(vault, appointment_id, transcript)
    return int(appointment_id)


def waiting_material(vault: Vault, client_id: int) -> str:
    return "".join(
        text for (text,) in vault.run("SELECT text FROM waiting_material WHERE client_id = ?", client_id)
    )


def keep_material(vault: Vault, client_id: int, text: str) -> None:
    vault.run("INSERT OR REPLACE INTO waiting_material VALUES (?, ?)", client_id, text)


def of_client(vault: Vault, client_id: int) -> list[Appointment]:
    return _where(vault, "client_id", client_id)


def appointment(vault: Vault, appointment_id: int) -> Appointment:
    if not (found := _where(vault, "id", appointment_id)):
        raise Refusal("That note has been deleted.")
    return found[0]


def _where(vault: Vault, column: Literal["id", "client_id"], value: int) -> list[Appointment]:
    rows = vault.run(
        f"""SELECT id, client_id, held_on, status FROM appointments JOIN notes ON appointment_id = id
        WHERE {column} = ? ORDER BY held_on DESC, id DESC""",
        value,
    )
    return [Appointment(own, client, date.fromisoformat(day), status) for own, client, day, status in rows]


def set_date(vault: Vault, appointment_id: int, held_on: date) -> None:
    vault.run("UPDATE appointments SET held_on = ? WHERE id = ?", held_on.isoformat(), appointment_id)


def transcript(vault: Vault, appointment_id: int) -> Transcript:
    [(body,)] = vault.run("SELECT body FROM transcripts WHERE appointment_id = ?", appointment_id)
    return msgspec.json.decode(body, type=Transcript)


def save_transcript(vault: Vault, appointment_id: int, changed: Transcript) -> None:
    with vault.transaction():
        sql = "INSERT INTO transcripts VALUES (?1, ?2) ON CONFLICT DO UPDATE SET body = ?2"
        vault.run(sql, appointment_id, msgspec.json.encode(changed).decode())
        search.index(vault, appointment_id, "transcript", "\n".join(turn.text for turn in changed.turns))


def note(vault: Vault, appointment_id: int) -> tuple[str, str | None]:
    """Its body, and the document that was signed or filed."""
    [(body, document)] = vault.run(
        "SELECT body, document FROM notes WHERE appointment_id = ?", appointment_id
    )
    return body, document


def draft_notes(vault: Vault) -> list[tuple[int, int, str]]:
    """Every unsigned note's client, appointment and body."""
    return vault.run(
        "SELECT client_id, id, body FROM notes JOIN appointments ON id = appointment_id "
        "WHERE status = 'draft'"
    )


def save_note(vault: Vault, appointment_id: int, body: str, text: str) -> None:
    with vault.transaction():
        sql = "INSERT INTO notes (appointment_id, body) VALUES (?1, ?2) ON CONFLICT DO UPDATE SET body = ?2"
        vault.run(sql, appointment_id, body)
        search.index(vault, appointment_id, "note", text)


def close_note(vault: Vault, appointment_id: int, status: NoteStatus, document: str) -> None:
    vault.run(
        "UPDATE notes SET status = ?, document = ? WHERE appointment_id = ?", status, document, appointment_id
    )


def delete_draft(vault: Vault, appointment_id: int) -> None:
    with vault.transaction():
        vault.run("DELETE FROM notes WHERE appointment_id = ?", appointment_id)
        vault.run("DELETE FROM appointments WHERE id = ?", appointment_id)
        search.forget(vault, appointment_id)


def addenda(vault: Vault, appointment_id: int) -> list[Addendum]:
    sql = "SELECT text, author, written_at FROM addenda WHERE appointment_id = ? ORDER BY id"
    return [Addendum(text, by, datetime.fromisoformat(at)) for text, by, at in vault.run(sql, appointment_id)]


def add_addendum(vault: Vault, appointment_id: int, text: str, author: str) -> None:
    with vault.transaction():
        vault.run("INSERT INTO addenda VALUES (NULL, ?, ?, ?, ?)", appointment_id, text, author, now())
        search.index(
            vault, appointment_id, "addendum", "\n".join(a.text for a in addenda(vault, appointment_id))
        )
