"""The main window: the entrance, or one person's practice."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtGui import QAction, QCloseEvent, QGuiApplication, QKeySequence
from PySide6.QtWidgets import QDialog, QMainWindow

from desktop_app.records.preferences import Appearance
from desktop_app.ui.background import Background
from desktop_app.ui.desk import Desk
from desktop_app.ui.dialogs import Form, confirm
from desktop_app.ui.entrance import Entrance, Entry
from desktop_app.ui.messages import Messages
from desktop_app.ui.practice import Practice
from desktop_app.ui.purpose import purpose
from desktop_app.ui.recovery_key import RecoveryKeyPage
from desktop_app.ui.spelling import load_dictionary
from desktop_app.ui.theme import apply_theme
from desktop_app.ui.widgets import Page, column, frame, refill


class Window(QMainWindow):
    def __init__(self, folder: Path | None = None, sample: bool = False) -> None:
        super().__init__()
        self.setWindowTitle("Stillroom")  # never a client's name: other programs can read it
        self.resize(self.screen().availableSize() * 0.92)
        self._folder, self._database, self._files = folder, Background(self), Background(self)
        self._entry: Entry | None = None
        self.practice: Practice | None = None
        self.messages, self._page = Messages(), column()
        whole = column(self._page, self.messages, gap=0)
        whole.setStretch(0, 1)
        self.setCentralWidget(frame(whole))
        self._needs_vault = self._add_menus()
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._follow_system)
        entrance = self._show_entrance()
        self._files.run(self, load_dictionary, lambda _: None, self.messages.warn)
        if sample:
            entrance.open_sample()

    def lock(self) -> None:
        if self._close_dialogs():
            self._once_saved(self._show_entrance)

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self._close_dialogs():
            event.ignore()
            return
        if self.practice and not self.practice.save_all():
            event.ignore()
            self._once_saved(self.close)
            return
        self._leave()
        self._database.stop()
        self._files.stop()

    def _add_menus(self) -> list[QAction]:
        menu = self.menuBar().addMenu("&Practice")
        needs_vault = [
            menu.addAction(text, QKeySequence(keys), partial(self._in_practice, act))
            for text, keys, act in (
                ("Add &client…", "Ctrl+Shift+N", Practice.add_client),
                ("&New note", "Ctrl+N", Practice.new_note),
                ("&Find a client", "Ctrl+F", Practice.find_client),
                ("&Templates…", "", Practice.edit_templates),
                ("&Settings…", "Ctrl+,", Practice.edit_settings),
            )
        ]
        menu.addSeparator()
        needs_vault.append(menu.addAction("&Lock", QKeySequence("Ctrl+L"), self.lock))
        needs_vault[-1].setObjectName("lock")
        menu.addAction("&Quit", QKeySequence("Ctrl+Q"), self.close)
        self.menuBar().addMenu("&Help").addAction(
            "&Purpose and limits", QKeySequence("F1"), self._show_purpose
        )
        return needs_vault

    def _in_practice(self, act: Callable[[Practice], None]) -> None:
        if self.practice:
            act(self.practice)

    def _show_purpose(self) -> None:
        form: Form = Form(
            self, "Purpose and limits", "Close", lambda: form.accept(), purpose(), cancellable=False
        )
        form.open()

    def _show(self, page: Page) -> None:
        refill(self._page, [page])
        page.take_focus()
        for action in self._needs_vault:
            action.setEnabled(self.practice is not None)

    def _show_entrance(self) -> Entrance:
        self._set_appearance("system")
        entrance = Entrance(self._database, self._folder)
        entrance.entered.connect(self._entered)
        self._show(entrance)
        return entrance

    def _entered(self, entry: Entry) -> None:
        self._entry = entry
        if entry.recovery_key and entry.folder:
            page = RecoveryKeyPage(
                entry.recovery_key, entry.folder.name, self._files, self.messages, self._show_practice
            )
            self._show(page)
        else:
            self._show_practice()

    def _show_practice(self) -> None:
        assert self._entry
        desk = Desk(self._entry.vault, self._database, self._files, self.messages)
        self.practice = Practice(desk, self._entry.folder is None, self._set_appearance, self.lock)
        self._show(self.practice)

    def _once_saved(self, then: Callable[[], object]) -> None:
        def go_on() -> None:
            self._leave()
            then()

        if self.practice and not self.practice.save_all():
            text = "Your latest changes could not be saved. Free some disk space, or they will be lost."
            confirm(self, "Changes are not saved", text, "Lose the changes", go_on)
        else:
            go_on()

    def _close_dialogs(self) -> bool:
        """False where one holds unsaved text, and has said so."""
        dialogs = [dialog for dialog in self.findChildren(QDialog) if dialog.isVisible()]
        for dialog in reversed(dialogs):
            dialog.reject()
        return not any(d.isVisible() and isinstance(d, Form) and not d.is_submitted for d in dialogs)

    def _leave(self) -> None:
        if self.practice:
            self.practice.shut()
        if self._entry:
            self._database.wait_for(self._entry.vault.close)
            self._entry.release()
        self._entry = self.practice = None
        self.messages.hide()

    def _set_appearance(self, appearance: Appearance) -> None:
        self._appearance = appearance
        apply_theme(appearance)

    def _follow_system(self) -> None:
        apply_theme(self._appearance)
