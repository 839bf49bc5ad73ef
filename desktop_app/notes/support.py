"""Which spoken words stand behind a written one."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cache

from desktop_app.notes.writing import Fact
from desktop_app.transcripts.reading import Topic
from desktop_app.transcripts.vocabulary import content_stems, function_words, stem, word_list, words

# Words that only name the kind of fact.
_TOPIC_WORDS: dict[Topic, str] = {
    "homework": "homework assigned planned practice task",
    "measure": "score scored rated rating compared",
    "response": "rated rating thought",
    "appointment": "next appointment scheduled set",
    "plan": "plan homework assigned task",
    "goal": "goal want rated",
    "medication": "dose medication",
    "intervention": "exercise began psychoeducation practice",
    "assessment": "view impression assessed",
    "history": "history",
}
_CLAIM_WORDS = "agree decline deny suggest advise recommend propose encourage plan intend consider"


@cache
def _supported_by() -> dict[str, set[str]]:
    table: dict[str, set[str]] = defaultdict(set)
    for line in word_list("same-meaning"):
        written, spoken = line.split("<")
        for word in written.split():
            table[stem(word)] |= {stem(each) for each in spoken.split()}
    return dict(table)


@cache
def framing(topic: Topic) -> frozenset[str]:
    allowed = " ".join([*word_list("reporting-words"), _CLAIM_WORDS, _TOPIC_WORDS.get(topic, "")])
    return frozenset(map(stem, allowed.split()))


def claimed(sentence: str) -> set[str]:
    """The stems of what it states, without those that only report it."""
    return content_stems(sentence) - framing("stressor")


def grounds(scene: str, sentence: str) -> str:
    """The scene from the first turn that the sentence draws on. The rest would only slow its check."""
    context, bar, passage = scene.rpartition("|")
    turns = re.split(r"(?=\b(?:Therapist|Client|Attendee): )", context)
    wanted, kept = claimed(sentence), 1
    for back, turn in enumerate([passage, *reversed(turns)]):
        spoken = content_stems(turn)
        if given := {word for word in wanted if spoken & {word, *_supported_by().get(word, ())}}:
            wanted, kept = wanted - given, max(kept, back)
    return "".join(turns[-kept:]) + bar + passage


def sources_of(word: str) -> set[str]:
    """The stems of spoken words that would support this one."""
    return {stem(word), *_supported_by().get(stem(word), ())}


def left_out(facts: Sequence[Fact], jotting: str) -> list[str]:
    """The clinician wrote down only what mattered, so none of it may go missing."""
    sentence = " ".join(fact.sentence for fact in facts)
    kept = {source for word in words(sentence) for source in sources_of(word)}
    kept = kept.union(*(framing(fact.topic) for fact in facts))
    # A lone letter may stand for "died" or "positive".
    letters = [
        letter for letter in re.findall(r"(?<!\S)[b-z](?=[. ])", jotting) if letter not in words(sentence)
    ]
    return letters + [
        word for word in words(jotting) if word not in function_words() and stem(word) not in kept
    ]
