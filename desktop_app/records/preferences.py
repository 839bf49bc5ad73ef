"""The owner's settings and templates. They live in the vault because they can name people."""

from typing import Literal

import msgspec

from desktop_app.records.vault import Vault

Appearance = Literal["system", "light", "dark"]


class Settings(msgspec.Struct, frozen=True):
    clinician: str = ""  # name and credentials, as they stand under a note
    template: str = "SOAP"
    writer: str = "writer"
    length: Literal["brief", "detailed"] = "detailed"
    term: Literal["client", "patient"] = "client"
    abbreviations: str = ""  # as typed
    abbreviate: Literal["read", "write"] = "read"
    crisis_line: str = ""
    appearance: Appearance = "system"


def settings(vault: Vault) -> Settings:
    rows = vault.run("SELECT name, body FROM settings")
    return msgspec.convert(dict(rows), Settings)


def change_settings(vault: Vault, /, **changes: str) -> None:
    with vault.transaction():
        for name, body in changes.items():
            vault.run("INSERT OR REPLACE INTO settings VALUES (?, ?)", name, body)


def templates(vault: Vault) -> list[str]:
    return [body for (body,) in vault.run("SELECT body FROM templates ORDER BY name")]


def save_template(vault: Vault, name: str, body: str) -> None:
    vault.run("INSERT OR REPLACE INTO templates VALUES (?, ?)", name.casefold(), body)


def delete_template(vault: Vault, name: str) -> None:
    vault.run("DELETE FROM templates WHERE name = ?", name.casefold())
