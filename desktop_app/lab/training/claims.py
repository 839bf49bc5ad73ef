"""Training examples for the checker: note sentences, true and false, beside their excerpts."""

import random
import re
from pathlib import Path

from desktop_app.lab import datasets
from desktop_app.lab.training.marking import mark
from desktop_app.notes.check import checker_input
from desktop_app.notes.revisions import Revisions, revision_input
from desktop_app.transcripts.passages import passages_of
from desktop_app.transcripts.reading import WORTHS
from model_store.examples import Example

_LABELS = {
    "true": ["entailment"],
    **{kind: ["neutral"] for kind in ("unrelated", "invented", "unclear")},
    **{kind: ["contradiction"] for kind in ("person", "negation", "number", "agreement")},
}
_STANDS, _REPLACED = {"label": ["entailment", "neutral"]}, {"label": ["contradiction"]}
_REVISITED = 400


class Claims:
    def __init__(self, data: Path) -> None:
        self._sessions = [(session, list(mark(session))) for session in datasets.labelled(data)]

    def free(self, epoch: int) -> list[Example]:
        """As a clinician writes: first the false sentences made for it, then a freer writer's mistakes."""
        dice = random.Random(epoch)
        return _judged("free", dice) if epoch else self._twins(dice)

    def plain(self, epoch: int) -> list[Example]:
        """The writer's own sentences, and figures replaced later. Some free ones keep that skill alive."""
        dice = random.Random(epoch)
        rows = (line.split("|", 2) for line in datasets.data_lines(*datasets.training_files("corrections")))
        true = [
            (m.excerpt.scene, fact.sentence) for _, own in self._sessions for m in own for fact in m.plain
        ]
        return [
            *_judged("plain", dice),
            *(_claim(*pair, "true", dice) for pair in dice.sample(true, _REVISITED)),
            *(Example(*revision_input(c, s), _STANDS if v == "stands" else _REPLACED) for v, s, c in rows),
            *self._standing(dice),
            *dice.sample(self._twins(dice), _REVISITED),
        ]

    def _twins(self, dice: random.Random) -> list[Example]:
        every = [marked for _, own in self._sessions for marked in own]
        stated = [marked for marked in every if marked.visible_facts]
        examples = [
            _claim(m.excerpt.scene, sentence, kind, dice) for m in every for kind, sentence in m.false
        ]
        for at, marked in enumerate(stated):
            scene = marked.excerpt.scene
            if dice.random() < (0.8 if marked.false else 0.05):
                examples.append(_claim(scene, dice.choice(marked.visible_facts).sentence, "true", dice))
            if dice.random() < 0.04:
                elsewhere = stated[at - dice.randint(6, 14)].visible_facts[0].sentence
                examples.append(_claim(scene, elsewhere, "unrelated", dice))
        return examples

    def _standing(self, dice: random.Random) -> list[Example]:
        """A session's labelled figures are its final ones, so no later turn replaces them."""
        pairs = []
        for session, own in self._sessions:
            revisions = Revisions(passages_of(session.transcript))
            for marked in own:
                for fact in marked.plain:
                    later = revisions.suspects(fact.sentence, marked.passage)
                    pairs += [(excerpt.scene, fact.sentence) for excerpt in later]
        return [Example(*revision_input(*pair), _STANDS) for pair in dice.sample(pairs, _REVISITED)]


def _judged(name: str, dice: random.Random) -> list[Example]:
    rows = (line.split("|", 2) for line in datasets.data_lines(datasets.TRAINING / "checker" / f"{name}.txt"))
    return [_claim(scene, sentence, verdict, dice) for verdict, sentence, scene in rows]


def _claim(scene: str, sentence: str, verdict: str, dice: random.Random) -> Example:
    """`verdict` is "true" or a kind of error, and may end with the sentence's worth, 0 to 2."""
    kind, *worth = verdict.split()
    labels = {"label": _LABELS.get(kind, ["contradiction", "neutral"])}
    if worth:
        labels["worth"] = [WORTHS[int(worth[0])]]
    elif dice.random() < 0.12:  # as a clinician would write it
        sentence = re.sub(r"^Client\b(?!')", dice.choice(("She", "He", "Patient", "Pt", "They")), sentence)
    return Example(*checker_input(scene, sentence), labels)
