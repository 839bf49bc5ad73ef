from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QGridLayout, QWidget

from desktop_app.records import preferences, risk
from desktop_app.records.risk import SafetyPlan
from desktop_app.ui.desk import Desk
from desktop_app.ui.dialogs import Form
from desktop_app.ui.exporting import export
from desktop_app.ui.text_boxes import TextBox
from desktop_app.ui.widgets import Label, button, labelled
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
    plan = chart.safety_plan or SafetyPlan(professionals=crisis_line)
    boxes = {step: TextBox(title, getattr(plan, step)) for step, title in STEPS.items()}
    grid = QGridLayout()
    grid.setSpacing(12)
    for at, box in enumerate(boxes.values()):
        grid.addLayout(labelled(box), at // 2, at % 2)

    def written() -> SafetyPlan:
        return replace(plan, **{step: box.toPlainText().strip() for step, box in boxes.items()})

    def submit() -> None:
        desk.submit(form, partial(risk.save_safety_plan, client_id=client_id, plan=written()))

    def hand_out() -> None:
        export(form, desk.files, desk.messages, handout(chart.client, written()), "safety-plan.pdf")

    advice = "Write it together, in the client's own words. AI has no part in it."
    advice += "" if crisis_line else " Choose your region's crisis line in Settings to have it filled in."
    form = Form(parent, "Safety plan", "Save", submit, Label(advice, "quiet"), grid)
    form.buttons.insertWidget(0, button("Export as PDF…", hand_out))
    form.resize(820, 600)
    form.open()
