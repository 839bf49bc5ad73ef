"""From material to a draft, on the real models."""

from PySide6.QtCore import Qt

from desktop_app.records import appointments, clients
from desktop_app.workflows import drafts
from tests.fiction import SESSION


def test_a_new_client_and_a_pasted_transcript_become_a_signed_note(user, start, tmp_path):
    user.click("Add client")
    user.fill("Name", "Bo <b>Invented</b>")
    user.fill("Birth date", "3/4/1990")
    user.click("Save")
    user.sees("either way round")
    user.fill("Birth date", "3 April 1990")
    user.submit("Save")
    user.click("New note")
    user.sees("Without consent")
    assert not user.named("Draft the note")
    user.click("Record consent")
    user.click("They, or their guardian, consent to AI drafting")
    user.submit("Save")
    user.fill("Transcript, notes or shorthand", SESSION)
    user.click("Draft the note")
    user.wait_for_drafts()

    user.focus(user.sentence("sertraline"))
    assert 5 in user.page.source.turns.lit
    user.click("Sign")
    user.sees("risk statement to review")
    user.settle()
    written = user.sentences
    user.click("Sign")
    user.sees("By signing")
    user.submit("Sign")
    user.window.close()

    again = start(tmp_path / "vault")
    again.unlock()
    again.open_chart("Bo <b>")
    again.sees("Open risk: Suicide")
    again.pick("Notes", "Signed")
    again.sees("Reviewed and signed by A Clinician, PhD")
    assert sorted(again.sentences) == sorted(written)


def test_dropped_files_queue_and_a_cancelled_one_can_be_drafted_later(user, opened, tmp_path):
    (tmp_path / "a.txt").write_text(SESSION)
    (tmp_path / "b.txt").write_text("cl c/o low mood, denies SI, hw 3/5 walks")
    (tmp_path / "bad.txt").write_bytes(b"")
    user.new_note()
    user.drop(tmp_path / "a.txt", tmp_path / "bad.txt")
    user.sees("bad.txt: The file is empty.")
    user.drop(tmp_path / "a.txt", tmp_path / "b.txt")
    assert len(user.find("Drafts in the queue").rows) == 2
    user.click("Cancel drafting")
    user.wait_for_drafts()
    assert user.sentences == []
    user.click("Draft with AI")
    user.wait_for_drafts()
    assert user.sentences
    user.window.close()
    jotted = drafts.record(opened, 3).note
    assert [(e.statement.kind, e.statement.status) for e in jotted.risk] == [("suicide", "denied")]
    assert any("low mood" in sentence.text for sentence in jotted.sentences)


def test_one_click_swaps_roles_and_drafting_again_keeps_the_clinicians_work(user):
    user.draft(SESSION)
    user.focus(user.sentence("sertraline"))
    user.qtbot.keyClicks(user.sentence("sertraline"), " Checked.")
    user.focus(user.sentence("walk"))
    user.press(Qt.Key.Key_Delete, Qt.KeyboardModifier.AltModifier)
    user.click("Confirm")
    kept = sorted(user.sentences)
    user.click("Client: therapist")
    assert user.find("Therapist: client").isChecked()
    user.click("Client: client")
    user.wait_for_drafts()
    assert sorted(user.sentences) == kept
    assert user.page.target.note.risk[0].review == "confirmed"

    user.page.source.turns.select(1)
    user.click("Add turn to note")
    user.wait_for_drafts()
    assert user.page.target.note.sentences[-1].evidence[-1] == 1


def test_revoking_consent_stops_a_draft(user, opened):
    user.new_note(SESSION * 150)
    user.find("Cancel drafting")
    user.click("Back to the chart")
    user.sees("Consent to AI drafting given")
    user.click("Details and consent")
    user.click("They, or their guardian, consent to AI drafting")
    user.submit("Save")
    user.sees("Consent to AI drafting revoked")
    assert not user.window.practice.queue.tasks
    assert not clients.client(opened, 1).allows_ai
    assert drafts.record(opened, 2).note.sentences == ()


def test_without_models_the_records_open_and_the_material_is_kept(user, opened, tmp_path, monkeypatch):
    monkeypatch.setenv("STILLROOM_MODELS", str(tmp_path / "none"))
    user.new_note(SESSION)
    user.sees("not installed: run 'stillroom models fetch'")
    user.sees("has not been read for risk")
    assert len(appointments.transcript(opened, 2).turns) == 13
    user.open_note()
    assert user.sentence("wakes at 4")
