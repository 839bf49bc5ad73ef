"""Decides which checked sentences the note has room for."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from desktop_app.notes.note import Sentence
from desktop_app.notes.support import framing
from desktop_app.transcripts.vocabulary import NEGATORS, content_stems, words

LEAST_NEED = 0.58  # below it are details, most of which are unclear out of their context
NEED_TO_QUOTE, NEED_TO_OFFER = 0.6, 0.4
QUOTATIONS_EACH, FEWEST_QUOTATIONS = 0.2, 1  # for each written sentence, and in all
REPEATS = 0.7
RENEGOTIATED_WITHIN = 10  # turns
_JOINING_WORDS = 5
_AHEAD = ("plan", "appointment")


@dataclass(frozen=True)
class Candidate:
    sentence: Sentence
    need: float  # 0 to 1

    @cached_property
    def stems(self) -> set[str]:
        text = self.sentence.text
        return content_stems(text) - framing(self.sentence.topic) - NEGATORS

    @cached_property
    def figures(self) -> set[str]:
        return {stem for stem in self.stems if stem[0].isdigit()}

    @cached_property
    def is_negative(self) -> bool:
        return bool(NEGATORS & set(words(self.sentence.text)))

    @property
    def length(self) -> int:
        return len(self.sentence.text.split())

    def repeats(self, other: "Candidate") -> bool:
        """A new figure or negation is never a repeat, nor is a plan a repeat of what was done."""
        return (
            len(self.stems & other.stems) >= REPEATS * len(self.stems)
            and self.figures <= other.figures
            and self.is_negative == other.is_negative
            and (self.sentence.topic in _AHEAD) == (other.sentence.topic in _AHEAD)
        )

    def gives_way_to(self, other: "Candidate") -> bool:
        """Where a plan is put again soon after, with other figures, the last word on it counts."""
        own, theirs = self.stems - self.figures, other.stems - other.figures
        later = other.sentence.evidence[-1] - self.sentence.evidence[-1]
        is_same = self.sentence.topic == "appointment" or 2 * len(own & theirs) > len(own)
        return (
            self.sentence.topic == other.sentence.topic
            and self.sentence.topic in _AHEAD
            and other.sentence.origin == "written"
            and 0 < later <= RENEGOTIATED_WITHIN
            and is_same
            and not other.is_negative
            and bool(self.figures - other.figures and other.figures - self.figures)
        )


def fit(candidates: Sequence[Candidate], most_words: int) -> tuple[list[Sentence], list[Sentence]]:
    """What the note holds, and what it leaves out, the most needed first. A repeat is in neither."""
    kept: list[Sentence] = []
    left_out: list[Sentence] = []
    distinct = _distinct(candidates)
    most_words -= _JOINING_WORDS
    written = sum(c.sentence.origin == "written" and c.need >= LEAST_NEED for c in distinct)
    quotations = max(FEWEST_QUOTATIONS, int(QUOTATIONS_EACH * written))
    for candidate in distinct:
        is_quoted = candidate.sentence.origin == "quoted"
        is_needed = candidate.need >= (NEED_TO_QUOTE if is_quoted else LEAST_NEED)
        if is_needed and candidate.length <= most_words and (quotations or not is_quoted):
            kept.append(candidate.sentence)
            most_words -= candidate.length
            quotations -= is_quoted
        elif candidate.need >= (NEED_TO_OFFER if is_quoted else 0):
            left_out.append(candidate.sentence)
    return kept, left_out


def _distinct(candidates: Sequence[Candidate]) -> list[Candidate]:
    """Of two that say the same, the written and fuller one stays, and is as needed as either."""
    current = [c for c in candidates if not any(map(c.gives_way_to, candidates))]
    found: list[Candidate] = []
    for candidate in sorted(current, key=lambda c: (c.sentence.origin == "quoted", -len(c.stems))):
        at = next((at for at, other in enumerate(found) if candidate.repeats(other)), None)
        if at is None:
            found.append(candidate)
        else:
            found[at] = Candidate(found[at].sentence, max(found[at].need, candidate.need))
    return sorted(found, key=lambda candidate: -candidate.need)
