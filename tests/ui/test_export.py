import os
from pathlib import Path

import docx
from pypdf import PdfReader
from PySide6.QtWidgets import QApplication


def test_a_section_is_copied_privately_and_the_note_marked_filed(user):
    user.open_note()
    user.click("Copy Plan")
    user.sees("The note is not ready")
    user.settle()
    user.click("Copy Plan")
    copied = QApplication.clipboard().mimeData()
    assert copied.text() == "Client agreed to walk every morning."
    assert copied.data("x-kde-passwordManagerHint") == b"secret"
    user.click("Copy note")
    assert "Suicide, present: “Yeah, sometimes.”" in QApplication.clipboard().text()
    QApplication.clipboard().clear()
    user.click("Mark filed")
    user.sees("Empty, and so left out: Objective, Assessment.")
    user.submit("Mark filed")
    user.sees("Reviewed and filed in the health record by A Clinician, PhD")
    assert user.sentence("wakes").isReadOnly()


def test_exports_name_the_client_on_every_page_and_leave_out_the_transcript(user, tmp_path):
    folder = tmp_path / "Ada Fiction papers"
    folder.mkdir()
    user.open_note()
    user.sentence("wakes").insertPlainText(" <b>Zoë</b> & co." + " More was said." * 900)
    user.settle()
    user.click("Sign")
    user.sees("By signing")
    user.submit("Sign")
    user.click("Add addendum")
    user.qtbot.keyClicks(user.find("Addendum"), "The dose is 100 mg.")
    user.click("Cancel")
    user.sees("What you wrote is not saved")
    user.submit("Sign addendum")
    for action, name in (("Export PDF", "note.pdf"), ("Export Word", "note 4.3")):
        user.click(action)
        user.name_file(folder / name)
        user.sees(f"Saved {name}")

    pages = [" ".join(page.extract_text().split()) for page in PdfReader(folder / "note.pdf").pages]
    word = docx.Document(folder / "note 4.3.docx")
    assert len(pages) > 1
    for header in (*pages, word.sections[0].header.paragraphs[0].text):
        assert "Ada Fiction, born 17 May 1990" in header
    for text in (" ".join(pages), " ".join(paragraph.text for paragraph in word.paragraphs)):
        for wanted in (
            "Drafted with AI",
            "signed by A Clinician, PhD",
            "<b>Zoë</b> & co.",
            "The dose is 100 mg.",
        ):
            assert wanted in text
        assert "zeppelin" not in text
        assert text.count("said.") == 900
    settings = [path for path in Path(os.environ["XDG_CONFIG_HOME"]).rglob("*") if path.is_file()]
    assert not any(b"Fiction" in path.read_bytes() for path in settings)
