from PySide6.QtCore import QTimer
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent
from PySide6.QtWidgets import QFrame

from desktop_app.ui.widgets import Label, button, row, set_look


class Messages(QFrame):
    """The one place where the app speaks to the user. Good news fades; a problem stays until dismissed."""

    def __init__(self) -> None:
        super().__init__()
        self._label = Label()
        self._fade = QTimer(self, singleShot=True, interval=5000)
        self._fade.timeout.connect(self.hide)
        self.setLayout(row(self._label, button("Dismiss", self.hide, "link"), margin=8))
        self.hide()

    @property
    def text(self) -> str:
        return "" if self.isHidden() else self._label.text()

    def tell(self, message: str) -> None:
        self._show(message, "told")
        self._fade.start()

    def warn(self, message: str) -> None:
        self._fade.stop()
        self._show(message, "warned")

    def _show(self, message: str, look: str) -> None:
        self._label.setText(message)
        set_look(self, look)
        self.show()
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self, message))
