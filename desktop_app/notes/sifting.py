"""Keeps those of an excerpt's sentences that hold. The source's own words stand in for the rest."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from msgspec.structs import replace

from desktop_app.notes.check import Verdict, judge
from desktop_app.notes.corrections import corrected_figures
from desktop_app.notes.excerpts import Excerpt
from desktop_app.notes.mending import mended
from desktop_app.notes.note import Sentence
from desktop_app.notes.quotations import quotation, spelled_out
from desktop_app.notes.revisions import Revisions
from desktop_app.notes.support import left_out
from desktop_app.notes.writing import Fact
from desktop_app.safety.guard import Guard
from desktop_app.transcripts.passages import Passage
from desktop_app.transcripts.vocabulary import words

if TYPE_CHECKING:
    from model_store.classifier import Classifier

DETAIL = 0.6  # how much a detail is needed, beside an essential fact
OWN_WORTH = 0.7  # how far a sentence's worth counts, beside its passage's


class Sifter:
    def __init__(
        self, passages: Sequence[Passage], reader: "Classifier", checker: "Classifier", guard: Guard
    ) -> None:
        self._revisions = Revisions(passages)
        self._reader, self._checker, self._guard = reader, checker, guard

    def sift(self, facts: Sequence[Fact], excerpt: Excerpt) -> Iterator[tuple[Sentence, float]]:
        """Each with how much it is needed."""
        facts = [mended(f) for f in facts if not excerpt.retracted & set(words(f.sentence))]
        replaced = self._revisions.replaced([f.sentence for f in facts], excerpt.passage, self._checker)
        current = [fact for fact in facts if fact.sentence not in replaced]
        verdicts = judge(current, excerpt, self._checker, self._guard)
        faults = [verdict.fault for verdict in verdicts]
        if excerpt.passage.role is None and (any(faults) or not facts or left_out(facts, excerpt.said)):
            yield (
                Sentence(spelled_out(excerpt), excerpt.topic, excerpt.passage.turns, "quoted"),
                excerpt.worth,
            )
            return
        # Where the writer sees nothing, the passage is still offered; a correction is always needed.
        unwritten = excerpt.worth * (1 if corrected_figures(excerpt.said) else DETAIL)
        lost = [] if facts else [(unwritten, excerpt.topic)]
        for fact, verdict in zip(current, verdicts, strict=True):
            need = _need(fact, verdict, excerpt)
            topic = excerpt.topic if excerpt.is_under_heading and fact.topic != "appointment" else fact.topic
            if verdict.fault:
                lost.append((need, topic))
            else:
                yield Sentence(fact.sentence, topic, excerpt.evidence_for(fact.sentence), "written"), need
        can_quote = not replaced and not excerpt.retracted and not excerpt.is_risk
        if lost and can_quote and (quoted := quotation(excerpt, self._reader)):
            need, topic = max(lost)
            yield replace(quoted, topic=topic), need * (1 if all(faults) else DETAIL)


def _need(fact: Fact, verdict: Verdict, excerpt: Excerpt) -> float:
    guessed = excerpt.worth * (1 if fact.essential else DETAIL)
    return guessed if verdict.worth is None else float(verdict.worth**OWN_WORTH * guessed ** (1 - OWN_WORTH))
