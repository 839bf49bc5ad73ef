"""Works the real window by what is visible, and by the names that a screen reader would give."""

from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QAction, QDropEvent
from PySide6.QtWidgets import QApplication, QCheckBox, QFileDialog, QLabel, QLineEdit, QPlainTextEdit, QWidget
from shiboken6 import isValid

from desktop_app.ui.sentence_row import SentenceRow
from tests.fiction import PASSPHRASE


class User:
    def __init__(self, qtbot, window):
        self.qtbot, self.window = qtbot, window

    def until(self, condition):
        self.qtbot.waitUntil(lambda: bool(condition()), timeout=90_000)
        return condition()

    def visible(self, kind=QWidget):
        return [
            w for w in (QApplication.activeModalWidget() or self.window).findChildren(kind) if w.isVisible()
        ]

    def named(self, name):
        names = lambda w: (w.accessibleName(), w.text() if isinstance(w, QCheckBox) else "")  # noqa: E731
        return [w for w in self.visible() if name in names(w) and w.isEnabled()]

    def find(self, name, which=0):
        return self.until(lambda: self.named(name))[which]

    def click(self, name):
        self.find(name).click()

    def submit(self, name):
        """Presses a form's button and waits for the form to go."""
        button = self.find(name)
        with self.qtbot.waitSignal(button.window().accepted, timeout=30_000):
            button.click()

    def fill(self, name, text, which=0):
        field = self.find(name, which)
        field.setText(text) if isinstance(field, QLineEdit) else field.setPlainText(text)

    def choose(self, name, text):
        choice = self.find(name)
        self.until(lambda: choice.findText(text) >= 0)
        choice.setCurrentText(text)
        choice.activated.emit(choice.currentIndex())

    def pick(self, name, text):
        rows = self.find(name)
        [row] = self.until(lambda: [row for row in rows.rows if text in row.text])
        rows.mark(row.id)
        self.qtbot.keyClick(rows, Qt.Key.Key_Return)

    def menu(self, text):
        next(
            a for a in self.window.findChildren(QAction) if a.text().replace("&", "").startswith(text)
        ).trigger()

    def press(self, key, modifier=Qt.KeyboardModifier.NoModifier):
        self.qtbot.keyClick(QApplication.focusWidget(), key, modifier)

    def focus(self, widget):
        self.window.activateWindow()
        widget.setFocus()
        self.until(widget.hasFocus)

    @property
    def text(self):
        labels = [label.text() for label in self.visible(QLabel)]
        return "\n".join(labels + [box.toPlainText() for box in self.visible(QPlainTextEdit)])

    def sees(self, text):
        return self.until(lambda: text in self.text)

    @property
    def page(self):
        return self.window.practice.page

    @property
    def sentences(self):
        return [row.line.toPlainText() for row in self.visible(SentenceRow)]

    def sentence(self, text):
        return self.until(
            lambda: [r.line for r in self.visible(SentenceRow) if text in r.line.toPlainText()]
        )[0]

    def unlock(self, passphrase=PASSPHRASE):
        self.fill("Passphrase", passphrase)
        self.click("Unlock")
        self.find("Clients")

    def open_chart(self, name="Ada"):
        self.pick("Clients", name)
        self.sees("Consent to AI drafting")

    def open_note(self, text="March"):
        self.open_chart()
        self.pick("Notes", text)
        self.find("Source text")

    def settle(self):
        for name in ("Confirm", "Keep quotation"):
            for button in self.named(name):
                button.click()

    def drop(self, *paths):
        data = QMimeData()
        data.setUrls([QUrl.fromLocalFile(path) for path in paths])
        buttons, keys = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
        self.sees("New note for")
        self.page.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, data, buttons, keys))

    def name_file(self, path):
        [dialog] = self.until(lambda: [d for d in self.window.findChildren(QFileDialog) if d.isVisible()])
        dialog.setDirectory(str(path.parent))
        dialog.findChild(QLineEdit, "fileNameEdit").setText(path.name)
        dialog.accept()
        self.until(lambda: not isValid(dialog))

    def new_note(self, text=None):
        self.open_chart()
        self.click("New note")
        self.sees("New note for")
        if text:
            self.fill("Transcript, notes or shorthand", text)
            self.click("Draft the note")

    def draft(self, text):
        self.new_note(text)
        self.wait_for_drafts()

    def wait_for_drafts(self):
        self.find("Source text")
        self.until(lambda: not self.window.practice.queue.tasks)
