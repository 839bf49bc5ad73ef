"""The note's sections. Rows are kept between changes, so that typing is never disturbed."""

from collections.abc import Callable
from functools import partial
from itertools import islice, pairwise
from typing import TypeVar, cast

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QApplication, QFrame, QWidget

from desktop_app.notes.layout import LaidOut, lay_out
from desktop_app.notes.note import RiskEntry, Sentence
from desktop_app.notes.templates import RISK, Section
from desktop_app.ui.left_out_row import LeftOutRow
from desktop_app.ui.open_note import OpenNote
from desktop_app.ui.risk_card import RiskCard
from desktop_app.ui.sentence_row import SentenceRow
from desktop_app.ui.widgets import Label, button, column, discard, frame, row, scrolling
from desktop_app.workflows.signing import document_of

Widget = TypeVar("Widget", bound=QWidget)
_CARDS_AT_ONCE = 12


class NotePane(QFrame):
    selected = Signal(tuple)
    copy_wanted = Signal(str)
    plan_wanted = Signal()
    written = Signal(Sentence)

    def __init__(self, target: OpenNote) -> None:
        super().__init__()
        self.setProperty("look", "card")
        self._target, self._list = target, column(gap=3, margin=8)
        self._kept: dict[object, QWidget] = {}
        self._wanted: dict[object, QWidget] = {}
        self._shows_notices = True
        self._rest = QTimer(self, singleShot=True, interval=20)
        self._rest.timeout.connect(self._refresh)
        self._area = scrolling(frame(column(self._list, None)))
        self.setLayout(column(self._area, margin=2))
        target.changed.connect(self._refresh)
        self._refresh()

    def show_notices(self, shown: bool) -> None:
        """ "Nothing is written" would be untrue while the draft is still coming."""
        if shown != self._shows_notices:
            self._shows_notices = shown
            self._refresh()

    def go_to_outstanding(self) -> None:
        waiting = [
            w for w in self._kept.values() if isinstance(w, RiskCard | SentenceRow) and w.is_outstanding
        ]
        if waiting:
            self._go_to(min(waiting, key=lambda widget: not isinstance(widget, RiskCard)))

    def _refresh(self) -> None:
        self._wanted = {}
        for part in lay_out(self._target.note):
            self._want_section(part)
        if self._target.is_draft and (on_offer := self._target.note.on_offer):
            self._want("left out", partial(Label, "Left out of the draft", "section"))
            for sentence in on_offer:
                self._want(("left out", sentence.id), partial(self._left_out, sentence))
        if not self._target.is_draft:
            document = document_of(self._target.record)
            self._want("attestation", lambda: _indented("\n" + " ".join(document.attestation)))
            for at, (title, lines) in enumerate(document.addenda):
                self._want(("addendum", at), partial(Label, title, "section"))
                self._want(("addendum text", at), partial(_indented, "\n".join(lines)))
        if list(self._wanted) != list(self._kept):
            self._arrange()

    def _want_section(self, part: LaidOut) -> None:
        title, is_draft = part.section.title, self._target.is_draft
        if not is_draft and not part.paragraphs:
            return
        self._want(("heading", title, is_draft), partial(self._heading, part.section))
        entries = (self._target.note.risk if is_draft else part.risk) if title == RISK else ()
        # Hundreds of new cards at once would freeze the window.
        later = set(islice((each.id for each in entries if each.id not in self._kept), _CARDS_AT_ONCE, None))
        if later:
            self._rest.start()
        for entry in entries:
            if entry.id not in later:
                self._want(entry.id, partial(self._card, entry)).show_item(entry)
        for sentence in part.sentences:
            if is_draft or sentence.text.strip():
                self._want(sentence.id, partial(self._row, sentence)).show_item(sentence)
        if part.notice and is_draft and self._shows_notices:
            self._want(("notice", title), partial(Label, look="notice")).setText(part.notice)

    def _want(self, key: object, make: Callable[[], Widget]) -> Widget:
        widget = self._wanted[key] = self._kept.get(key) or make()
        return cast(Widget, widget)

    def _arrange(self) -> None:
        before, self._kept = self._kept, self._wanted
        for key in before.keys() - self._kept.keys():
            self._list.removeWidget(before[key])
            discard(before[key])
        for at, widget in enumerate(self._kept.values()):
            if self._list.indexOf(widget) != at:
                self._list.removeWidget(widget)
                self._list.insertWidget(at, widget)
        stops = [stop for widget in self._kept.values() for stop in (widget, *widget.findChildren(QWidget))]
        stops = [
            stop
            for stop in stops
            if stop.focusPolicy() & Qt.FocusPolicy.TabFocus and stop.window() is self.window()
        ]
        for first, second in () if self._rest.isActive() else pairwise(stops):
            QWidget.setTabOrder(first, second)
        for key, widget in self._kept.items():
            if before and key not in before and isinstance(widget, SentenceRow) and widget.sentence.chosen:
                QTimer.singleShot(30, widget, partial(self._area.ensureWidgetVisible, widget))

    def _heading(self, section: Section) -> QWidget:
        title = section.title
        line = row(Label(title, "section"), gap=0)
        if self._target.is_draft:
            line.addWidget(
                button("Write", partial(self._write_in, title), "link", f"Write in {title}"),
                0,
                Qt.AlignmentFlag.AlignBottom,
            )
        line.addWidget(
            button("Copy", partial(self.copy_wanted.emit, title), "faint", f"Copy {title}"),
            0,
            Qt.AlignmentFlag.AlignBottom,
        )
        return frame(line)

    def _row(self, sentence: Sentence) -> SentenceRow:
        made = SentenceRow(self._target, sentence)
        made.selected.connect(self._selected)
        made.written.connect(self.written)
        made.another_wanted.connect(partial(self._write_after, sentence.id))
        return made

    def _left_out(self, sentence: Sentence) -> LeftOutRow:
        made = LeftOutRow(self._target, sentence)
        made.selected.connect(self._selected)
        return made

    def _card(self, entry: RiskEntry) -> RiskCard:
        made = RiskCard(self._target, entry)
        made.selected.connect(self._selected)
        made.plan_wanted.connect(self.plan_wanted)
        return made

    def _selected(self, evidence: tuple[int, ...]) -> None:
        self.selected.emit(tuple(evidence))
        if (focused := QApplication.focusWidget()) and not QApplication.mouseButtons():
            self._area.ensureWidgetVisible(focused, 0, 40)

    def _write_after(self, sentence_id: str) -> None:
        for part in lay_out(self._target.note):
            if self._target.is_draft and any(s.id == sentence_id and s.text.strip() for s in part.sentences):
                self._write_in(part.section.title)

    def _write_in(self, title: str) -> None:
        section = next(each for each in self._target.note.template.with_risk if each.title == title)
        # The topic finds it a home in templates that lack this section.
        sentence = Sentence("", section.topics[0] if section.topics else "stressor", (), "own", section=title)
        self._target.put(sentence)
        self._go_to(self._kept[sentence.id])

    def _go_to(self, widget: QWidget) -> None:
        widget.show()
        widget.setFocus()
        QTimer.singleShot(
            30, widget, partial(self._area.ensureWidgetVisible, widget)
        )  # once it has its place


def _indented(text: str) -> Label:
    label = Label(text)
    label.setIndent(9)
    return label
