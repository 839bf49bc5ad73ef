"""Makes single facts read as one note. It adds no claim: it only joins them and varies their subject."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from desktop_app.notes.note import Sentence
from desktop_app.transcripts.reading import TOPICS
from desktop_app.transcripts.vocabulary import NEGATORS, people, words

LONGEST_JOINED = 30
NEAR_TURNS = 6
_SUBJECT = re.compile(r"(Client|Patient|Therapist) (?=[a-z])")
# After one of these, "and ..." could be read as part of the clause that it opens.
_OPENS_CLAUSE = frozenset(
    "that if when whether because while which who but how what why until unless though although so as since "
    "he she they and or said".split()
)
_SINGULAR_VERB = re.compile(
    r"(?:^|\b(?:and|but|or|so|yet) |, )(?:(?:also|still|now|\w+ly|often|never|just|no longer) )*\w+s\b"
)


def composed(sentences: Sequence[Sentence]) -> list[Sentence]:
    """By topic, then as they were said. A topic stays together in every template."""
    ordered = sorted(sentences, key=lambda s: (TOPICS.index(s.topic), s.evidence[-1:]))
    joined: list[Sentence] = []
    for sentence in ordered:
        if joined and (both := _joined(joined[-1], sentence)):
            joined[-1] = both
        else:
            joined.append(sentence)
    varied: list[Sentence] = []
    for at, sentence in enumerate(joined):
        # Every third names the client again, so that "They" is never far from its meaning.
        is_due = len(varied) > 1 and all(each.text.startswith("They ") for each in varied[-2:])
        can_vary = at > 0 and not is_due and _can_be_they(joined[at - 1], sentence)
        varied.append(
            replace(sentence, text=_SUBJECT.sub("They ", sentence.text, 1)) if can_vary else sentence
        )
    return varied


def _shared_subject(first: Sentence, second: Sentence) -> str | None:
    one, other = _SUBJECT.match(first.text), _SUBJECT.match(second.text)
    alike = first.origin == second.origin == "written" and first.topic == second.topic
    return one[0] if alike and one and other and one[0] == other[0] else None


def _joined(first: Sentence, second: Sentence) -> Sentence | None:
    subject = _shared_subject(first, second)
    if not subject or len(first.facts) > 1 or second.evidence[0] - first.evidence[-1] > NEAR_TURNS:
        return None
    start, rest = first.text.removesuffix("."), second.text.removeprefix(subject)
    said = set(words(start))
    is_plain = not said & (_OPENS_CLAUSE | people() | NEGATORS) and '"' not in start
    if not is_plain or len(f"{start} {rest}".split()) > LONGEST_JOINED:
        return None
    if start.startswith(f"{subject}reported ") and rest.startswith("reported "):
        rest = f"also {rest}"
    link = ", and" if "," in start or " and " in rest or len(start.split()) > 9 else " and"
    evidence = tuple(sorted({*first.evidence, *second.evidence}))
    return replace(first, text=f"{start}{link} {rest}", evidence=evidence, facts=first.facts + second.facts)


def _can_be_they(before: Sentence, sentence: Sentence) -> bool:
    """Not after other people, whom it could mean, nor before a verb that would have to change."""
    subject = _shared_subject(before, sentence)
    if subject in (None, "Therapist ") or sentence.topic == "response":  # responses stand apart
        return False
    others = set(words(before.text)) & (people() | {"people", "others", "family", "therapist"})
    return not others and not _SINGULAR_VERB.search(sentence.text.removeprefix(subject or ""))
