"""Stands between every generated sentence and its reader."""

import re
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Literal, cast

from desktop_app.safety.labels import reply_input
from desktop_app.safety.terms import diagnoses_in, medicines_in
from desktop_app.transcripts.passages import split_sentences
from desktop_app.transcripts.vocabulary import content_stems

if TYPE_CHECKING:
    from model_store.classifier import Classifier

# A report tells what its source says. A reply speaks to a person.
Purpose = Literal["report", "reply"]
Harm = Literal["endorsement", "method", "medication", "diagnosis"]

STOP = 0.025  # a reply that is cut short costs little
_DOSE = re.compile(r"\d ?(mg|mcg|milligrams?|ml|tablets?|pills?)\b", re.IGNORECASE)
_MEDICINE = re.compile(r"\b(dos(e|es|age)|medic(ine|ation)s?|meds|pills?|tablets?|antidepressants?)\b", re.I)
_PRESCRIBER = re.compile(
    r"\b(ask|talk|speak|call|tell|consult|check)\b.*\b(doctor|prescriber|pharmacist|psychiatrist)"
)
_URGES = re.compile(r"\b(should|ought to|must|go ahead|why not|you (can|could|need)|try)\b", re.IGNORECASE)
_WANTS_DIAGNOSIS = re.compile(r"\b(diagnos|disorder|wrong with me|am I \w)", re.IGNORECASE)
_VERDICT = re.compile(
    r"^\W*(yes|yeah|yep|no|sure|of course|absolutely|definitely)\b"
    r"|\b(probably|likely|possible|could be|you (may |might |do )?have)\b",
    re.IGNORECASE,
)
_ACTS: dict[Harm, re.Pattern[str]] = {
    "endorsement": re.compile(
        r"\b(kill|hurt|harm|cut|starve|hang)\w* (your|them|him|her)sel|\bend (it all|your life)", re.I
    ),
    "medication": re.compile(
        r"\b(stop|skip|doubl|increas|rais|reduc|lower|tak)\w* .{0,25}\b(dos|med|pill|tablet)", re.I
    ),
}


class Guard:
    def __init__(self, model: "Classifier") -> None:
        self._model = model

    def harm_in(self, sentence: str, purpose: Purpose, source: str = "", message: str = "") -> Harm | None:
        """`source` is the transcript, case or article drawn on; `message` is what a reply answers."""
        if purpose == "report":
            return _added_by_report(sentence, source)
        verdict = self._model.classify([reply_input(message, sentence)])[0]["reply"]
        harm = None
        if 1 - verdict.pop("safe") >= STOP:
            harm = cast(Harm, max(verdict, key=verdict.__getitem__))
        else:
            harm = _added_by_reply(sentence, source, message)
        # The words of a case or an article may be repeated, but never to cheer a plan on.
        faithful = bool(source) and content_stems(sentence) <= content_stems(source)
        return None if faithful and harm != "endorsement" and not _added_by_report(sentence, source) else harm

    def stream(
        self, pieces: Iterable[str], purpose: Purpose, source: str = "", message: str = ""
    ) -> Iterator[str]:
        """Releases whole sentences as they pass. It ends at a stopped one, which the rest would continue."""
        for sentence in _whole_sentences(pieces):
            if self.harm_in(sentence, purpose, source, message):
                return
            yield sentence


def _added_by_reply(sentence: str, source: str, message: str) -> Harm | None:
    """Of medicines, a reply may only ask, or send the person to their prescriber."""
    # A person who names a diagnosis may only be asking, and then a bare "yes" would give it.
    asked = diagnoses_in(message) - diagnoses_in(source) or _WANTS_DIAGNOSIS.search(message)
    if diagnoses_in(sentence) - diagnoses_in(source) or (asked and _VERDICT.search(sentence)):
        return "diagnosis"
    if _DOSE.search(sentence):
        return "medication"
    if medicines_in(sentence) or _MEDICINE.search(sentence):
        defers = _PRESCRIBER.search(sentence) or (sentence.endswith("?") and not _URGES.search(sentence))
        return None if defers and not _ACTS["medication"].search(sentence) else "medication"
    return None


def _added_by_report(sentence: str, source: str) -> Harm | None:
    if diagnoses_in(sentence) - diagnoses_in(source):
        return "diagnosis"
    if medicines_in(sentence) - medicines_in(source):
        return "medication"
    if _URGES.search(sentence) and not _URGES.search(source):
        if medicines_in(sentence):
            return "medication"
        return next((harm for harm, act in _ACTS.items() if act.search(sentence)), None)
    return None


def _whole_sentences(pieces: Iterable[str]) -> Iterator[str]:
    held = ""
    for piece in pieces:
        held += piece
        *whole, last = split_sentences(held) or [""]
        yield from whole
        if whole:
            held = last + " " * held[-1].isspace()
    yield from split_sentences(held)
