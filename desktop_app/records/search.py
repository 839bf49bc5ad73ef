"""Full-text search, inside the vault."""

import re
from dataclasses import dataclass
from datetime import date
from typing import Literal, get_args

from desktop_app.errors import Refusal
from desktop_app.records.vault import Vault

Source = Literal["transcript", "note", "addendum"]
_SOURCES: tuple[Source, ...] = get_args(Source)
# A row's id is its appointment's id times this, plus its source.
_SLOTS = 16


@dataclass(frozen=True)
class Hit:
    client: str
    appointment: int
    date: date
    source: Source
    text: str


def index(vault: Vault, appointment_id: int, source: Source, text: str) -> None:
    row = appointment_id * _SLOTS + _SOURCES.index(source)
    vault.run("INSERT OR REPLACE INTO search (rowid, text) VALUES (?, ?)", row, text)


def forget(vault: Vault, appointment_id: int) -> None:
    first = appointment_id * _SLOTS
    vault.run("DELETE FROM search WHERE rowid >= ? AND rowid < ?", first, first + _SLOTS)


def find(vault: Vault, words: str) -> list[Hit]:
    """Texts that hold every word, newest first. No word is read as query syntax."""
    phrases = [" ".join(parts) for word in words.split() if (parts := re.findall(r"[^\W_]+", word))]
    if not phrases:
        raise Refusal("Give at least one word to search for.")
    rows = vault.run(
        """SELECT name, appointments.id, held_on, search.rowid % ?1, snippet(search, 0, '', '', '…', 24)
        FROM search JOIN appointments ON appointments.id = search.rowid / ?1
        JOIN clients ON clients.id = client_id
        WHERE search MATCH ?2 ORDER BY held_on DESC, search.rowid DESC""",
        _SLOTS,
        " ".join(f'"{phrase}"' for phrase in phrases),
    )
    return [
        Hit(name, appointment, date.fromisoformat(day), _SOURCES[source], " ".join(text.split()))
        for name, appointment, day, source, text in rows
    ]
