"""One client: consent, open risks, the safety plan and their notes."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from desktop_app.notes.note import Note
from desktop_app.records.appointments import Appointment
from desktop_app.records.clients import Member
from desktop_app.records.risk import Flag
from desktop_app.safety.statements import KIND_NAMES
from desktop_app.ui.client_form import edit_client
from desktop_app.ui.desk import Desk
from desktop_app.ui.dialogs import Form
from desktop_app.ui.lists import Row, RowList
from desktop_app.ui.safety_plan_form import edit_safety_plan
from desktop_app.ui.text_boxes import TextBox
from desktop_app.ui.widgets import Label, button, centred, column, frame, labelled, refill, row, scrolling
from desktop_app.workflows import charts
from desktop_app.workflows.charts import Chart
from desktop_app.workflows.signing import day

_KINDS = {str(kind): name for kind, name in KIND_NAMES.items()}


class ChartPage(QWidget):
    note_chosen = Signal(int)
    note_wanted = Signal()

    def __init__(self, desk: Desk, client_id: int) -> None:
        super().__init__()
        self._desk, self._client_id = desk, client_id
        self._chart: Chart | None = None
        self._name, self._people, self._flags = Label(look="title"), Label(look="quiet"), column()
        self._notes, self._no_notes = RowList("Notes"), Label(look="quiet")
        self._notes.setMinimumHeight(200)
        self._notes.chosen.connect(self.note_chosen)
        self._new = button("&New note", self.note_wanted.emit, "primary")
        self._plan = button("Safety plan…", partial(edit_safety_plan, self, desk, client_id))
        details = button("&Details and consent…", self._edit_details)
        notes = frame(column(Label("Notes", "heading"), self._no_notes, self._notes, margin=16), "card")
        body = column(
            row(self._name, details, self._plan, self._new),
            self._people,
            self._flags,
            notes,
            gap=14,
            margin=28,
        )
        body.setStretch(3, 1)
        self.setLayout(column(scrolling(frame(centred(frame(body), 1000)))))
        desk.changed.connect(self._refresh)
        self._refresh()

    def _edit_details(self) -> None:
        if self._chart:
            edit_client(self, self._desk, self._chart.client)

    def _refresh(self) -> None:
        self._desk.ask(self, partial(charts.chart, client_id=self._client_id), self._show)

    def _show(self, chart: Chart) -> None:
        self._chart, members = chart, chart.client.members
        self._name.setText(chart.client.name)
        self._people.setText("\n".join(_about(member, len(members) > 1) for member in members))
        self._new.setText("Continue &new note" if chart.waiting_material.strip() else "&New note")
        refill(
            self._flags, [self._card(flag) for flag in sorted(chart.flags, key=lambda f: bool(f.resolved_on))]
        )
        self._notes.show_rows([_row(each, chart.drafts.get(each.id)) for each in chart.appointments])
        self._no_notes.say(None if chart.appointments else "No notes yet.")

    def _card(self, flag: Flag) -> QWidget:
        title = f"{_KINDS[flag.kind]}, confirmed on {day(flag.raised_on)}"
        if flag.resolved_on:
            return Label(f"{title}. Resolved on {day(flag.resolved_on)}: {flag.resolution}", "quiet")
        has_plan = self._chart and self._chart.safety_plan
        plan = button(
            "Review the safety plan…" if has_plan else "Make a safety plan…", self._plan.click, "small"
        )
        heading = row(
            Label(f"Open risk: {title}", "heading"),
            plan,
            button("Resolve…", partial(self._resolve, flag), "small"),
        )
        return frame(column(heading, Label(flag.words), margin=12), "risk")

    def _resolve(self, flag: Flag) -> None:
        how = TextBox("How it was resolved")

        def submit() -> None:
            self._desk.submit(
                form, partial(charts.resolve_flag, flag_id=flag.id, resolution=how.toPlainText())
            )

        form = Form(self, "Resolve this risk", "Resolve", submit, Label(flag.words), labelled(how))
        form.open()


def _row(appointment: Appointment, draft: Note | None) -> Row:
    parts = [day(appointment.held_on), appointment.status.title()]
    if draft:
        parts += [draft.template.name, *(["drafting not finished"] * draft.unfinished), *draft.outstanding()]
    return Row(appointment.id, "  ·  ".join(parts), bool(draft and any(e.needs_review for e in draft.risk)))


def _about(member: Member, named: bool) -> str:
    by = f" by {member.guardian}" if member.guardian else ""
    consent = f"{member.consent}{by} on {day(member.consent_on)}" if member.consent_on else "not recorded"
    born = f"Born {day(member.born)}" if member.born else "No birth date recorded"
    return "  ·  ".join([*([member.name] * named), born, f"Consent to AI drafting {consent}"])
