"""Arranges a note's sentences under its template's sections."""

from dataclasses import dataclass

from desktop_app.notes.note import Note, RiskEntry, Sentence
from desktop_app.notes.templates import RISK, Section
from desktop_app.safety.statements import KIND_NAMES, STATUS_NAMES

NOT_DISCUSSED = "Nothing is written here yet. Add what applies."
NO_RISK_FOUND = "No risk statement was found in the text. Record your own assessment."
NOT_SCANNED = "The text has not been read for risk statements. Record your own assessment."
ASSESS_RISK = "Record your own assessment."


@dataclass(frozen=True)
class LaidOut:
    section: Section
    notice: str | None  # a prompt to the clinician, never part of the record
    sentences: list[Sentence]
    risk: list[RiskEntry]

    @property
    def paragraphs(self) -> list[str]:
        prose = " ".join(sentence.text.strip() for sentence in self.sentences if sentence.text.strip())
        return [*map(risk_text, self.risk), *filter(None, [prose])]


def risk_text(entry: RiskEntry) -> str:
    return f"{KIND_NAMES[entry.statement.kind]}, {STATUS_NAMES[entry.statement.status]}: {quoted_risk(entry)}"


def quoted_risk(entry: RiskEntry) -> str:
    asked = f" (in reply to “{entry.statement.question}”)" if entry.statement.question else ""
    return f"“{entry.statement.words}”{asked}"


def lay_out(note: Note) -> list[LaidOut]:
    sections = note.template.with_risk
    placed: dict[str, list[Sentence]] = {section.title: [] for section in sections}
    homes = {topic: section.title for section in reversed(sections) for topic in section.topics}
    for sentence in note.sentences:
        pinned = sentence.section if sentence.section in placed else None
        placed[pinned or homes.get(sentence.topic, sections[0].title)].append(sentence)
    laid_out = []
    for section in sections:
        sentences = sorted(placed[section.title], key=lambda sentence: _place(sentence, section))
        risk = [entry for entry in note.risk if entry.review != "dismissed"] if section.title == RISK else []
        laid_out.append(LaidOut(section, _notice(note, section, sentences), sentences, risk))
    return laid_out


def as_text(sections: list[LaidOut]) -> str:
    return "\n\n".join(
        "\n".join([part.section.title, *part.paragraphs]) for part in sections if part.paragraphs
    )


def _place(sentence: Sentence, section: Section) -> tuple[int, int]:
    """By topic, then as it was said. What the clinician added comes last."""
    if not sentence.evidence or sentence.topic not in section.topics:
        return len(section.topics), 0
    if sentence.topic == "response" and "intervention" in section.topics:
        return section.topics.index("intervention"), sentence.evidence[-1]  # beside what prompted it
    return section.topics.index(sentence.topic), sentence.evidence[-1]


def _notice(note: Note, section: Section, sentences: list[Sentence]) -> str | None:
    if any(sentence.origin == "own" and not sentence.evidence and sentence.text for sentence in sentences):
        return None
    if section.title == RISK:
        return ASSESS_RISK if note.risk else NO_RISK_FOUND if note.scanned else NOT_SCANNED
    return section.reminder or (None if sentences else NOT_DISCUSSED)
