"""One pass of a small encoder over every passage, which the features share."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, cast, get_args

from desktop_app.transcripts.passages import Passage
from desktop_app.transcripts.shorthand import spell_out

if TYPE_CHECKING:
    from model_store.classifier import Classifier, Scores

Topic = Literal[
    "stressor",
    "symptom",
    "functioning",
    "substance",
    "medication",
    "history",
    "support",
    "goal",
    "homework",
    "measure",
    "observation",
    "intervention",
    "response",
    "assessment",
    "plan",
    "appointment",
    "safety",
]
TOPICS: tuple[Topic, ...] = get_args(Topic)
WORTHS = ["none", "detail", "essential"]
HEADS: dict[str, list[str]] = {
    "topic": list(TOPICS),
    "worth": WORTHS,
    "risk": ["no", "yes"],
}
_STEP = 64


@dataclass(frozen=True)
class Reading:
    passage: Passage
    topic: Topic
    worth: float  # 0 to 1: how much a note needs it
    risk: float  # 0 to 1: how likely it is to bear on risk


def wording(passage: Passage) -> str:
    """The text as the encoders see it."""
    text = passage.text if passage.role else spell_out(passage.text)
    return text.replace("’", "'").replace("“", '"').replace("”", '"')


def reader_input(passage: Passage) -> tuple[str, str]:
    speaker = {None: "note", "therapist": "therapist"}.get(passage.role, "client")
    return wording(passage.cue) if passage.cue else "", f"{speaker}: {wording(passage)}"


def worth_in(scores: "Scores") -> float:
    return scores["worth"]["essential"] + 0.6 * scores["worth"]["detail"]


def read(
    passages: Sequence[Passage], reader: "Classifier", progress: Callable[[float], None] = lambda _: None
) -> list[Reading]:
    readings = []
    for start in range(0, len(passages), _STEP):
        progress(start / len(passages))
        batch = passages[start : start + _STEP]
        for passage, scores in zip(batch, reader.classify([reader_input(p) for p in batch]), strict=True):
            topic = cast(Topic, max(scores["topic"], key=scores["topic"].__getitem__))
            readings.append(Reading(passage, topic, worth_in(scores), scores["risk"]["yes"]))
    return readings
