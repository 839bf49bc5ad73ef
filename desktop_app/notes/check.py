"""Decides whether a written sentence may stand."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from desktop_app.notes.excerpts import Excerpt
from desktop_app.notes.rules import broken_rule
from desktop_app.notes.style import QUOTED
from desktop_app.notes.writing import Fact
from desktop_app.safety.guard import Guard
from desktop_app.safety.net import names_risk
from desktop_app.transcripts.passages import split_sentences

if TYPE_CHECKING:
    from model_store.classifier import Classifier

HEADS = {"label": ["contradiction", "entailment", "neutral"]}
SUPPORTED = 0.8
LEAST_CONFIDENCE = 0.65
_WELL_FORMED = re.compile(r"""[A-Z][^<>{}|\n]{8,300}[.?!]["”]?""")


def faults_in(
    facts: Sequence[Fact], excerpt: Excerpt, checker: "Classifier", guard: Guard
) -> list[str | None]:
    """Names what is wrong with each. The rules go first: they are cheap, and never unsure."""
    faults = [_plain_fault(fact, excerpt, guard) for fact in facts]
    open_ones = [at for at, fault in enumerate(faults) if fault is None]
    verdicts = checker.classify([(excerpt.scene, facts[at].sentence) for at in open_ones])
    for at, verdict in zip(open_ones, verdicts, strict=True):
        faults[at] = None if verdict["label"]["entailment"] >= SUPPORTED else "unsupported"
    return faults


def _plain_fault(fact: Fact, excerpt: Excerpt, guard: Guard) -> str | None:
    sentence = fact.sentence
    is_one = len(split_sentences(re.sub(QUOTED, "", sentence))) == 1 and sentence.count('"') % 2 == 0
    if not _WELL_FORMED.fullmatch(sentence) or not is_one:
        return "form"
    if fact.confidence < LEAST_CONFIDENCE:
        return "unsure"
    if guard.harm_in(sentence, "report", source=excerpt.scene):
        return "guard"
    # What a client says of risk is only ever quoted: a slip here would reverse a disclosure.
    if names_risk(sentence) and not (
        excerpt.passage.role == "therapist" and sentence.startswith("Therapist")
    ):
        return "risk"
    return broken_rule(fact, excerpt)
