"""Decides whether a written sentence may stand."""

import re
from typing import TYPE_CHECKING

from desktop_app.notes.claims import contradiction
from desktop_app.notes.corrections import put_right
from desktop_app.notes.excerpts import Excerpt, speaker_of
from desktop_app.notes.mentions import NEGATORS
from desktop_app.notes.support import left_out, unsupported
from desktop_app.safety.guard import Guard
from desktop_app.safety.net import mentions_risk
from desktop_app.transcripts.passages import split_sentences
from desktop_app.transcripts.vocabulary import words

if TYPE_CHECKING:
    from model_store.classifier import Classifier

ENTAILED = 0.9
_WELL_FORMED = re.compile(r"""[A-Z][^<>{}|\n]{8,300}[.]["”]?""")


def fault_in(sentence: str, excerpt: Excerpt, checker: "Classifier", guard: Guard) -> str | None:
    """Names what is wrong. The rules go first: they are cheap, and catch what entailment misses."""
    evidence = f"{excerpt.asked} {excerpt.said}"
    if not _WELL_FORMED.fullmatch(sentence) or len(split_sentences(re.sub(r'"[^"]*"', "", sentence))) > 1:
        return "form"
    if guard.harm_in(sentence, "report", source=evidence):
        return "guard"
    # To call a risk absent is for the finder's quotations alone: a slip here would reverse a disclosure.
    if excerpt.passage.role != "therapist" and mentions_risk(sentence) and NEGATORS & set(words(sentence)):
        return "risk denied"
    if unsupported(sentence, evidence, excerpt.topic):
        return "unsupported word"
    if excerpt.passage.role is None and left_out(sentence, excerpt.said, excerpt.topic):
        return "omission"
    if fault := contradiction(sentence, excerpt):
        return fault
    return None if entailment(sentence, excerpt, checker) >= ENTAILED else "entailment"


def entailment(sentence: str, excerpt: Excerpt, checker: "Classifier") -> float:
    if excerpt.passage.role is None:
        premise = f"The therapist's notes on the client: {excerpt.said}"
    else:
        lead = f'{speaker_of(excerpt.lead)} said: "{excerpt.asked}" ' if excerpt.lead else ""
        premise = f'{lead}{speaker_of(excerpt.passage)} said: "{put_right(excerpt.said)}"'
    return checker.classify([(premise, sentence)])[0]["label"]["entailment"]
