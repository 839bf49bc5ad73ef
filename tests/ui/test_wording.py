"""What the draft left out, the clinician's style, and the check on their own sentences."""

from desktop_app.ui.left_out_row import LeftOutRow
from desktop_app.workflows import drafts
from resources import RESOURCES
from tests.fiction import SESSION


def test_one_click_adds_what_a_brief_draft_left_out(user, opened):
    user.draft((RESOURCES / "samples" / "worry.txt").read_text("utf-8"))
    detailed = len(" ".join(user.sentences).split())
    user.menu("Brief note")
    user.wait_for_drafts()
    assert len(" ".join(user.sentences).split()) <= 185 < detailed
    row = user.until(lambda: user.visible(LeftOutRow))[0]
    wanted = row.sentence
    user.focus(row)
    assert tuple(user.page.source.turns.lit) == wanted.evidence
    user.click("Add to the note")
    assert user.sentence(wanted.text)
    assert wanted not in [row.sentence for row in user.visible(LeftOutRow)]
    user.window.close()
    assert wanted.id in [sentence.id for sentence in drafts.record(opened, 2).note.sentences]


def test_settings_shape_the_draft(user):
    user.menu("Settings")
    user.choose("Word for the person", "Patient")
    user.fill("Your abbreviations, one a line", "EMW")
    user.click("Save")
    user.sees("Line 1 of the abbreviations")
    user.fill("Your abbreviations, one a line", "EMW = early morning waking")
    user.submit("Save")
    user.draft("cl c/o EMW most days")
    [sentence] = user.sentences
    assert "early morning waking" in sentence
    assert sentence.startswith("Patient")


def test_a_sentence_that_the_transcript_contradicts_is_marked(user):
    user.draft(SESSION)
    line = user.sentence("sertraline")
    user.focus(line)
    line.setPlainText("She takes sertraline 150 mg every morning.")
    user.click("Show where")
    assert 5 in user.page.source.turns.lit
    user.click("Mine is right")
    assert "say otherwise" not in user.text
