"""A client's chart: who they are, their consent, their notes and their open risks."""

import re
import unicodedata
from dataclasses import dataclass, replace
from datetime import date, datetime

import msgspec
from dateutil import parser

from desktop_app.errors import Refusal
from desktop_app.notes.note import Note
from desktop_app.records import appointments, clients, risk
from desktop_app.records.appointments import Appointment
from desktop_app.records.clients import Client, Member
from desktop_app.records.risk import Flag, SafetyPlan
from desktop_app.records.vault import Vault


@dataclass(frozen=True)
class Chart:
    client: Client
    appointments: list[Appointment]
    flags: list[Flag]
    safety_plan: SafetyPlan | None
    waiting_material: str
    drafts: dict[int, Note]  # by appointment


def chart(vault: Vault, client_id: int) -> Chart:
    return Chart(
        clients.client(vault, client_id),
        appointments.of_client(vault, client_id),
        risk.flags(vault, client_id),
        risk.safety_plan(vault, client_id),
        appointments.waiting_material(vault, client_id),
        {own: _note(body) for owner, own, body in appointments.draft_notes(vault) if owner == client_id},
    )


def caseload(vault: Vault) -> list[tuple[Client, str]]:
    """Each client, with a warning where risk needs attention."""
    warnings: dict[int | None, str] = {
        owner: "Risk to review"
        for owner, _, body in appointments.draft_notes(vault)
        if any(entry.needs_review for entry in _note(body).risk)
    }
    warnings.update(dict.fromkeys(risk.flagged_clients(vault), "Open risk"))
    return [(client, warnings.get(client.id, "")) for client in clients.all_clients(vault)]


def _note(body: str) -> Note:
    return msgspec.json.decode(body, type=Note)


def save_client(vault: Vault, client: Client) -> int:
    members = tuple(replace(member, name=" ".join(member.name.split())) for member in client.members)
    if not members or not all(_name_key(member.name) for member in members):
        raise Refusal("Each person needs a name.")
    name = " ".join(client.name.split()) if len(members) > 1 else ""
    client = Client(name or " and ".join(member.name for member in members), members, client.id)
    # A second chart for one person would lack their open risks and their refusals.
    for other in clients.all_clients(vault) if client.id is None else ():
        born = {other.members[0].born, members[0].born}
        if _name_key(other.name) == _name_key(client.name) and (len(born) == 1 or None in born):
            raise Refusal("A client already has that name: if this is somebody else, give both a birth date.")
    return clients.save(vault, client)


def require_consent(client: Client) -> None:
    if any(member.consent == "revoked" for member in client.members):
        raise Refusal(
            "Consent to AI drafting was revoked: it can be recorded again only on the client's chart."
        )
    if not client.allows_ai:
        who = "this client" if len(client.members) == 1 else "every member of this couple or family"
        raise Refusal(f"Consent to AI drafting has not been recorded for {who}.")


def client_named(vault: Vault, name: str, consents: bool) -> Client:
    """The one client of that name, or a new one, with consent as it would be recorded. Saves nothing."""
    if not (wanted := _name_key(name)):
        raise Refusal("Give the client's name.")
    everyone = clients.all_clients(vault)
    same = [client for client in everyone if _name_key(client.name) == wanted]
    if len(same) > 1:
        raise Refusal("Several clients have that name: add the note from the right chart in the window.")
    # Another spelling of a known name must not become a second chart with fresh consent.
    if not same and any(_may_be_same(wanted, _name_key(client.name)) for client in everyone):
        raise Refusal(
            "That name is ambiguous: give it as it stands on the chart, or add the new client in the window."
        )
    client = same[0] if same else Client(name, (Member(name),))
    if consents and len(client.members) == 1 and client.members[0].consent == "not asked":
        client = replace(client, members=(replace(client.members[0], consent="given"),))
    require_consent(client)
    return client


def read_date(text: str) -> date | None:
    """A date as people type it. None for an empty text."""
    if not text.strip():
        return None
    orders = [False] if re.match(r"\s*\d{4}", text) else [False, True]
    try:
        # A missing part shows as a difference between the two defaults.
        readings = [
            {parser.parse(text, default=default, dayfirst=order, ignoretz=True).date() for order in orders}
            for default in (datetime(1904, 1, 1), datetime(1908, 3, 3))
        ]
    except (ValueError, OverflowError):
        raise Refusal("That is not a date: write it like 4 March 1990.") from None
    if readings[0] != readings[1] or not re.search(r"\d{4}", text):
        raise Refusal("The date needs a day, a month and a four-digit year.")
    if len(readings[0]) > 1:
        raise Refusal("The day and month could be either way round: write the month as a word.")
    if not date(1900, 1, 1) <= (day := readings[0].pop()) <= date.today():
        raise Refusal("The date is in the future, or before 1900.")
    return day


def resolve_flag(vault: Vault, flag_id: int, resolution: str) -> None:
    if not resolution.strip():
        raise Refusal("Say how the risk was resolved.")
    risk.resolve(vault, flag_id, resolution.strip())


def _name_key(name: str) -> list[str]:
    return re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", name).casefold())


def _may_be_same(typed: list[str], known: list[str]) -> bool:
    """A part of the name, its initials, another order, or other accents."""

    def bare(parts: list[str]) -> set[str]:
        return {
            "".join(c for c in unicodedata.normalize("NFKD", p) if not unicodedata.combining(c))
            for p in parts
        }

    def within(short: set[str], full: set[str]) -> bool:
        return bool(short & full) and all(
            len(p) == 1 and p.isalpha() and any(f[0] == p for f in full - short) for p in short - full
        )

    return (
        within(bare(typed), bare(known))
        or within(bare(known), bare(typed))
        or "".join(typed) == "".join(known)
    )
