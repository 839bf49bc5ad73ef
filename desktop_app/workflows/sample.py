"""A practice of fictional clients, held in memory."""

from datetime import date, timedelta

from desktop_app.notes.note import Note
from desktop_app.notes.templates import built_in
from desktop_app.records import preferences, vault
from desktop_app.records.clients import Client, Member
from desktop_app.records.vault import Vault
from desktop_app.transcripts.load import load_text
from desktop_app.workflows import charts, drafts
from resources import RESOURCES

# Fiction, like the samples that they name.
_CLIENTS = {
    "worry": Member("Maya Example", date(1993, 4, 12), consent="given"),
    "low-mood": Member("Owen Example", date(1968, 11, 2), consent="given"),
    "shorthand": Member("Robin Example", date(1985, 7, 23), consent="given"),
}
FIRST_APPOINTMENT = 1


def open_sample() -> Vault:
    """Its notes start empty: the models draft them like any other."""
    practice = vault.in_memory()
    preferences.change_settings(practice, clinician="Sample Clinician")
    for days_ago, (name, member) in enumerate(_CLIENTS.items()):
        _, text = (RESOURCES / "samples" / f"{name}.txt").read_text("utf-8").split("\n", 1)
        client_id = charts.save_client(practice, Client("", (member,)))
        drafts.start(
            practice, client_id, date.today() - timedelta(days_ago), load_text(text), Note(built_in()[0])
        )
    return practice
