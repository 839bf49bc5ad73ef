"""One sentence of the note, edited where it stands."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QEvent, Qt, QTimer, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence, QResizeEvent, QTextCursor
from PySide6.QtWidgets import QFrame, QMenu

from desktop_app.notes.note import Sentence
from desktop_app.ui.open_note import OpenNote
from desktop_app.ui.text_boxes import TextBox
from desktop_app.ui.widgets import Label, button, column, frame, literal, row, set_look


class _Line(TextBox):
    """As tall as its text. Undo belongs to the whole note."""

    focus_changed = Signal()
    entered = Signal()

    def __init__(self) -> None:
        super().__init__("Sentence", hint="Write here")
        self.setProperty("look", "bare")
        self.setUndoRedoEnabled(False)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.document().setDocumentMargin(3)
        self.document().documentLayout().documentSizeChanged.connect(self._fit)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            keys = QKeySequence.StandardKey
            if event.matches(keys.Undo) or event.matches(keys.Redo):
                return False
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.entered.emit()
        else:
            super().keyPressEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.focus_changed.emit()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.focus_changed.emit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _fit(self) -> None:
        blocks = (self.document().findBlockByNumber(at) for at in range(self.blockCount()))
        self.setFixedHeight(int(sum(self.blockBoundingRect(block).height() for block in blocks)) + 5)


class SentenceRow(QFrame):
    selected = Signal(tuple)
    another_wanted = Signal()
    written = Signal(Sentence)  # the clinician has stopped typing

    def __init__(self, target: OpenNote, sentence: Sentence) -> None:
        super().__init__()
        self._target, self.sentence = target, sentence
        self.line = _Line()
        keep = "Keep wording" if target.record.transcript.own_notes else "Keep quotation"
        self._approve = button(keep, self._approved, "small")
        self._remove = button("×", self._removed, "faint", "Remove this sentence")
        self._remove.setToolTip("Remove this sentence (Alt+Delete)")
        self._remove.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.line.addAction(
            "Remove this sentence", QKeySequence("Alt+Del"), self._removed
        ).setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        show = button("Show where", self._show_contradiction, "link")
        stands = button("Mine is right", self._overruled, "link")
        self._doubt = frame(row(Label("The source seems to say otherwise.", "notice"), show, stands, gap=4))
        self._pause = QTimer(self, singleShot=True, interval=1200)
        self._pause.timeout.connect(lambda: self.written.emit(self.sentence))
        layout = column(row(self.line, self._approve, self._remove, gap=4), self._doubt, gap=0)
        layout.setContentsMargins(6, 1, 2, 1)
        self.setLayout(layout)
        self.setFocusProxy(self.line)
        self.show_item(sentence)
        self.line.textChanged.connect(self._typed)
        self.line.focus_changed.connect(self._focus_changed)
        self.line.menu_opening.connect(self._add_to_menu)
        self.line.entered.connect(self.another_wanted)

    @property
    def is_outstanding(self) -> bool:
        return self.sentence.needs_approval or bool(self.sentence.contradicted_by)

    def show_item(self, sentence: Sentence) -> None:
        self.sentence, is_draft = sentence, self._target.is_draft
        if sentence.text != self.line.toPlainText():
            self._is_showing = True
            self.line.setPlainText(sentence.text)
            self.line.moveCursor(QTextCursor.MoveOperation.End)
        self._is_showing = False
        if self.line.isReadOnly() == is_draft:
            self.line.setReadOnly(not is_draft)
        self.line.setAccessibleName("Quotation to approve" if sentence.needs_approval else "Sentence")
        self._approve.setVisible(sentence.needs_approval)
        self._remove.setVisible(is_draft)
        self._doubt.setVisible(is_draft and bool(sentence.contradicted_by))
        is_marked = is_draft and self.is_outstanding
        set_look(
            self,
            "current" if self.line.hasFocus() else "quotation" if is_marked else "sentence",
        )

    def _typed(self) -> None:
        if not self._is_showing and self.line.toPlainText() != self.sentence.text:
            self._target.put(self.sentence.edited(self.line.toPlainText()), typing=True)
            self._pause.start()

    def _focus_changed(self) -> None:
        self.show_item(self.sentence)
        if self.line.hasFocus():
            self.selected.emit(self.sentence.contradicted_by or self.sentence.evidence)
        elif self._pause.isActive():
            self._pause.stop()
            self.written.emit(self.sentence)

    def _show_contradiction(self) -> None:
        self.selected.emit(self.sentence.contradicted_by)

    def _overruled(self) -> None:
        self.line.setFocus()
        self._target.put(replace(self.sentence, contradicted_by=()))

    def _approved(self) -> None:
        self.line.setFocus()
        self._target.put(replace(self.sentence, approved=True))

    def _removed(self) -> None:
        if self._target.is_draft:
            self._target.remove(self.sentence)

    def _add_to_menu(self, menu: QMenu) -> None:
        if self._target.is_draft:
            menu.addSeparator()
            places = menu.addMenu("Move to")
            for section in self._target.note.template.with_risk:
                places.addAction(literal(section.title), partial(self._move, section.title))
            menu.addActions(self.line.actions())

    def _move(self, title: str) -> None:
        self._target.put(replace(self.sentence, section=title))
