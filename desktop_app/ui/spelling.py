"""Underlines misspelt words. The dictionary ships with the app and knows clinical words."""

import re
import threading
from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtGui import QAction, QSyntaxHighlighter, QTextCharFormat, QTextCursor, QTextDocument
from PySide6.QtWidgets import QMenu

from desktop_app.transcripts.english import dictionary
from desktop_app.ui.theme import colour

# Digits, slashes and inner capitals mark shorthand, not prose.
_WORD = re.compile(r"(?<![\w/'’])[A-Za-z][a-z]{2,30}(?![\w/'’])")
_loaded = threading.Event()


def load_dictionary() -> None:
    dictionary()
    _loaded.set()


def misspelt(text: str) -> Iterator[tuple[int, int, str]]:
    """Start and length in Qt's UTF-16 units, and the word. A capital in mid-sentence is taken for a name."""
    # A character outside the basic plane takes two units.
    text = re.sub(r"[\U00010000-\U0010ffff]", "  ", text)
    for word in _WORD.finditer(text) if _loaded.is_set() else ():
        is_name = word[0].istitle() and word.start() > 1 and text[word.start() - 2] not in ".?!"
        if not is_name and word[0] not in dictionary():
            yield word.start(), len(word[0]), word[0]


class Spelling(QSyntaxHighlighter):
    def __init__(self, document: QTextDocument) -> None:
        super().__init__(document)
        self._when_loaded()

    def _when_loaded(self) -> None:
        if _loaded.is_set():
            self.rehighlight()
        else:
            QTimer.singleShot(300, self, self._when_loaded)

    def highlightBlock(self, text: str) -> None:
        if self.document().characterCount() > 20_000:
            return  # a pasted transcript is not the clinician's spelling
        wavy = QTextCharFormat()
        wavy.setUnderlineStyle(QTextCharFormat.UnderlineStyle.WaveUnderline)
        wavy.setUnderlineColor(colour("danger"))
        for start, length, _ in misspelt(text):
            self.setFormat(start, length, wavy)


def add_corrections(menu: QMenu, cursor: QTextCursor) -> None:
    block, first = cursor.block(), menu.actions()[0]
    for start, length, word in misspelt(block.text()):
        if start <= cursor.positionInBlock() <= start + length:
            cursor.setPosition(block.position() + start)
            cursor.setPosition(block.position() + start + length, QTextCursor.MoveMode.KeepAnchor)
            likeliest = sorted(dictionary().candidates(word) or (), key=lambda each: -dictionary()[each])[:5]
            for each in likeliest:
                correction = each.capitalize() if word.istitle() else each
                action = QAction(correction, menu)
                action.triggered.connect(partial(_correct, cursor, correction))
                menu.insertAction(first, action)
            menu.insertSeparator(first)
            return


def _correct(cursor: QTextCursor, correction: str, _checked: bool = False) -> None:
    cursor.insertText(correction)
