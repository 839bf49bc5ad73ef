"""Makes and changes the user's own templates."""

from functools import partial

from PySide6.QtWidgets import QGridLayout, QLineEdit, QWidget

from desktop_app.notes.templates import TOPIC_NAMES, Section, Template, built_in
from desktop_app.records import preferences
from desktop_app.transcripts.reading import Topic
from desktop_app.ui.desk import Desk
from desktop_app.ui.dialogs import Form, confirm
from desktop_app.ui.text_boxes import TextBox
from desktop_app.ui.widgets import Choice, Label, button, column, labelled, line_edit, row
from desktop_app.workflows import templates


def edit_templates(parent: QWidget, desk: Desk) -> None:
    desk.ask(parent, templates.all_templates, lambda known: _TemplateForm(parent, desk, known).open())


class _TemplateForm(Form):
    def __init__(self, parent: QWidget, desk: Desk, known: list[Template]) -> None:
        starts = {each: f"A copy of {each.name}" if each in built_in() else each.name for each in known}
        start = Choice("Start from", starts, lambda chosen: self._load(chosen))
        name: QLineEdit = line_edit("Template name")
        titles = TextBox("Section titles, one a line")
        homes: dict[Topic, Choice[int]] = {topic: Choice(text, {}) for topic, text in TOPIC_NAMES.items()}
        grid = QGridLayout()
        grid.setHorizontalSpacing(14)
        for at, choice in enumerate(homes.values()):
            grid.addLayout(labelled(choice), at // 3, at % 3)
        left = column(
            labelled(start), labelled(name), labelled(titles), Label("Risk is added to every note.", "quiet")
        )
        right = column(Label("Where each kind of sentence goes"), grid, None)
        super().__init__(parent, "Templates", "Save", self._save, row(left, right, gap=28))
        self._desk, self._name, self._titles, self._homes = desk, name, titles, homes
        self._delete = button("Delete…", self._confirm_deleting)
        self.buttons.insertWidget(0, self._delete)
        self._shown: list[str] = []
        for topic, choice in homes.items():
            choice.activated.connect(partial(self._place, topic))
        titles.textChanged.connect(self._offer_sections)
        self.resize(920, 520)
        self._load(known[0])

    def _load(self, template: Template) -> None:
        self._source, self._replacing = template, "" if template in built_in() else template.name
        self._delete.setVisible(bool(self._replacing))
        self._name.setText(self._replacing or f"My {template.name}")
        self._placed = {
            topic: (section.title, at)
            for at, section in enumerate(template.sections)
            for topic in section.topics
        }
        self._titles.setPlainText("\n".join(section.title for section in template.sections))

    def _place(self, topic: Topic, at: int) -> None:
        self._placed[topic] = self._shown[at], at

    def _offer_sections(self) -> None:
        """A topic follows its section when that is moved, and keeps its place when that is renamed."""
        self._shown = [line.strip() for line in self._titles.toPlainText().splitlines() if line.strip()]
        for topic, choice in self._homes.items():
            title, at = self._placed.get(topic, ("", 0))
            choice.offer(dict(enumerate(self._shown)))
            choice.choose(self._shown.index(title) if title in self._shown else min(at, len(self._shown) - 1))

    def _save(self) -> None:
        reminders = {section.title: section.reminder for section in self._source.sections}
        sections = tuple(
            Section(
                title,
                tuple(topic for topic, home in self._homes.items() if home.value == at),
                reminders.get(title),
            )
            for at, title in enumerate(self._shown)
        )
        template = Template(self._name.text().strip(), sections)
        self._desk.submit(
            self, partial(templates.save_template, template=template, replacing=self._replacing)
        )

    def _confirm_deleting(self) -> None:
        delete = partial(self._desk.submit, self, partial(preferences.delete_template, name=self._replacing))
        confirm(self, "Delete this template?", "Notes that use it keep their sections.", "Delete", delete)
