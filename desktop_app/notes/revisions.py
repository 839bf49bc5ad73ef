"""Finds the later turn that replaces a sentence's figure or day: a recount, or a plan haggled down."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from desktop_app.notes.corrections import figures
from desktop_app.notes.excerpts import Excerpt, context_of
from desktop_app.notes.support import claimed, grounds
from desktop_app.transcripts.passages import Passage
from desktop_app.transcripts.vocabulary import content_stems, words

if TYPE_CHECKING:
    from model_store.classifier import Classifier

REPLACED = 0.7
NEAR, FAR = 4, 400  # passages
_WORDED = frozenset("monday tuesday wednesday thursday friday saturday sunday once twice".split())


def revision_input(scene: str, sentence: str) -> tuple[str, str]:
    return f"Later: {grounds(scene, sentence)}", sentence


class Revisions:
    def __init__(self, passages: Sequence[Passage]) -> None:
        self._passages = passages
        self._places = {passage.words: at for at, passage in enumerate(passages)}
        self._particulars = {at: own for at, each in enumerate(passages) if (own := _particulars(each.text))}
        self._stems = {at: content_stems(passages[at].text) for at in self._particulars}

    def replaced(self, sentences: Sequence[str], source: Passage, checker: "Classifier") -> set[str]:
        pairs = [revision_input(later.scene, s) for s in sentences for later in self.suspects(s, source)]
        judged = zip(pairs, checker.classify(pairs), strict=True)
        return {sentence for (_, sentence), own in judged if own["label"]["contradiction"] >= REPLACED}

    def suspects(self, sentence: str, source: Passage) -> list[Excerpt]:
        """The next two turns with another figure or day, and the one further on that is likest."""
        own, start = _particulars(sentence), self._places[source.words] + 1
        if not own or source.role is None:
            return []
        others = [at for at in range(start, start + FAR) if self._particulars.get(at, set()) - own]
        near = [at for at in others if at < start + NEAR][:2]
        subject = claimed(sentence) | own
        likeness = {
            at: len(subject & self._stems[at]) + bool(own & self._particulars[at])
            for at in others
            if at not in near
        }
        far = sorted((at for at in likeness if likeness[at] >= 2), key=likeness.__getitem__)[-1:]
        return [Excerpt(self._passages[at], "stressor", context_of(self._passages, at)) for at in near + far]


def _particulars(text: str) -> set[str]:
    return {*figures(text), *(_WORDED & set(words(text)))}
