"""What the app is for, and its limits."""

from PySide6.QtWidgets import QBoxLayout

from desktop_app.ui.widgets import Label, column

_POINTS = {
    "It drafts; you decide": (
        "It turns a transcript or your own jottings into a progress note. Each sentence points to the"
        " words it came from. It can miss things and get things wrong, so read the draft before you "
        "sign it."
    ),
    "It does not assess or treat": (
        "It gives no diagnosis, risk level or treatment decision. It shows the risk statements that "
        "it finds, and may miss some. It is for clinicians, and is no help in an emergency."
    ),
    "Nothing leaves this computer": (
        "The models run here and your records are encrypted. Nobody can open them without your "
        "passphrase or recovery key, and nobody can reset those for you."
    ),
    "Consent comes first": (
        "No AI drafts from a client's words until you record their consent. It reads English only, "
        "and is not a certified medical device or health record."
    ),
}


def purpose() -> QBoxLayout:
    points = (column(Label(title, "heading"), Label(text, "quiet"), gap=2) for title, text in _POINTS.items())
    return column(
        Label("Stillroom", "title"),
        Label("Progress notes for psychotherapists, drafted offline."),
        *points,
        gap=18,
    )
