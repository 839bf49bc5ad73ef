"""Who a client is, and each person's consent."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QCheckBox, QFrame, QWidget

from desktop_app.errors import Refusal
from desktop_app.records.clients import Client, Consent, Member
from desktop_app.ui.desk import Desk
from desktop_app.ui.dialogs import Form
from desktop_app.ui.widgets import Label, button, column, frame, labelled, line_edit, row, scrolling
from desktop_app.workflows import charts
from desktop_app.workflows.signing import day


class _Person(QFrame):
    def __init__(self, member: Member) -> None:
        super().__init__()
        self.setProperty("look", "card")
        self._was = member
        self.name = line_edit("Name", member.name)
        self._born = line_edit("Birth date", day(member.born) if member.born else "", "4 March 1990")
        self._guardian = line_edit("Guardian who decides for them, if any", member.guardian)
        self._consents = QCheckBox("They, or their guardian, consent to AI drafting")
        self._consents.setChecked(member.consent == "given")
        details = row(labelled(self.name), labelled(self._born))
        self.setLayout(column(details, labelled(self._guardian), self._consents, gap=10, margin=14))

    @property
    def is_blank(self) -> bool:
        return self._was.id is None and not (self.name.text() + self._born.text()).strip()

    def member(self) -> Member:
        withheld: Consent = "not asked" if self._was.consent == "not asked" else "revoked"
        return replace(
            self._was,
            name=self.name.text(),
            born=charts.read_date(self._born.text()),
            guardian=self._guardian.text().strip(),
            consent="given" if self._consents.isChecked() else withheld,
        )


def edit_client(
    parent: QWidget, desk: Desk, client: Client | None, saved: Callable[[int], object] = bool
) -> None:
    members = client.members if client else (Member(""),)
    people, cards = list[_Person](), column()
    name = line_edit(
        "Name of the couple or family", client.name if client and len(members) > 1 else "", "Optional"
    )
    chart_name = frame(labelled(name))
    area = scrolling(frame(column(cards, None)))

    def add(member: Member) -> None:
        people.append(_Person(member))
        cards.addWidget(people[-1])
        chart_name.setVisible(len(people) > 1)
        area.setMinimumHeight(min(len(people), 2) * (people[-1].sizeHint().height() + 20))
        people[-1].name.setFocus()
        QTimer.singleShot(30, area, lambda: area.ensureWidgetVisible(people[-1]))  # once it has its place

    def submit() -> None:
        try:
            given = tuple(person.member() for person in people if not person.is_blank)
        except Refusal as refusal:
            form.refuse(str(refusal))
            return
        desk.submit(
            form,
            partial(charts.save_client, client=Client(name.text(), given, client.id if client else None)),
            saved,
        )

    # One person's chart never becomes a couple's: their earlier notes are theirs alone.
    another = button("Add a partner or family member", lambda: add(Member("")), "link")
    rule = Label("AI drafts a note only when everyone on the chart has consented. Untick to revoke.", "quiet")
    title = "Details and consent" if client else "Add a client"
    form = Form(parent, title, "Save", submit, chart_name, area, row(another, None), rule)
    another.setVisible(client is None or len(members) > 1)
    form.setMinimumWidth(580)
    for member in members:
        add(member)
    people[0].name.setFocus()
    form.open()
