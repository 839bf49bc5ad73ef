"""From material to a saved draft."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date

import msgspec

from desktop_app.notes.drafting import RiskScan, WholeDraft
from desktop_app.notes.export import Document
from desktop_app.notes.layout import as_text, lay_out, quoted_risk
from desktop_app.notes.note import Note, Sentence
from desktop_app.notes.prose import composed
from desktop_app.notes.style import Style, read_abbreviations
from desktop_app.notes.templates import Template
from desktop_app.records import appointments, clients, preferences, risk
from desktop_app.records.appointments import Addendum, Appointment
from desktop_app.records.clients import Client
from desktop_app.records.vault import Vault
from desktop_app.transcripts.transcript import Transcript
from desktop_app.workflows import charts
from desktop_app.workflows.worker import Event, Job, Wanted, Worker


@dataclass(frozen=True)
class Record:
    appointment: Appointment
    client: Client
    transcript: Transcript
    note: Note
    document: Document | None  # once signed or filed
    addenda: list[Addendum]


def start(vault: Vault, client_id: int, held_on: date, transcript: Transcript, note: Note) -> Record:
    with vault.transaction():
        appointment_id = appointments.add(vault, client_id, held_on, transcript)
        save(vault, appointment_id, note)
    return record(vault, appointment_id)


def start_from_text(
    vault: Vault, client_id: int, held_on: date, transcript: Transcript, note: Note
) -> Record:
    """The typed material is cleared only once it is safe in a note."""
    with vault.transaction():
        appointments.keep_material(vault, client_id, "")
        return start(vault, client_id, held_on, transcript, note)


def record(vault: Vault, appointment_id: int) -> Record:
    appointment = appointments.appointment(vault, appointment_id)
    body, document = appointments.note(vault, appointment_id)
    return Record(
        appointment,
        clients.client(vault, appointment.client_id),
        appointments.transcript(vault, appointment_id),
        msgspec.json.decode(body, type=Note),
        msgspec.json.decode(document, type=Document) if document else None,
        appointments.addenda(vault, appointment_id),
    )


def save(vault: Vault, appointment_id: int, note: Note, transcript: Transcript | None = None) -> None:
    """Also keeps the chart's risk flags in step with what the clinician has confirmed."""
    current = [(entry.statement.kind, quoted_risk(entry)) for entry in note.risk if entry.is_current]
    with vault.transaction():
        appointments.save_note(
            vault, appointment_id, msgspec.json.encode(note).decode(), as_text(lay_out(note))
        )
        risk.set_flags(vault, appointment_id, list(current))
        if transcript:
            appointments.save_transcript(vault, appointment_id, transcript)


def style_of(settings: preferences.Settings) -> Style:
    abbreviations = read_abbreviations(settings.abbreviations)
    return Style(settings.length, settings.term, abbreviations, settings.abbreviate == "write")


def job_for(vault: Vault, appointment_id: int, wanted: Wanted = None) -> Job:
    """The only way from a stored transcript to a model."""
    client_id = appointments.appointment(vault, appointment_id).client_id
    charts.require_consent(clients.client(vault, client_id))
    settings = preferences.settings(vault)
    return Job(settings.writer, appointments.transcript(vault, appointment_id), style_of(settings), wanted)


def with_event(note: Note, event: Event, writer: str) -> Note:
    if isinstance(event, RiskScan):
        return note.without_draft().with_scan(event.statements, writer)
    if isinstance(event, WholeDraft):
        note = note.without_draft()
        kept, left_out = (tuple(filter(note.lacks, each)) for each in (event.sentences, event.left_out))
        return msgspec.structs.replace(note, sentences=(*note.sentences, *composed(kept)), left_out=left_out)
    return note.with_drafted(event) if isinstance(event, Sentence) else note


def note_from(events: Iterable[Event], template: Template, writer: str) -> Note:
    note = Note(template)
    for event in events:
        note = with_event(note, event, writer)
    return msgspec.structs.replace(note, unfinished=False)


def add_for_name(
    vault: Vault,
    name: str,
    consents: bool,
    held_on: date,
    transcript: Transcript,
    template: Template,
    writer: str,
) -> Record:
    """Drafts, then stores client, consent, transcript and note together or not at all."""
    charts.client_named(vault, name, consents)
    worker = Worker()
    try:
        note = note_from(
            worker.run(Job(writer, transcript, style_of(preferences.settings(vault)))), template, writer
        )
    finally:
        worker.close()
    with vault.transaction():
        # Asked again: consent may have been revoked in the window meanwhile.
        client_id = charts.save_client(vault, charts.client_named(vault, name, consents))
        return start(vault, client_id, held_on, transcript, note)
