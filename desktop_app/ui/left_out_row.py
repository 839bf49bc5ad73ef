"""A sentence that the draft had no room for."""

from msgspec.structs import replace
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QFrame

from desktop_app.notes.note import Sentence
from desktop_app.ui.open_note import OpenNote
from desktop_app.ui.widgets import Label, button, row, set_look


class LeftOutRow(QFrame):
    selected = Signal(tuple)

    def __init__(self, target: OpenNote, sentence: Sentence) -> None:
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName("Left out")
        self.setAccessibleDescription(sentence.text)
        self.sentence = sentence
        add = button(
            "Add",
            lambda: target.put(replace(sentence, chosen=True, approved=True)),
            "small",
            "Add to the note",
        )
        layout = row(Label(sentence.text, "quiet"), add, gap=4)
        layout.setContentsMargins(9, 2, 2, 2)
        self.setLayout(layout)

    def focusInEvent(self, event: QFocusEvent) -> None:
        set_look(self, "current")
        self.selected.emit(self.sentence.evidence)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        set_look(self, "sentence")
