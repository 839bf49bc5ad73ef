from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QGridLayout, QWidget

from desktop_app.records import preferences, risk
from desktop_app.records.risk import SafetyPlan
from desktop_app.records.vault import Vault
from desktop_app.safety.crisis import crisis_lines
from desktop_app.ui.desk import Desk
from desktop_app.ui.dialogs import Form
from desktop_app.ui.exporting import export
from desktop_app.ui.text_boxes import TextBox
from desktop_app.ui.widgets import Choice, Label, button, labelled, row
from desktop_app.workflows import charts
from desktop_app.workflows.charts import Chart
from desktop_app.workflows.safety_plans import STEPS, handout


def edit_safety_plan(parent: QWidget, desk: Desk, client_id: int) -> None:
    desk.ask(
        parent,
        lambda vault: (charts.chart(vault, client_id), preferences.settings(vault).crisis_line),
        lambda found: _open(parent, desk, client_id, *found),
    )


def _open(parent: QWidget, desk: Desk, client_id: int, chart: Chart, crisis_line: str) -> None:
    blank = SafetyPlan(professionals=crisis_line)
    plan = chart.safety_plan or blank
    boxes = {step: TextBox(title, getattr(plan, step)) for step, title in STEPS.items()}
    grid = QGridLayout()
    grid.setSpacing(12)
    for at, box in enumerate(boxes.values()):
        grid.addLayout(labelled(box), at // 2, at % 2)

    def written() -> SafetyPlan:
        return replace(plan, **{step: box.toPlainText().strip() for step, box in boxes.items()})

    def save(vault: Vault, latest: SafetyPlan) -> None:
        if latest not in (blank, risk.safety_plan(vault, client_id)):
            risk.save_safety_plan(vault, client_id, latest)

    def hand_out() -> None:
        # Saved first: the client must not hold a plan that the chart lacks.
        document = handout(chart.client, written())
        to_file = partial(export, form, desk.files, desk.messages, document, "safety-plan.pdf")
        desk.change(form, partial(save, latest=written()), lambda _: to_file(), form.refuse)

    def use_line(name: str) -> None:
        if line := crisis_lines().get(name):
            boxes["professionals"].appendPlainText(line)
            desk.change(desk, partial(preferences.change_settings, crisis_line=line))

    regions = {"": "Add the crisis line for…"} | {name: name for name in crisis_lines()}
    region = [] if crisis_line else [Choice("Crisis line", regions, use_line)]
    advice = Label("Write it together, in the client's own words. It is saved when you close it.", "quiet")
    form: Form = Form(
        parent,
        "Safety plan",
        "Done",
        lambda: desk.submit(form, partial(save, latest=written())),
        row(advice, *region),
        grid,
        cancellable=False,
    )
    form.buttons.insertWidget(0, button("Export as PDF…", hand_out))
    form.resize(820, 600)
    form.open()
