from pathlib import Path

from PySide6.QtWidgets import QWidget

from desktop_app.files import write_whole
from desktop_app.notes.export import Document, as_docx
from desktop_app.ui.background import Background
from desktop_app.ui.dialogs import choose_target
from desktop_app.ui.messages import Messages
from desktop_app.ui.printing import as_pdf


def export(parent: QWidget, files: Background, messages: Messages, document: Document, name: str) -> None:
    """`name` is the file name to offer. It must not name a client."""

    def write(path: Path) -> None:
        if path.suffix.lower() not in (".pdf", ".docx"):
            path = path.with_name(path.name + Path(name).suffix)
            if path.exists():  # the dialog asked about another name
                messages.warn(f"{path.name} already exists: choose another name.")
                return
        files.run(
            messages,
            lambda: write_whole(path, (as_docx if path.suffix.lower() == ".docx" else as_pdf)(document)),
            lambda _: messages.tell(f"Saved {path.name}. The file is not encrypted."),
            messages.warn,
        )

    choose_target(parent, name, write)
