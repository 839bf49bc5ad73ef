"""Signing, filing and addenda."""

from functools import partial
from typing import Literal

from PySide6.QtWidgets import QWidget

from desktop_app.notes.layout import lay_out
from desktop_app.notes.templates import RISK
from desktop_app.records import preferences
from desktop_app.records.preferences import Settings
from desktop_app.ui.desk import Desk
from desktop_app.ui.dialogs import Form
from desktop_app.ui.open_note import OpenNote
from desktop_app.ui.text_boxes import TextBox
from desktop_app.ui.widgets import Label, labelled, line_edit
from desktop_app.workflows import signing

_WORDING = {
    "signed": (
        "Sign this note",
        "Sign",
        "By signing you confirm that you have read it and that it is accurate.",
    ),
    "filed": (
        "Mark this note as filed",
        "Mark filed",
        "Confirm that you have read it and put it in your health record.",
    ),
}


def close_note(parent: QWidget, desk: Desk, target: OpenNote, status: Literal["signed", "filed"]) -> None:
    def show(settings: Settings) -> None:
        title, action, meaning = _WORDING[status]
        by = line_edit("Your name and credentials", settings.clinician)

        def submit() -> None:
            own, note, name = target.record.appointment.id, target.note, by.text()
            desk.submit(form, lambda vault: signing.close(vault, own, note, status, name), target.closed_as)

        gaps = [Label(gap, "error") for gap in _gaps(target)]
        form = Form(
            parent,
            title,
            action,
            submit,
            Label(f"{meaning} After this it takes only addenda."),
            *gaps,
            labelled(by),
        )
        form.open()

    desk.ask(parent, preferences.settings, show)


def write_addendum(parent: QWidget, desk: Desk, target: OpenNote) -> None:
    def show(settings: Settings) -> None:
        text, by = TextBox("Addendum"), line_edit("Your name and credentials", settings.clinician)

        def submit() -> None:
            own = target.record.appointment.id
            add = partial(signing.add_addendum, appointment_id=own, text=text.toPlainText(), by=by.text())
            desk.submit(form, add, target.closed_as)

        rule = Label("It is dated, bears your name and cannot be changed. The note stays as it is.", "quiet")
        form = Form(parent, "Add an addendum", "Sign addendum", submit, rule, labelled(text), labelled(by))
        form.open()

    desk.ask(parent, preferences.settings, show)


def _gaps(target: OpenNote) -> list[str]:
    parts = lay_out(target.note)
    empty = [part.section.title for part in parts if not part.paragraphs and part.section.title != RISK]
    gaps = [f"Empty, and so left out: {', '.join(empty)}."] if empty else []
    gaps += ["You have not recorded your own assessment of risk."] * bool(parts[-1].notice)
    is_unread = bool(target.record.transcript.turns) and not target.note.scanned
    gaps += ["The text has not been read for risk statements."] * is_unread
    return gaps + ["Drafting stopped before the end of the text."] * target.note.unfinished
