"""An unlocked vault, as the window's pages use it."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QObject, Signal

from desktop_app.records.vault import Vault
from desktop_app.ui.background import Background
from desktop_app.ui.dialogs import Form
from desktop_app.ui.messages import Messages

Result = TypeVar("Result")


def _nothing(result: object) -> None:
    pass


class Desk(QObject):
    changed = Signal()  # a chart, a template or a setting: views read again

    def __init__(self, vault: Vault, database: Background, files: Background, messages: Messages) -> None:
        super().__init__()
        self._vault, self._database = vault, database
        self.files, self.messages = files, messages
        self._is_open = True

    def ask(
        self,
        asker: QObject,
        work: Callable[[Vault], Result],
        done: Callable[[Result], object] = _nothing,
        failed: Callable[[str], object] | None = None,
    ) -> None:
        """Runs on the one database thread."""
        if self._is_open:
            self._database.run(asker, lambda: work(self._vault), done, failed or self.messages.warn)

    def change(
        self,
        asker: QObject,
        work: Callable[[Vault], Result],
        done: Callable[[Result], object] = _nothing,
        failed: Callable[[str], object] | None = None,
    ) -> None:
        self.ask(asker, work, done, failed)
        self.ask(self, _nothing, lambda _: self.changed.emit())

    def submit(
        self, form: Form, work: Callable[[Vault], Result], done: Callable[[Result], object] = _nothing
    ) -> None:
        """The form closes only once the change is stored."""

        def stored(result: Result) -> None:
            done(result)
            form.accept()

        self.change(form, work, stored, form.refuse)

    def finish(self, work: Callable[[Vault], Result]) -> Result:
        return self._database.wait_for(lambda: work(self._vault))

    def close(self) -> None:
        self._is_open = False
