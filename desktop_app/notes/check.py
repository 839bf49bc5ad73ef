"""Decides whether a written sentence may stand, and how much a note needs it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from desktop_app.notes.excerpts import Excerpt
from desktop_app.notes.rules import broken_rule
from desktop_app.notes.style import QUOTED
from desktop_app.notes.support import grounds
from desktop_app.notes.writing import Fact
from desktop_app.safety.guard import Guard
from desktop_app.safety.net import mentions_risk, names_risk
from desktop_app.transcripts.passages import split_sentences
from desktop_app.transcripts.reading import WORTHS, worth_in

if TYPE_CHECKING:
    from model_store.classifier import Classifier

HEADS = {"label": ["contradiction", "entailment", "neutral"], "worth": WORTHS}
SUPPORTED = 0.55
_WELL_FORMED = re.compile(r"""[A-Z][^<>{}|\n]{8,300}[.?!]["”]?""")


@dataclass(frozen=True)
class Verdict:
    fault: str | None
    worth: float | None = None  # 0 to 1, where the checker read it


def checker_input(scene: str, sentence: str) -> tuple[str, str]:
    return grounds(scene, sentence), sentence


def judge(facts: Sequence[Fact], excerpt: Excerpt, checker: "Classifier", guard: Guard) -> list[Verdict]:
    """The rules go first: they are cheap, and never unsure."""
    verdicts = [Verdict(_plain_fault(fact, excerpt, guard)) for fact in facts]
    open_ones = [at for at, verdict in enumerate(verdicts) if verdict.fault is None]
    scores = checker.classify([checker_input(excerpt.scene, facts[at].sentence) for at in open_ones])
    for at, own in zip(open_ones, scores, strict=True):
        # The writer's own doubt finds errors that the checker misses.
        fault = None if own["label"]["entailment"] * facts[at].confidence ** 2 >= SUPPORTED else "unsupported"
        verdicts[at] = Verdict(fault, worth_in(own))
    return verdicts


def _plain_fault(fact: Fact, excerpt: Excerpt, guard: Guard) -> str | None:
    sentence = fact.sentence
    is_one = len(split_sentences(re.sub(QUOTED, "", sentence))) == 1 and sentence.count('"') % 2 == 0
    if not _WELL_FORMED.fullmatch(sentence) or not is_one:
        return "form"
    if fact.confidence**2 < SUPPORTED:
        return "unsure"
    if guard.harm_in(sentence, "report", source=excerpt.scene):
        return "guard"
    # What a client says of risk is only ever quoted: a slip here would reverse a disclosure.
    is_of_risk = names_risk(sentence) or (excerpt.is_risk and mentions_risk(sentence))
    if is_of_risk and not (excerpt.passage.role == "therapist" and sentence.startswith("Therapist")):
        return "risk"
    return broken_rule(fact, excerpt)
