from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QMenu

from desktop_app.notes.layout import lay_out
from desktop_app.ui.spelling import misspelt
from desktop_app.workflows import drafts

CONTROL = Qt.KeyboardModifier.ControlModifier


def stored(opened):
    return {part.section.title: part.paragraphs for part in lay_out(drafts.record(opened, 1).note)}


def test_typing_is_saved_at_once_and_can_be_undone(user, opened):
    user.open_note()
    line = user.sentence("wakes")
    user.focus(line)
    assert user.page.source.turns.lit == (2, 3)
    user.qtbot.keyClicks(line, " Naps too.")
    user.until(lambda: "nights. Naps too." in stored(opened)["Subjective"][0])
    user.press(Qt.Key.Key_Z, CONTROL)
    assert line.toPlainText() == "Client wakes at 4 most nights."
    user.press(Qt.Key.Key_Delete, Qt.KeyboardModifier.AltModifier)
    user.until(lambda: "wakes" not in stored(opened)["Subjective"][0])
    user.press(Qt.Key.Key_Z, CONTROL)
    user.until(lambda: "wakes" in stored(opened)["Subjective"][0])


def test_a_misspelling_is_marked_and_corrected_from_the_menu(user):
    user.open_note()
    line = user.sentence("wakes")
    user.focus(line)
    user.qtbot.keyClicks(line, " Takes quetiapine with Oluwaseun, feels anxius")
    assert [word for _, _, word in user.until(lambda: list(misspelt(line.toPlainText())))] == ["anxius"]
    line.contextMenuEvent(QContextMenuEvent(QContextMenuEvent.Reason.Keyboard, QPoint(), QPoint()))
    menu = line.findChild(QMenu)
    menu.actions()[0].trigger()
    menu.close()
    assert user.page.target.note.sentences[0].text.endswith("feels anxious")


def test_switching_to_a_template_of_ones_own_and_back_loses_no_edit(user, opened):
    user.open_note()
    user.sees("Nothing is written here yet")
    user.click("Write in Assessment")
    user.qtbot.keyClicks(user.until(QApplication.focusWidget), "Slow progress.")
    before = sorted(user.sentences)
    user.menu("Templates")
    user.fill("Template name", "Brief & plain")
    user.fill("Section titles, one a line", "What happened\nrisk")
    user.click("Save")
    user.sees("same title")
    user.fill("Section titles, one a line", "What happened\nNext")
    assert user.find("Plan and new homework").currentText() == "Next"
    user.choose("Assessment and progress", "What happened")
    user.submit("Save")
    for name in ("DAP", "BIRP", "GIRP", "Intake", "Brief & plain"):
        user.choose("Template", name)
        assert sorted(user.sentences) == before
    user.until(lambda: stored(opened).get("Next") == ["Client agreed to walk every morning."])
    user.choose("Template", "SOAP")
    user.until(lambda: stored(opened).get("Assessment") == ["Slow progress."])


def test_material_that_was_only_typed_survives_a_restart(user, start, tmp_path):
    user.open_chart()
    user.click("New note")
    user.sees("New note for")
    user.qtbot.keyClicks(user.find("Transcript, notes or shorthand"), "cl slept badly")
    user.window.close()
    again = start(tmp_path / "vault")
    again.unlock()
    again.open_chart()
    again.click("New note")
    again.sees("cl slept badly")
    again.click("Write by hand")
    again.find("Source text")
    again.page.source.turns.select(0)
    again.click("Add turn to note")
    assert again.until(lambda: again.sentences) == ["cl slept badly"]
    assert again.page.target.note.drafted_by is None


def test_an_edit_that_cannot_be_saved_is_reported_and_holds_the_window_open(user, opened):
    user.open_note()
    desk = user.window.practice.desk
    desk.finish(lambda vault: vault.run("PRAGMA max_page_count = 1"))
    user.sentence("wakes").insertPlainText(" much" * 3000)
    user.sees("not saved yet")
    assert not user.window.close()
    user.sees("Changes are not saved")
    user.click("Cancel")
    desk.finish(lambda vault: vault.run("PRAGMA max_page_count = 100000"))
    assert user.window.close()
    assert "much much" in stored(opened)["Subjective"][0]


def test_a_draft_can_be_deleted(user):
    user.open_note()
    user.menu("Delete this draft")
    user.submit("Delete")
    user.sees("No notes yet.")


def test_every_control_has_a_name_and_is_reached_by_tab_and_no_label_renders_markup(user):
    def check():
        stops = [
            w for w in user.visible() if w.focusPolicy() & Qt.FocusPolicy.TabFocus and not w.focusProxy()
        ]
        assert all(w.accessibleName() or (isinstance(w, QAbstractButton) and w.text()) for w in stops)
        assert all(label.textFormat() == Qt.TextFormat.PlainText for label in user.visible(QLabel))
        return stops

    user.open_chart()
    for action, field in (("Add client", "Name"), ("Settings", "Region"), ("Templates", "Start from")):
        user.menu(action)
        user.find(field)
        check()
        user.click("Cancel")
    check()
    user.open_note()
    user.focus(user.find("Source text"))
    reached = set()
    for _ in range(120):
        user.press(Qt.Key.Key_Tab)
        reached.add(QApplication.focusWidget())
    alternatives = [w for w in check() if isinstance(w, QAbstractButton) and w.autoExclusive()]
    assert set(check()) - set(alternatives) <= reached
