"""Dialogs that never block the window's thread, and never lose what was typed to an error."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QDir, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QDialog, QFileDialog, QPlainTextEdit, QWidget

from desktop_app.ui.widgets import Label, Part, button, column, row


class Form(QDialog):
    """`submit` ends by calling `accept` or `refuse`. Closing one that is not `cancellable` submits it."""

    def __init__(
        self,
        parent: QWidget,
        title: str,
        action: str,
        submit: Callable[[], object],
        *parts: Part,
        cancellable: bool = True,
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(500)
        self._submit, self._is_submitted = submit, False
        self._can_cancel = cancellable
        self.error = Label(look="error")
        self._action = button(action, self._submitted, "primary")
        self.buttons = row(None, *([button("Cancel", self.reject)] if cancellable else []), self._action)
        self.setLayout(column(Label(title, "heading"), *parts, self.error, self.buttons, gap=12, margin=20))
        self._action.setDefault(True)
        self.error.hide()
        # A dialog shuts out its window's shortcuts, and locking must always work.
        if lock := top_window(parent).findChild(QAction, "lock"):
            self.addAction(lock)

    def done(self, result: int) -> None:
        """Once submitted, it is too late to cancel. Written text is not given up at the first try."""
        written = [box for box in self.findChildren(QPlainTextEdit) if box.document().isModified()]
        if result:
            super().done(result)
        elif not self._is_submitted and not self._can_cancel:
            self._submitted()
        elif written and not self._is_submitted:
            self.error.say("What you wrote is not saved. Cancel again to discard it.")
            for box in written:
                box.document().setModified(False)
        elif not self._is_submitted:
            super().done(result)

    def refuse(self, message: str) -> None:
        self.error.say(message)
        self._is_submitted, self._can_cancel = False, True

    @property
    def is_submitted(self) -> bool:
        return self._is_submitted

    def _submitted(self) -> None:
        if not self._is_submitted:
            self._is_submitted = True
            self._submit()


def top_window(widget: QWidget) -> QWidget:
    above = widget.parentWidget()
    return top_window(above) if above else widget


def confirm(parent: QWidget, title: str, text: str, action: str, confirmed: Callable[[], object]) -> None:
    form: Form = Form(parent, title, action, lambda: form.accept(), Label(text))
    form.accepted.connect(confirmed)
    form.open()


def choose_files(parent: QWidget, patterns: str, chosen: Callable[[list[Path]], object]) -> None:
    dialog = _forgetful(parent, "Choose files", chosen)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFiles)
    dialog.setNameFilters([patterns, "All files (*)"])
    dialog.open()


def choose_target(parent: QWidget, name: str, chosen: Callable[[Path], object]) -> None:
    dialog = _forgetful(parent, "Save as", lambda paths: chosen(paths[0]))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(Path(name).suffix)
    dialog.selectFile(name)
    dialog.open()


def _forgetful(parent: QWidget, title: str, chosen: Callable[[list[Path]], object]) -> QFileDialog:
    """Folders are often named after clients, and file dialogs keep the recent ones in plain settings."""
    dialog = QFileDialog(parent, title, QDir.homePath())
    dialog.setOption(QFileDialog.Option.DontUseNativeDialog)

    def finished(accepted: int) -> None:
        paths = [Path(name) for name in dialog.selectedFiles()]
        dialog.setDirectory(QDir.homePath())
        dialog.setHistory([])
        dialog.deleteLater()
        if accepted:
            chosen(paths)

    dialog.finished.connect(finished)
    return dialog
