from datetime import date

import pytest
from msgspec.structs import replace

from desktop_app.errors import Refusal
from desktop_app.notes.note import Note
from desktop_app.records import appointments, risk
from desktop_app.workflows import charts, drafts, signing
from tests.fiction import add_draft


def settled(note, review="confirmed"):
    return note.with_sentence(replace(note.sentences[1], approved=True)).with_risk(
        replace(note.risk[0], review=review)
    )


@pytest.mark.parametrize("status", ["present", "past", "other_person"])
@pytest.mark.parametrize("closing", ["signed", "filed"])
def test_every_statement_but_a_denial_must_be_reviewed(opened, status, closing):
    stored = add_draft(opened)
    entry = stored.note.risk[0]
    note = settled(stored.note).with_risk(replace(entry, statement=replace(entry.statement, status=status)))
    with pytest.raises(Refusal, match="1 risk statement to review"):
        signing.close(opened, stored.appointment.id, note, closing, "A Clinician")
    note = note.with_risk(replace(entry, statement=replace(entry.statement, status="denied")))
    assert (
        signing.close(opened, stored.appointment.id, note, closing, "A Clinician").appointment.status
        == closing
    )


def test_an_unapproved_quotation_cannot_leave_the_app(opened):
    stored = add_draft(opened)
    with pytest.raises(Refusal, match="1 quotation to approve"):
        signing.text_to_copy(stored, "Subjective")
    with pytest.raises(Refusal, match="Sign the note"):
        signing.document_of(stored)


def test_a_signed_note_takes_only_addenda(opened):
    stored = add_draft(opened)
    own = stored.appointment.id
    with pytest.raises(Refusal, match="edit the draft"):
        signing.add_addendum(opened, own, "Too early.", "A Clinician")
    signed = signing.close(opened, own, settled(stored.note), "signed", "A Clinician")
    for change in (
        lambda: drafts.save(opened, own, stored.note),
        lambda: appointments.set_date(opened, own, date(2020, 1, 1)),
        lambda: appointments.save_transcript(opened, own, stored.transcript.with_role("Client", "therapist")),
        lambda: appointments.delete_draft(opened, own),
    ):
        with pytest.raises(Refusal, match="signed or filed note"):
            change()
    amended = signing.add_addendum(opened, own, "Dose is 100 mg.", "B Clinician")
    assert (amended.note, amended.document) == (signed.note, signed.document)
    text = signing.text_to_copy(amended)
    assert text.index("Reviewed and signed by A Clinician") < text.index("Addendum by B Clinician")


def test_the_record_holds_no_prompts_dismissed_statements_or_follow_up(opened):
    stored = add_draft(opened)
    signed = signing.close(opened, stored.appointment.id, settled(stored.note, "dismissed"), "signed", "A")
    assert [title for title, _ in signed.document.sections] == ["Subjective", "Plan"]
    assert signing.AI_MARK in signed.document.attestation


def test_a_note_written_by_hand_is_not_marked_as_ai(opened):
    stored = add_draft(opened)
    by_hand = Note(stored.note.template, (stored.note.sentences[0].edited("Sleep is poor."),))
    assert "AI" not in signing.text_to_copy(
        signing.close(opened, stored.appointment.id, by_hand, "signed", "A")
    )


def test_a_confirmed_risk_stays_on_the_chart_until_it_is_resolved(opened):
    stored = add_draft(opened)
    own, client_id = stored.appointment.id, stored.client.id
    for review, flagged in (("confirmed", {client_id}), ("dismissed", set()), ("confirmed", {client_id})):
        drafts.save(opened, own, settled(stored.note, review))
        assert risk.flagged_clients(opened) == flagged
    appointments.delete_draft(opened, own)
    [flag] = risk.flags(opened, client_id)
    charts.resolve_flag(opened, flag.id, "Reviewed with the GP.")
    assert risk.flagged_clients(opened) == set()
