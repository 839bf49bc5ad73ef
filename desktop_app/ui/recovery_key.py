from collections.abc import Callable
from datetime import date

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox

from desktop_app.notes.export import Document
from desktop_app.ui.background import Background
from desktop_app.ui.exporting import export
from desktop_app.ui.messages import Messages
from desktop_app.ui.printing import print_on_paper
from desktop_app.ui.widgets import Label, Page, button, centred, column, frame, row
from desktop_app.workflows.signing import day

_ADVICE = (
    "If you forget your passphrase, this key is the only way into your records. Anyone who has it"
    " can read them. Keep it locked up, away from this computer. It is not shown again."
)


class RecoveryKeyPage(Page):
    def __init__(
        self, key: str, owner: str, files: Background, messages: Messages, done: Callable[[], None]
    ) -> None:
        super().__init__()
        steps = "On the first screen choose “Forgot your passphrase?”, then type the key."
        sheet = Document(
            f"Vault of {owner}", f"Stillroom recovery key, {day(date.today())}", [(key, [_ADVICE, steps])], []
        )
        shown = Label(key, "key")
        shown.setAlignment(Qt.AlignmentFlag.AlignCenter)
        kept, onward = QCheckBox("I have put it somewhere safe"), button("Continue", done, "primary")
        onward.setEnabled(False)
        kept.toggled.connect(onward.setEnabled)
        ways = row(
            button("&Print…", lambda: print_on_paper(self, sheet)),
            button("Save as PDF…", lambda: export(self, files, messages, sheet, "recovery-key.pdf")),
            None,
        )
        parts = Label("Your recovery key", "title"), Label(_ADVICE), shown, ways, row(kept, None, onward)
        self.setLayout(column(None, centred(frame(column(*parts, gap=16, margin=28), "card"), 640), None))
