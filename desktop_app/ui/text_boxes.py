"""Boxes for client text: plain, spell-checked, and copied privately."""

from PySide6.QtCore import QMimeData, Qt, Signal
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QMenu, QPlainTextEdit

from desktop_app.ui.clipboard import private
from desktop_app.ui.spelling import Spelling, add_corrections


class PrivateText(QPlainTextEdit):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setTabChangesFocus(True)

    def createMimeDataFromSelection(self) -> QMimeData:
        return private(self.textCursor().selection().toPlainText())


class TextBox(PrivateText):
    menu_opening = Signal(QMenu)

    def __init__(self, name: str, text: str = "", hint: str = "") -> None:
        super().__init__(name)
        self.setPlaceholderText(hint)
        self.setPlainText(text)
        self._spelling = Spelling(self.document())

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu = self.createStandardContextMenu()
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        if not self.isReadOnly():
            by_mouse = event.reason() == QContextMenuEvent.Reason.Mouse
            add_corrections(menu, self.cursorForPosition(event.pos()) if by_mouse else self.textCursor())
        self.menu_opening.emit(menu)
        menu.popup(event.globalPos())
