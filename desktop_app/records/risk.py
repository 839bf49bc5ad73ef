"""Confirmed current risks on a client's chart, and the safety plan."""

from dataclasses import dataclass
from datetime import date

import msgspec

from desktop_app.records.vault import Vault, now


@dataclass(frozen=True)
class Flag:
    id: int
    kind: str
    words: str
    raised_on: date
    resolved_on: date | None
    resolution: str


class SafetyPlan(msgspec.Struct, frozen=True):
    warning_signs: str = ""
    own_coping: str = ""
    distraction: str = ""
    people: str = ""
    professionals: str = ""
    environment: str = ""


def flags(vault: Vault, client_id: int) -> list[Flag]:
    sql = "SELECT id, kind, words, raised_at, resolved_at, resolution FROM risk_flags WHERE client_id = ?"
    return [
        Flag(
            own,
            kind,
            words,
            date.fromisoformat(raised[:10]),
            resolved and date.fromisoformat(resolved[:10]),
            how,
        )
        for own, kind, words, raised, resolved, how in vault.run(sql, client_id)
    ]


def flagged_clients(vault: Vault) -> set[int]:
    return {
        client_id for (client_id,) in vault.run("SELECT client_id FROM risk_flags WHERE resolved_at IS NULL")
    }


def set_flags(vault: Vault, appointment_id: int, confirmed: list[tuple[str, str]]) -> None:
    """Makes an appointment's open flags match these kinds and words. Resolved ones stay resolved."""
    with vault.transaction():
        sql = "SELECT id, kind, words FROM risk_flags WHERE appointment_id = ? AND resolved_at IS NULL"
        for flag_id, kind, words in vault.run(sql, appointment_id):
            if (kind, words) not in confirmed:
                vault.run("DELETE FROM risk_flags WHERE id = ?", flag_id)
        for kind, words in confirmed:
            vault.run(
                """INSERT OR IGNORE INTO risk_flags (client_id, appointment_id, kind, words, raised_at)
                SELECT client_id, id, ?, ?, ? FROM appointments WHERE id = ?""",
                *(kind, words, now(), appointment_id),
            )


def resolve(vault: Vault, flag_id: int, resolution: str) -> None:
    vault.run(
        "UPDATE risk_flags SET resolved_at = ?, resolution = ? WHERE id = ?", now(), resolution, flag_id
    )


def safety_plan(vault: Vault, client_id: int) -> SafetyPlan | None:
    rows = vault.run("SELECT body FROM safety_plans WHERE client_id = ? ORDER BY id DESC LIMIT 1", client_id)
    return msgspec.json.decode(rows[0][0], type=SafetyPlan) if rows else None


def save_safety_plan(vault: Vault, client_id: int, plan: SafetyPlan) -> None:
    vault.run(
        "INSERT INTO safety_plans VALUES (NULL, ?, ?, ?)",
        client_id,
        msgspec.json.encode(plan).decode(),
        now(),
    )
