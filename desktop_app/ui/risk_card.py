"""One risk statement, for the clinician to confirm, correct or dismiss."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QFrame

from desktop_app.notes.layout import quoted_risk
from desktop_app.notes.note import Review, RiskEntry
from desktop_app.safety.statements import KIND_NAMES, STATUS_NAMES
from desktop_app.ui.open_note import OpenNote
from desktop_app.ui.widgets import Choice, Label, button, column, row, set_look

_FOLLOW_UP = {
    True: "Followed up in the next few turns. (This line is for you only.)",
    False: "No follow-up found in the next few turns. (This line is for you only.)",
}


class RiskCard(QFrame):
    selected = Signal(tuple)
    plan_wanted = Signal()

    def __init__(self, target: OpenNote, entry: RiskEntry) -> None:
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName("Risk statement")
        self._target, self.entry = target, entry
        self._words, self._aside = Label(), Label(look="quiet")
        self._kind = Choice("Kind of risk", KIND_NAMES, lambda kind: self._correct(kind=kind))
        statuses = {status: name.capitalize() for status, name in STATUS_NAMES.items()}
        self._status = Choice("Status of the risk", statuses, lambda status: self._correct(status=status))
        self._confirm = button("Confirm", partial(self._toggle, "confirmed"), "small")
        self._dismiss = button(
            "Dismiss", partial(self._toggle, "dismissed"), "small", "Dismiss this statement"
        )
        self._plan = button("Safety plan…", self.plan_wanted.emit, "link")
        for control in (self._confirm, self._dismiss):
            control.setCheckable(True)
        controls = row(self._kind, self._status, None, self._confirm, self._dismiss, gap=4)
        self.setLayout(column(self._words, controls, row(self._aside, None, self._plan), gap=6, margin=10))
        self.show_item(entry)

    @property
    def is_outstanding(self) -> bool:
        return self.entry.needs_review

    def show_item(self, entry: RiskEntry) -> None:
        self.entry, statement, is_dismissed = entry, entry.statement, entry.review == "dismissed"
        self._words.setText(quoted_risk(entry))
        self.setAccessibleDescription(quoted_risk(entry))
        self._kind.choose(statement.kind)
        self._status.choose(statement.status)
        self._confirm.setChecked(entry.review == "confirmed")
        self._confirm.setText("Confirmed" if entry.review == "confirmed" else "Confirm")
        self._dismiss.setChecked(is_dismissed)
        self._dismiss.setText("Dismissed" if is_dismissed else "Dismiss")
        needs_follow_up = statement.status != "denied" and statement.followed_up is not None
        follow_up = _FOLLOW_UP[bool(statement.followed_up)] if needs_follow_up else None
        self._aside.say("Left out of the note." if is_dismissed else follow_up)
        self._plan.setVisible(entry.is_current)
        for control in (self._kind, self._status, self._confirm, self._dismiss):
            control.setEnabled(self._target.is_draft)
        set_look(self, "risk" if entry.needs_review or entry.is_current else "settled")

    def focusInEvent(self, event: QFocusEvent) -> None:
        self.selected.emit(self.entry.statement.evidence)

    def _toggle(self, review: Review) -> None:
        self._target.review(replace(self.entry, review="pending" if self.entry.review == review else review))

    def _correct(self, **changes: str) -> None:
        if (statement := replace(self.entry.statement, **changes)) != self.entry.statement:
            self._target.review(replace(self.entry, statement=statement, review="confirmed"))
