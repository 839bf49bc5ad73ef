"""A template only says where each topic goes, so switching it loses nothing."""

from functools import cache

import msgspec

from desktop_app.errors import Refusal
from desktop_app.transcripts.reading import Topic
from resources import RESOURCES

RISK = "Risk"
TOPIC_NAMES: dict[Topic, str] = {
    "stressor": "Presenting problem and events",
    "symptom": "Symptoms",
    "functioning": "Functioning",
    "substance": "Substance use",
    "medication": "Medicines",
    "history": "History",
    "support": "Supports and strengths",
    "goal": "Goals and motivation",
    "homework": "Homework reviewed",
    "measure": "Scores",
    "observation": "Observations",
    "intervention": "Interventions",
    "response": "Response",
    "assessment": "Assessment and progress",
    "plan": "Plan and new homework",
    "appointment": "Next appointment",
}


class Section(msgspec.Struct, frozen=True):
    title: str
    topics: tuple[Topic, ...] = ()
    reminder: str | None = None  # shown until the clinician has written in the section


class Template(msgspec.Struct, frozen=True):
    name: str
    sections: tuple[Section, ...]

    @property
    def with_risk(self) -> tuple[Section, ...]:
        """Every note has a risk section, whatever its template."""
        return (*self.sections, Section(RISK, ("safety",)))

    def check(self) -> None:
        titles = [section.title.strip().casefold() for section in self.with_risk]
        if not self.name.strip():
            raise Refusal("Give the template a name.")
        if not self.sections or not all(titles):
            raise Refusal("A template needs at least one section, and each needs a title.")
        if len(set(titles)) < len(titles):
            raise Refusal("Two sections have the same title. Risk is added to every note already.")


@cache
def built_in() -> list[Template]:
    paths = sorted(
        (RESOURCES / "templates").glob("*.toml"), key=lambda path: (path.stem != "soap", path.stem)
    )
    return [msgspec.toml.decode(path.read_bytes(), type=Template) for path in paths]


def named(name: str, templates: list[Template]) -> Template:
    for template in templates:
        if template.name.casefold() == name.casefold():
            return template
    raise Refusal(f"There is no such template: choose from {', '.join(t.name for t in templates)}.")
