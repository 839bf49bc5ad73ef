"""Clients, the people who make them up, and what each has consented to."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date
from typing import Literal

from desktop_app.records.vault import Vault, now

Consent = Literal["not asked", "given", "revoked"]
_AI_DRAFTING = "ai_drafting"


@dataclass(frozen=True)
class Member:
    name: str
    born: date | None = None
    guardian: str = ""  # decides on consent in the member's place
    consent: Consent = "not asked"
    consent_on: date | None = None
    id: int | None = None


@dataclass(frozen=True)
class Client:
    name: str
    members: tuple[Member, ...]
    id: int | None = None

    @property
    def allows_ai(self) -> bool:
        return all(member.consent == "given" for member in self.members)


def all_clients(vault: Vault, only: int | None = None) -> list[Client]:
    members: dict[tuple[int, str], list[Member]] = defaultdict(list)
    rows = vault.run(
        f"""SELECT clients.id, clients.name, members.id, members.name, born, guardian, given, recorded_at
        FROM clients JOIN members ON client_id = clients.id LEFT JOIN consents ON consents.id =
            (SELECT max(id) FROM consents WHERE member_id = members.id AND purpose = ?1)
        WHERE {"?2 IS NULL" if only is None else "clients.id = ?2"} ORDER BY members.id""",
        _AI_DRAFTING,
        only,
    )
    for client_id, client_name, member_id, name, born, guardian, given, recorded_at in rows:
        consent: Consent = "not asked" if given is None else "given" if given else "revoked"
        member = Member(name, _date(born), guardian, consent, _date(recorded_at), member_id)
        members[client_id, client_name].append(member)
    found = [Client(name, tuple(own), client_id) for (client_id, name), own in members.items()]
    return sorted(found, key=lambda each: each.name.casefold())


def client(vault: Vault, client_id: int) -> Client:
    return all_clients(vault, client_id)[0]


def save(vault: Vault, changed: Client) -> int:
    """Adds or updates. Members are never removed, and a change of consent is added to its history."""
    with vault.transaction():
        before = {m.id: m.consent for m in client(vault, changed.id).members} if changed.id else {}
        [(client_id,)] = vault.run(
            "INSERT INTO clients VALUES (?1, ?2) ON CONFLICT DO UPDATE SET name = ?2 RETURNING id",
            changed.id,
            changed.name,
        )
        for member in changed.members:
            [(member_id,)] = vault.run(
                """INSERT INTO members VALUES (?1, ?2, ?3, ?4, ?5)
                ON CONFLICT DO UPDATE SET name = ?3, born = ?4, guardian = ?5 RETURNING id""",
                *(
                    member.id,
                    client_id,
                    member.name,
                    member.born and member.born.isoformat(),
                    member.guardian,
                ),
            )
            if member.consent not in ("not asked", before.get(member_id)):
                vault.run(
                    "INSERT INTO consents VALUES (NULL, ?, ?, ?, ?, ?)",
                    *(
                        member_id,
                        _AI_DRAFTING,
                        member.consent == "given",
                        member.guardian or member.name,
                        now(),
                    ),
                )
    return int(client_id)


def _date(stored: str | None) -> date | None:
    return date.fromisoformat(stored[:10]) if stored else None
