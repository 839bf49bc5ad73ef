"""The small parts that every page is made of."""

from collections.abc import Callable, Mapping
from datetime import date
from typing import Generic, TypeVar

from PySide6.QtCore import QDate, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QComboBox,
    QDateEdit,
    QFrame,
    QLabel,
    QLayout,
    QLineEdit,
    QPushButton,
    QScrollArea,
    QWidget,
)

Value = TypeVar("Value")
# None is empty space that stretches.
Part = QWidget | QLayout | None


class Label(QLabel):
    """Always plain text: Qt would otherwise render markup in a client's words."""

    def __init__(self, text: str = "", look: str = "", wrap: bool = True) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setText(text)
        self.setProperty("look", look)
        self.setWordWrap(wrap)
        if wrap:
            self.setMinimumWidth(1)  # one long word must not widen the window

    def say(self, text: str | None) -> None:
        """Hidden while it has nothing to say."""
        self.setText(text or "")
        self.setVisible(bool(text))


class Page(QWidget):
    """Hands the keyboard on to its first field. A focus proxy would too, but traps Tab inside the page."""

    first_field: QWidget | None = None

    def take_focus(self) -> None:
        (self.first_field or self).setFocus()


class Choice(QComboBox, Generic[Value]):
    def __init__(
        self, name: str, options: Mapping[Value, str], chosen: Callable[[Value], object] | None = None
    ) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.setMaximumWidth(420)
        self.offer(options)
        if chosen:
            self.activated.connect(lambda: chosen(self.value))

    def offer(self, options: Mapping[Value, str]) -> None:
        self._values = list(options)
        self.clear()
        self.addItems(list(options.values()))

    @property
    def value(self) -> Value:
        return self._values[self.currentIndex()]

    def choose(self, value: Value) -> None:
        self.setCurrentIndex(self._values.index(value) if value in self._values else 0)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling past a risk statement must not change it


class DayEdit(QDateEdit):
    def __init__(self) -> None:
        super().__init__(QDate.currentDate())
        self.setAccessibleName("Date of the appointment")
        self.setDisplayFormat("d MMM yyyy")
        self.setCalendarPopup(True)
        self.setKeyboardTracking(False)

    @property
    def day(self) -> date:
        return date(self.date().year(), self.date().month(), self.date().day())

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


def literal(text: str) -> str:
    """For a button or menu, where & would mark a shortcut."""
    return text.replace("&", "&&")


def button(
    text: str, clicked: Callable[[], object] | None = None, look: str = "", name: str = ""
) -> QPushButton:
    made = QPushButton(text)
    made.setProperty("look", look)
    made.setAccessibleName(name or text.replace("&", "").strip("…▾ "))
    made.setAutoDefault(False)
    if clicked:
        made.clicked.connect(lambda: clicked())
    return made


def back_button(clicked: Callable[[], object]) -> QPushButton:
    made = button("‹ Chart", clicked, "link", "Back to the chart")
    made.setShortcut("Alt+Left")
    return made


def line_edit(name: str, text: str = "", hint: str = "", secret: bool = False) -> QLineEdit:
    edit = QLineEdit(text)
    edit.setAccessibleName(name)
    edit.setPlaceholderText(hint)
    edit.setEchoMode(QLineEdit.EchoMode.Password if secret else QLineEdit.EchoMode.Normal)
    return edit


def labelled(field: QWidget) -> QBoxLayout:
    label = Label(field.accessibleName(), "quiet", wrap=False)
    label.setBuddy(field)
    return column(label, field, gap=3)


def row(*parts: Part, gap: int = 8, margin: int = 0) -> QBoxLayout:
    return _box(QBoxLayout.Direction.LeftToRight, parts, gap, margin)


def column(*parts: Part, gap: int = 8, margin: int = 0) -> QBoxLayout:
    return _box(QBoxLayout.Direction.TopToBottom, parts, gap, margin)


def _box(direction: QBoxLayout.Direction, parts: tuple[Part, ...], gap: int, margin: int) -> QBoxLayout:
    box = QBoxLayout(direction)
    box.setSpacing(gap)
    box.setContentsMargins(margin, margin, margin, margin)
    for part in parts:
        if part is None:
            box.addStretch(1)
        elif isinstance(part, QLayout):
            box.addLayout(part)
        else:
            # A wrapping label takes the room that a row has spare.
            wraps = (
                isinstance(part, Label) and part.wordWrap() and direction == QBoxLayout.Direction.LeftToRight
            )
            box.addWidget(part, 100 * wraps)
    return box


def frame(layout: QLayout, look: str = "") -> QFrame:
    made = QFrame()
    made.setProperty("look", look)
    made.setLayout(layout)
    return made


def scrolling(content: QWidget) -> QScrollArea:
    area = QScrollArea()
    area.setWidgetResizable(True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(content)
    return area


def centred(content: QWidget, widest: int) -> QBoxLayout:
    content.setMaximumWidth(widest)
    box = row(None, content, None, gap=0)
    box.setStretch(1, 1000)
    return box


def set_look(widget: QWidget, look: str) -> None:
    if widget.property("look") != look:
        widget.setProperty("look", look)
        widget.style().unpolish(widget)
        widget.style().polish(widget)


def discard(widget: QWidget) -> None:
    widget.hide()
    widget.deleteLater()


def refill(box: QBoxLayout, widgets: list[QWidget]) -> None:
    while item := box.takeAt(0):
        if old := item.widget():
            discard(old)
    for widget in widgets:
        box.addWidget(widget)
