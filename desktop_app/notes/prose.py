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
_LEAD_IN = re.compile(r"(?:(?:Client|Patient|Therapist) \w+|Therapist's view is) that ")
# After one of these, "and ..." could be read as part of the clause that it opens.
_OPENS_CLAUSE = frozenset(
    "that if when whether because while which who but how what why until unless though although so as since "
    "he she they and or said".split()
)
_ADVERBS = r"(?:(?:also|still|now|\w+ly|often|never|just|no longer|always|sometimes|perhaps) )*+"
_FIRST_VERB = re.compile(rf"(?:Client|Patient) ({_ADVERBS})(\w+)")
_LATER_SINGULAR = re.compile(rf"(?:\b(?:and|but|or|so|yet|then) |, ){_ADVERBS}\w+s\b")
_PLURALS = {"is": "are", "was": "were", "has": "have", "aches": "ache", "focuses": "focus"}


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
        varied.append(replace(sentence, text=_with_they(sentence.text)) if can_vary else sentence)
    return varied


def _with_they(text: str) -> str:
    def agreeing(found: re.Match[str]) -> str:
        plain = re.sub(
            r"(?<=ss|sh|ch|zz)es$|(?<=[xo])es$|(?<!s)s$", "", re.sub(r"(?<=\w\w)ies$", "y", found[2])
        )
        return f"They {found[1]}{_PLURALS.get(found[2], plain)}"

    return _FIRST_VERB.sub(agreeing, text, 1)


def _shared(opening: re.Pattern[str], first: Sentence, second: Sentence) -> str | None:
    one, other = opening.match(first.text), opening.match(second.text)
    alike = first.origin == second.origin == "written" and first.topic == second.topic
    return one[0] if alike and one and other and one[0] == other[0] else None


def _joined(first: Sentence, second: Sentence) -> Sentence | None:
    if len(first.facts) > 1 or second.evidence[0] - first.evidence[-1] > NEAR_TURNS:
        return None
    text = _under_one_lead_in(first, second) or _under_one_subject(first, second)
    if not text or len(text.split()) > LONGEST_JOINED:
        return None
    evidence = tuple(sorted({*first.evidence, *second.evidence}))
    return replace(first, text=text, evidence=evidence, facts=first.facts + second.facts)


def _under_one_lead_in(first: Sentence, second: Sentence) -> str | None:
    lead_in = _shared(_LEAD_IN, first, second)
    if not lead_in or re.search(r'"|\b(that|sa[iy]\w*|t(old|ells)|think\w*)\b', first.text[len(lead_in) :]):
        return None
    return f"{first.text.removesuffix('.')}, and that {second.text.removeprefix(lead_in)}"


def _under_one_subject(first: Sentence, second: Sentence) -> str | None:
    if not (subject := _shared(_SUBJECT, first, second)):
        return None
    start, rest = first.text.removesuffix("."), second.text.removeprefix(subject)
    said = set(words(start))
    if said & (_OPENS_CLAUSE | people() | NEGATORS) or '"' in start:
        return None
    if start.startswith(f"{subject}reported ") and rest.startswith("reported "):
        rest = f"also {rest}"
    link = ", and" if "," in start or " and " in rest or len(start.split()) > 9 else " and"
    return f"{start}{link} {rest}"


def _can_be_they(before: Sentence, sentence: Sentence) -> bool:
    """Not after other people, whom it could mean, nor before a second verb that would have to change."""
    subject = _shared(_SUBJECT, before, sentence)
    if subject in (None, "Therapist ") or sentence.topic == "response":  # responses stand apart
        return False
    others = set(words(before.text)) & (people() | {"people", "others", "family", "therapist"})
    return not others and not _LATER_SINGULAR.search(sentence.text)
