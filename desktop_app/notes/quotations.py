"""What stands in for a sentence that failed its check: the speaker's own words."""

from typing import TYPE_CHECKING

from desktop_app.notes.corrections import corrected_figures, figures
from desktop_app.notes.excerpts import Excerpt, speaker_of
from desktop_app.notes.note import Sentence
from desktop_app.transcripts.passages import Passage
from desktop_app.transcripts.reading import read

if TYPE_CHECKING:
    from model_store.classifier import Classifier

LONGEST = 36
_STANDS_ALONE = 18


def quotation(excerpt: Excerpt, reader: "Classifier") -> Sentence | None:
    """None where no short, whole quotation can be had."""
    passage = _shortest_telling_part(excerpt.passage, reader)
    if passage is None:
        return None
    text, evidence = f"{speaker_of(passage)} said: “{passage.verbatim}”", passage.turns
    answers = excerpt.lead and (excerpt.lead.is_question or passage.role != "therapist")
    if excerpt.lead and answers and len(passage.words) < _STANDS_ALONE:
        if not corrected_figures(excerpt.passage.text):
            passage = excerpt.passage  # the answer itself must not be cut off
        text = (
            f"In reply to “{excerpt.lead.verbatim}”, {speaker_of(passage).lower()} said: “{passage.verbatim}”"
        )
        evidence = excerpt.evidence
    return Sentence(text, excerpt.topic, evidence, "quoted")


def spelled_out(excerpt: Excerpt) -> str:
    text = excerpt.said.lstrip("-•* ").rstrip(",; ")
    return text[:1].upper() + text[1:] + "." * (text[-1:] not in '.?!"')


def _shortest_telling_part(passage: Passage, reader: "Classifier") -> Passage | None:
    sentences = passage.sentences()
    # Only the start is trimmed freely: what comes later may take an earlier sentence back.
    ends = {len(sentences), len(sentences) - (len(sentences) > 1 and sentences[-1].is_question)}
    parts = [
        passage.with_words(tuple(word for sentence in sentences[start:end] for word in sentence.words))
        for end in sorted(ends)
        for start in range(end)
    ]
    parts = [part for part in parts if len(part.words) <= LONGEST and not corrected_figures(part.text)]
    if not parts:
        return None
    whole, *readings = read([passage, *parts], reader)
    best = max(readings, key=lambda reading: reading.worth - 0.002 * len(reading.passage.words))
    is_telling = (
        figures(best.passage.text) if corrected_figures(passage.text) else best.worth >= 0.85 * whole.worth
    )
    return best.passage if is_telling else None
