"""The material beside the note: who is who, the turns, and what can be done with one."""

from functools import partial
from typing import get_args

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QMenu, QWidget

from desktop_app.notes.note import RiskEntry
from desktop_app.safety.statements import KIND_NAMES, Kind, RiskStatement
from desktop_app.transcripts.transcript import Role, Transcript
from desktop_app.ui.open_note import OpenNote
from desktop_app.ui.turn_view import TurnView
from desktop_app.ui.widgets import Label, button, column, frame, literal, refill, row, scrolling


class SourcePane(QFrame):
    turn_wanted = Signal(int)
    roles_changed = Signal()

    def __init__(self, target: OpenNote) -> None:
        super().__init__()
        self.setProperty("look", "card")
        self._target = target
        self._shown: Transcript | None = None
        transcript = target.record.transcript
        self.turns, self._roles = TurnView(), column(gap=4)
        self._speakers = scrolling(frame(self._roles))
        self._speakers.setFixedHeight(32 * min(len(transcript.roles), 4))
        self._more = QMenu(self)
        self._more.aboutToShow.connect(self._fill_menu)
        more = button("This turn ▾", look="small")
        more.setMenu(self._more)
        add = button("&Add turn to note", self._add_turn, "small")
        self._hint = Label(look="quiet")
        self._actions = frame(row(add, more, self._hint))
        title = Label("Your notes" if transcript.own_notes else "Transcript", "heading")
        left_out = Label(look="quiet")
        self.setLayout(column(title, self._speakers, left_out, self.turns, self._actions, margin=14))
        count = len(transcript.set_aside)
        left_out.say(
            f"Above the first speaker, so read only for risk: {' / '.join(transcript.set_aside)[:160]}"
            if count
            else None
        )
        self._speakers.setVisible(not transcript.own_notes)
        self.turns.cursorPositionChanged.connect(self._hint.clear)
        target.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        transcript = self._target.record.transcript
        self._actions.setVisible(self._target.is_draft)
        self._speakers.setEnabled(self._target.is_draft)
        if transcript is not self._shown:
            self._shown = transcript
            self.turns.show_turns(transcript)
            refill(self._roles, [self._role_row(speaker, role) for speaker, role in transcript.roles.items()])

    def _role_row(self, speaker: str, current: Role) -> QWidget:
        line = row(Label(speaker), gap=4)
        for role in get_args(Role):
            choice = button(
                role.title(), partial(self._set_role, speaker, role), "small", f"{speaker}: {role}"
            )
            choice.setCheckable(True)
            choice.setAutoExclusive(True)
            choice.setChecked(role == current)
            line.addWidget(choice)
        return frame(line)

    def _set_role(self, speaker: str, role: Role) -> None:
        self._change(self._target.record.transcript.with_role(speaker, role))

    def _change(self, transcript: Transcript) -> None:
        if transcript != self._target.record.transcript:
            self._target.set_transcript(transcript)
            self.roles_changed.emit()
            self.turns.setFocus()

    def _with_turn(self) -> bool:
        chosen = bool(self.turns.lit) and bool(self._target.record.transcript.turns[self.turns.turn].text)
        self._hint.setText("" if chosen else "Select a turn first.")
        return chosen

    def _add_turn(self) -> None:
        if self._with_turn():
            self.turn_wanted.emit(self.turns.turn)

    def _fill_menu(self) -> None:
        self._more.clear()
        transcript, turn = self._target.record.transcript, self.turns.turn
        for kind, name in KIND_NAMES.items():
            self._more.addAction(f"Mark as a risk statement: {name.lower()}", partial(self._mark_risk, kind))
        self._more.addSeparator()
        for speaker in sorted(transcript.roles.keys() - {transcript.turns[turn].speaker}):
            said_by = partial(self._reassign, speaker)
            self._more.addAction(f"It was said by {literal(speaker)}", said_by)

    def _reassign(self, speaker: str) -> None:
        if self._with_turn():
            self._change(self._target.record.transcript.with_speaker(self.turns.turn, speaker))

    def _mark_risk(self, kind: Kind) -> None:
        if self._with_turn():
            turn = self.turns.turn
            words = self._target.record.transcript.turns[turn].text
            self._target.review(RiskEntry(RiskStatement(turn, kind, "present", words, (turn,)), "confirmed"))
