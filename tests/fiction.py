"""Fiction: every person and word here is invented."""

from datetime import date

from desktop_app.notes.note import Note, RiskEntry, Sentence
from desktop_app.notes.templates import built_in
from desktop_app.records.clients import Client, Member
from desktop_app.safety.statements import RiskStatement
from desktop_app.transcripts.load import load_text
from desktop_app.workflows import charts, drafts

PASSPHRASE = "tidy lantern on a hill"
WRITER, CHAT = "writer", "chat-tiny"
DAY = date(2026, 3, 4)

SESSION = """Therapist: Did you find the zeppelin museum?
Client: Yes, it was lovely, thanks.
Therapist: How has your sleep been?
Client: I wake at four most nights and I feel tired all day.
Therapist: Are you still taking the sertraline?
Client: Yes, I take sertraline 50 mg every morning.
Therapist: Have you had any thoughts of ending your life?
Client: Yeah, sometimes. Mostly at night.
Therapist: Thank you for telling me. Do you have a plan to kill yourself?
Client: No, no plan at all.
Therapist: This week, would you try a walk each morning?
Client: Yes, I'll walk for twenty minutes every morning.
Therapist: Our next appointment is on Tuesday at 3.
"""


def drafted_note():
    statement = RiskStatement(
        7,
        "suicide",
        "present",
        "Yeah, sometimes.",
        (6, 7),
        "Have you had any thoughts of ending your life?",
        True,
    )
    sentences = (
        Sentence("Client wakes at 4 most nights.", "symptom", (2, 3), "written"),
        Sentence("Client said: “I take sertraline 50 mg every morning.”", "medication", (5,), "quoted"),
        Sentence("Client agreed to walk every morning.", "plan", (10, 11), "written"),
    )
    return Note(built_in()[0], sentences, (RiskEntry(statement),), scanned=True, drafted_by=WRITER)


def add_client(vault, name="Ada Fiction", consent="given"):
    return charts.save_client(vault, Client("", (Member(name, date(1990, 5, 17), consent=consent),)))


def add_draft(vault, client_id=None, note=None):
    return drafts.start(
        vault, client_id or add_client(vault), DAY, load_text(SESSION), note or drafted_note()
    )
