from functools import partial

from PySide6.QtWidgets import QWidget

from desktop_app.notes.style import read_abbreviations
from desktop_app.notes.templates import Template
from desktop_app.records import preferences
from desktop_app.records.preferences import Settings
from desktop_app.records.vault import Vault
from desktop_app.safety.crisis import crisis_lines
from desktop_app.ui.desk import Desk
from desktop_app.ui.dialogs import Form
from desktop_app.ui.text_boxes import PrivateText
from desktop_app.ui.widgets import Choice, labelled, line_edit, row
from desktop_app.workflows.models import DEFAULT_WRITER, writers
from desktop_app.workflows.templates import all_templates


def edit_settings(parent: QWidget, desk: Desk) -> None:
    desk.ask(
        parent,
        lambda vault: (preferences.settings(vault), all_templates(vault), writers()),
        lambda found: _open(parent, desk, *found),
    )


def _open(
    parent: QWidget, desk: Desk, settings: Settings, templates: list[Template], models: list[str]
) -> None:
    clinician = line_edit("Your name and credentials", settings.clinician)
    line = line_edit("Crisis line, as clients should read it", settings.crisis_line)
    regions = {"": "Your own wording"} | {region: region for region in crisis_lines()}
    region = Choice("Region", regions, lambda chosen: line.setText(crisis_lines().get(chosen, line.text())))
    region.choose(next((name for name, text in crisis_lines().items() if text == settings.crisis_line), ""))
    choices = {
        "template": Choice("Usual template", {template.name: template.name for template in templates}),
        "writer": Choice(
            "Writing model", {name: "Standard" if name == DEFAULT_WRITER else name for name in models}
        ),
        "appearance": Choice("Appearance", {"system": "As the system", "light": "Light", "dark": "Dark"}),
    }
    wording = {
        "length": Choice("Length of a draft", {"detailed": "Detailed", "brief": "Brief"}),
        "term": Choice("Word for the person", {"client": "Client", "patient": "Patient"}),
        "abbreviate": Choice(
            "Your abbreviations are", {"read": "Read in shorthand", "write": "Written in notes too"}
        ),
    }
    abbreviations = PrivateText("Your abbreviations, one a line")
    abbreviations.setPlaceholderText("BA = behavioral activation")
    abbreviations.setPlainText(settings.abbreviations)
    abbreviations.setMaximumHeight(96)
    for name, choice in (choices | wording).items():
        choice.choose(getattr(settings, name))

    def submit() -> None:
        typed = {"clinician": clinician.text().strip(), "crisis_line": line.text().strip()}
        chosen = {name: choice.value for name, choice in (choices | wording).items()}
        desk.submit(form, partial(_save, **typed, **chosen, abbreviations=abbreviations.toPlainText()))

    rows = (row(*map(labelled, each.values())) for each in (choices, wording))
    fields = labelled(clinician), *rows, labelled(abbreviations), labelled(region), labelled(line)
    form = Form(parent, "Settings", "Save", submit, *fields)
    form.setMinimumWidth(600)
    form.open()


def _save(vault: Vault, /, **changes: str) -> None:
    read_abbreviations(changes["abbreviations"])
    preferences.change_settings(vault, **changes)
