"""Checks any sentence, such as the clinician's own, against a whole transcript."""

import heapq
import math
from collections import Counter
from dataclasses import dataclass
from typing import TYPE_CHECKING

from desktop_app.notes.check import checker_input
from desktop_app.notes.excerpts import Excerpt, context_of
from desktop_app.notes.support import sources_of
from desktop_app.transcripts.passages import passages_of, split_sentences
from desktop_app.transcripts.transcript import Transcript
from desktop_app.transcripts.vocabulary import NEGATORS, content_stems, function_words, words

if TYPE_CHECKING:
    from model_store.classifier import Classifier

LOOKED_AT = 4
CONTRADICTED = 0.8
MAY_BE_SO = 0.3
SAME_SUBJECT = 0.5  # of the sentence's telling words
_FRAMING = frozenset("client patient therapist reported reports stated states".split())


@dataclass(frozen=True)
class Finding:
    support: float  # from the passage that supports it best
    contradicted_by: tuple[int, ...]  # turns, where no passage supports it


class Sources:
    def __init__(self, transcript: Transcript, checker: "Classifier") -> None:
        self._passages, self._checker = passages_of(transcript), checker
        excerpts = [Excerpt(passage, "stressor") for passage in self._passages]
        # A question contradicts nothing; it is read with its answer.
        self._stems = [
            set()
            if all(s.text.endswith("?") for s in each.passage.sentences())
            else content_stems(f"{each.asked} {each.said}")
            for each in excerpts
        ]
        self._counts = Counter(stem for stems in self._stems for stem in stems)

    def contradicting(self, text: str) -> tuple[int, ...]:
        return tuple(sorted({turn for s in split_sentences(text) for turn in self.check(s).contradicted_by}))

    def check(self, sentence: str) -> Finding:
        shares = self._shares(sentence)
        best = heapq.nlargest(
            LOOKED_AT, (at for at, share in enumerate(shares) if share), key=shares.__getitem__
        )
        excerpts = [Excerpt(self._passages[at], "stressor", context_of(self._passages, at)) for at in best]
        scores = self._checker.classify([checker_input(each.scene, sentence) for each in excerpts])
        verdicts = [each["label"] for each in scores]
        support = max((verdict["entailment"] for verdict in verdicts), default=0)
        for at, excerpt, verdict in zip(best, excerpts, verdicts, strict=True):
            if (
                support < MAY_BE_SO
                and shares[at] >= SAME_SUBJECT
                and verdict["contradiction"] >= CONTRADICTED
            ):
                return Finding(support, excerpt.evidence)
        return Finding(support, ())

    def _shares(self, sentence: str) -> list[float]:
        """How much of it each passage speaks of. Rare words count most, and figures not at all."""
        telling = set(words(sentence)) - function_words() - NEGATORS - _FRAMING
        sources = [sources_of(word) for word in telling if not word[0].isdigit()]
        weights = [
            math.log(1 + len(self._stems) / (2 + sum(self._counts[s] for s in own))) for own in sources
        ]
        return [
            sum(weight for weight, own in zip(weights, sources, strict=True) if own & stems)
            / (sum(weights) or 1)
            for stems in self._stems
        ]
