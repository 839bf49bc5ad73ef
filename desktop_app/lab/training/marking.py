"""Moves a session's labels from its turns to the passages that the models read."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from desktop_app.lab.datasets import Labelled
from desktop_app.notes.excerpts import Excerpt, context_of
from desktop_app.notes.support import framing, sources_of
from desktop_app.notes.writing import Fact
from desktop_app.transcripts.passages import Passage, passages_of
from desktop_app.transcripts.vocabulary import content_stems, function_words, people, stem, words


@dataclass(frozen=True)
class Marked:
    excerpt: Excerpt
    facts: list[Fact]
    plain: list[Fact]
    false: list[tuple[str, str]]  # the kind of error, and the sentence
    risks: list[str] | None  # None where the labels do not say

    @property
    def passage(self) -> Passage:
        return self.excerpt.passage

    @cached_property
    def visible_facts(self) -> list[Fact]:
        """A sentence that needs more than its excerpt would teach the writer to guess."""
        spoken = {stem(word) for word in words(self.excerpt.scene)}
        return [fact for fact in self.facts if _is_visible(fact, spoken)]


def _is_visible(fact: Fact, spoken: set[str]) -> bool:
    stated = [
        w for w in words(fact.sentence) if w not in function_words() and stem(w) not in framing(fact.topic)
    ]
    missing = [word for word in stated if not sources_of(word) & spoken]
    guesses = any(word in people() or (word[0].isdigit() and word not in ("1", "10")) for word in missing)
    # Interventions and protective factors go by names that are seldom spoken.
    return not guesses and len(missing) <= (0.75 if fact.topic in ("intervention", "safety") else 0.55) * len(
        stated
    )


def mark(session: Labelled) -> Iterator[Marked]:
    passages = passages_of(session.transcript)
    excerpts = [Excerpt(passage, "stressor", context_of(passages, at)) for at, passage in enumerate(passages)]
    holders = defaultdict(list)
    for at, passage in enumerate(passages):
        for turn in passage.turns:
            holders[turn].append(at)
    facts, plain, false = defaultdict(list), defaultdict(list), defaultdict(list)
    for turn, own in holders.items():
        for fact in session.facts.get(turn, []):
            facts[_holder(fact.sentence, own, excerpts)].append(fact)
        for fact in session.plain.get(turn, []):
            plain[max(own, key=lambda at: _overlap(fact.sentence, excerpts[at]))].append(fact)
        for kind, sentence in session.false.get(turn, []):
            false[_holder(sentence, own, excerpts)].append((kind, sentence))
    for at, passage in enumerate(passages):
        if session.superseded & set(passage.turns):
            continue
        risks = [risk for turn in passage.turns for risk in session.risks.get(turn, [])]
        shared_turn = len(holders[passage.turns[0]]) > 1
        near_risk = any(turn - back in session.risks for turn in passage.turns for back in (2, 4, -2))
        unclear = (risks and shared_turn) or (not risks and near_risk and passage.role == "client")
        yield Marked(excerpts[at], facts[at], plain[at], false[at], None if unclear else risks)


def _overlap(sentence: str, excerpt: Excerpt) -> int:
    wanted = content_stems(sentence)
    return len(wanted & content_stems(excerpt.said)) + len(wanted & content_stems(excerpt.scene))


def _holder(sentence: str, candidates: list[int], excerpts: list[Excerpt]) -> int:
    """Of a long turn's passages, the one that says most of the sentence, or the next if it ends there."""
    wanted = content_stems(sentence)
    best = max(candidates, key=lambda at: len(wanted & content_stems(excerpts[at].said)))
    if best + 1 in candidates:
        seen, seen_next = (wanted & content_stems(excerpts[at].scene) for at in (best, best + 1))
        return best + (len(seen_next) - len(seen) >= 2)
    return best
