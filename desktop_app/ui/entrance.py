"""Before the vault is open: create it, unlock it or recover it."""

from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from desktop_app.errors import Refusal
from desktop_app.records import preferences, vault
from desktop_app.records.vault import Vault
from desktop_app.ui.background import Background
from desktop_app.ui.purpose import purpose
from desktop_app.ui.widgets import (
    Choice,
    Label,
    Page,
    Part,
    button,
    centred,
    column,
    frame,
    labelled,
    line_edit,
    refill,
    row,
)
from desktop_app.workflows import sample, vaults


@dataclass(frozen=True)
class Entry:
    vault: Vault
    folder: Path | None = None  # None for the sample practice
    recovery_key: str = ""  # only when the vault is new
    release: Callable[[], None] = lambda: None


class Entrance(Page):
    entered = Signal(Entry)

    def __init__(self, database: Background, folder: Path | None) -> None:
        super().__init__()
        self._database, self._named = database, folder
        self._known = ([folder] if vault.exists(folder) else []) if folder else vaults.known()
        self._slot = column()
        side = frame(
            column(None, self._slot, button("Try the &sample practice", self.open_sample, "link"), None)
        )
        side.setFixedWidth(380)
        page = frame(row(frame(column(None, purpose(), None)), side, gap=56, margin=32))
        self.setLayout(centred(page, 1020))
        (self._show_unlock if self._known else self._show_create)()

    def open_sample(self) -> None:
        self._enter(lambda: Entry(sample.open_sample()))

    def _show_create(self) -> None:
        name = line_edit("Your name and credentials", hint="As they should stand under a note")
        first, again = line_edit("Passphrase", hint="A few unrelated words", secret=True), _again()

        def create() -> None:
            clinician, typed = name.text().strip(), (first.text(), again.text())
            self._enter(
                lambda: _create(self._named or vaults.folder_for(clinician), clinician, _agreed(*typed))
            )

        back = [button("Unlock an existing vault", self._show_unlock, "link")] if self._known else []
        self._show("Create your vault", [name, first, again], "Create vault", create, *back)

    def _show_unlock(self) -> None:
        which, passphrase = self._which(), line_edit("Passphrase", secret=True)

        def unlock() -> None:
            folder, typed = which.value, passphrase.text()
            passphrase.selectAll()
            self._enter(lambda: _claimed(folder, lambda: vault.unlock(folder, typed)))

        links = [button("Forgot your passphrase?", self._show_recover, "link")]
        links += [] if self._named else [button("Create a vault for someone else", self._show_create, "link")]
        self._show("Unlock your vault", [which, passphrase], "Unlock", unlock, *links)

    def _show_recover(self) -> None:
        which, key = self._which(), line_edit("Recovery key")
        first, again = line_edit("New passphrase", secret=True), _again()

        def recover() -> None:
            folder, typed_key, typed = which.value, key.text(), (first.text(), again.text())
            self._enter(lambda: _claimed(folder, lambda: vault.recover(folder, typed_key, _agreed(*typed))))

        back = button("Back", self._show_unlock, "link")
        self._show(
            "Use your recovery key", [which, key, first, again], "Set passphrase and unlock", recover, back
        )

    def _which(self) -> Choice[Path]:
        return Choice("Vault", {folder: folder.name for folder in self._known})

    def _show(
        self, title: str, fields: list[QWidget], action: str, act: Callable[[], None], *links: Part
    ) -> None:
        self._error = Label(look="error")
        parts = (
            Label(title, "heading"),
            *map(labelled, fields),
            self._error,
            button(action, act, "primary"),
            *links,
        )
        refill(self._slot, [frame(column(*parts, gap=12, margin=24), "card")])
        self._error.hide()
        typed = [field for field in fields if isinstance(field, QLineEdit)]
        for field in typed:
            field.returnPressed.connect(act)
        self.first_field = typed[0]
        self.take_focus()

    def _enter(self, work: Callable[[], Entry]) -> None:
        focused = self.focusWidget()

        def refused(message: str) -> None:
            self.setEnabled(True)
            self._error.say(message)
            (focused or self).setFocus()

        self.setEnabled(False)
        self._database.run(self, work, self.entered.emit, refused)


def _again() -> QLineEdit:
    return line_edit("Passphrase again", secret=True)


def _agreed(first: str, again: str) -> str:
    if first != again:
        raise Refusal("The two passphrases differ.")
    return first


def _create(folder: Path, clinician: str, passphrase: str) -> Entry:
    created, recovery_key = vault.create(folder, passphrase)
    preferences.change_settings(created, clinician=clinician)
    return Entry(created, folder, recovery_key, vaults.claim(folder).release)


def _claimed(folder: Path, opener: Callable[[], Vault]) -> Entry:
    with ExitStack() as held:
        held.callback(vaults.claim(folder).release)
        return Entry(opener(), folder, release=held.pop_all().close)
