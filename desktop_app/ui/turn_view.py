"""Shows the turns of a transcript, and lights up those that a sentence came from."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QSyntaxHighlighter, QTextBlock, QTextCharFormat, QTextCursor, QTextFormat
from PySide6.QtWidgets import QTextEdit

from desktop_app.transcripts.transcript import Transcript, Turn
from desktop_app.ui.text_boxes import PrivateText
from desktop_app.ui.theme import colour

_LINE_BREAK = "\u2028"  # a new line within a block, so that each turn is one block


class TurnView(PrivateText):
    """Block 2n is turn n; the blocks between are spacing. Qt lays out only what is in view."""

    def __init__(self) -> None:
        super().__init__("Source text")
        self.setProperty("look", "bare")
        self.setReadOnly(True)
        self.setTextInteractionFlags(
            Qt.TextInteractionFlag.TextSelectableByMouse | Qt.TextInteractionFlag.TextSelectableByKeyboard
        )
        self._names = _Names(self.document())
        self.lit: tuple[int, ...] = ()
        self.cursorPositionChanged.connect(self._moved)

    @property
    def turn(self) -> int:
        return self.textCursor().blockNumber() // 2

    def show_turns(self, transcript: Transcript) -> None:
        scrolled, turn, lit = self.verticalScrollBar().value(), self.turn, self.lit
        self.setPlainText(
            "\n\n".join(t.text if transcript.own_notes else _spoken(t) for t in transcript.turns)
        )
        self.setTextCursor(QTextCursor(self._block(turn)))
        self.verticalScrollBar().setValue(scrolled)
        self._light(lit)

    def select(self, turn: int) -> None:
        if self._block(turn).isValid():
            self.setTextCursor(QTextCursor(self._block(turn)))
            self._light((turn,))

    def show_evidence(self, turns: tuple[int, ...]) -> None:
        if turns:
            self.setTextCursor(QTextCursor(self._block(turns[-1])))
            self.centerCursor()
        self._light(turns)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}.get(Qt.Key(event.key()))
        if step and not event.modifiers():
            self.select(max(self.turn + step, 0) if self.lit else self.turn)
        else:
            super().keyPressEvent(event)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.StyleChange and self.isVisible():
            self._names.rehighlight()
            self._light(self.lit)

    def _block(self, turn: int) -> QTextBlock:
        return self.document().findBlockByNumber(2 * turn)

    def _moved(self) -> None:
        self._light((self.turn,))

    def _light(self, turns: tuple[int, ...]) -> None:
        self.lit, marks = turns, []
        for turn in turns:
            mark = QTextEdit.ExtraSelection()
            mark.cursor = QTextCursor(self._block(turn))
            mark.cursor.movePosition(QTextCursor.MoveOperation.NextBlock, QTextCursor.MoveMode.KeepAnchor)
            if not mark.cursor.hasSelection():
                mark.cursor.movePosition(
                    QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor
                )
            mark.format.setBackground(colour("selected"))
            mark.format.setProperty(QTextFormat.Property.FullWidthSelection, True)
            marks.append(mark)
        self.setExtraSelections(marks)


def _spoken(turn: Turn) -> str:
    role = "" if turn.speaker.casefold() == turn.role else f" ({turn.role})"
    time = "" if turn.start is None else f"   {int(turn.start // 60)}:{int(turn.start % 60):02}"
    return f"{turn.speaker}{role}{time}{_LINE_BREAK}{turn.text}"


class _Names(QSyntaxHighlighter):
    def highlightBlock(self, text: str) -> None:
        if (end := text.find(_LINE_BREAK)) > 0:
            name = QTextCharFormat()
            name.setFontWeight(600)
            name.setForeground(colour("quiet"))
            self.setFormat(0, end, name)
