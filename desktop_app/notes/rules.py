"""What a sentence must never do, whatever the checker thinks of it."""

import re
from collections.abc import Callable
from itertools import pairwise

from desktop_app.notes.corrections import corrected_figures
from desktop_app.notes.excerpts import Excerpt
from desktop_app.notes.style import QUOTED
from desktop_app.notes.support import claimed, framing, sources_of
from desktop_app.notes.writing import Fact
from desktop_app.transcripts.passages import split_sentences
from desktop_app.transcripts.vocabulary import content_stems, function_words, people, stem, words

_RANGE = re.compile(r"\b(\d{1,3})(?:, | or | to |-)(\d{1,3})\b")
_CHANGE = re.compile(r"([\d.]+) (?:\w+ ){0,5}?(up|down) from (?:an? )?([\d.]+)")
_MOVEMENT = re.compile(
    r"\b(rose|rising|increas\w+|fell|falling|dropp\w+|decreas\w+) (?:\w+ )?from ([\d.]+) (?:\w+ )?to ([\d.]+)"
)
_NAME = re.compile(r"(?<=[\w,] )[A-Z][\w-]+")
_LIMIT = re.compile(
    r"(?:at least|at most|up to|(?:more|less|fewer) than),? (\d+)|(\d+) (?:\w+ )?(?:max|tops|at most|or more)"
)
_CLINICIANS_ACT = re.compile(
    r"^\W*(offer|suggest|advis|recommend|introduc|taught|explain|provid|gave|assign|refer|encourag|validat)"
    r"|\bI(?: will|'ll)\b",
    re.IGNORECASE,
)
_OFFER = re.compile(r"\bI(?:'d like to|'ll| could| can) (\w+)")
_CONDITION = re.compile(r"^(?:(?:and|so|but),? )?if\b|\b(?:unless|except|but then)\b", re.IGNORECASE)
_BROKEN_OFF = re.compile(r"\b(?:(?:and|but)(?: not| just)?|or|the|a|their)\.$")
_GENDERED = {"he", "she", "him", "his", "her", "hers", "himself", "herself"}


def _spoken(excerpt: Excerpt) -> set[str]:
    return {stem(word) for word in words(excerpt.scene)}


def _figure(sentence: str, excerpt: Excerpt) -> bool:
    """Every figure was spoken, and not taken back. A range keeps both its ends."""
    stated = {word for word in words(sentence) if word[0].isdigit()}
    spoken = _spoken(excerpt) | ({"1"} if re.search(r"\b(an?|the other) ", excerpt.scene) else set())
    if any(not sources_of(figure) & spoken for figure in stated) or stated & corrected_figures(excerpt.said):
        return True
    ranges = (
        ends for ends in _RANGE.findall(excerpt.said) if 0 < int(ends[1]) - int(ends[0]) <= int(ends[0])
    )
    return any(len(set(ends) & stated) == 1 for ends in ranges)


def _direction(sentence: str, excerpt: Excerpt) -> bool:
    text = " ".join(words(re.sub(r"(?<=[A-Z])-\d+| out of \d+", "", sentence)))
    changes = [(start, end, way == "up") for end, way, start in _CHANGE.findall(text)]
    changes += [(start, end, way[0] in "ri") for way, start, end in _MOVEMENT.findall(text)]
    return any(start == end or (float(end) > float(start)) != rises for start, end, rises in changes)


def _name(sentence: str, excerpt: Excerpt) -> bool:
    """People, days and questionnaires are never guessed."""
    named = words(" ".join(_NAME.findall(sentence))) + [word for word in words(sentence) if word in people()]
    named += words(" ".join(re.findall(r"^[A-Z]{2,}", sentence)))
    spoken = _spoken(excerpt)
    return any(not sources_of(word) & spoken for word in named)


def _misquoted(sentence: str, excerpt: Excerpt) -> bool:
    spoken = f" {' '.join(words(excerpt.scene))} "
    return any(f" {' '.join(words(quoted))} " not in spoken for quoted in re.findall(QUOTED, sentence))


def _voice(sentence: str, excerpt: Excerpt) -> bool:
    """No "I" or "you", and no "he" or "she" who would read as the client."""
    plain = re.sub(QUOTED, "", sentence)
    told = set(words(plain))
    is_unexplained = bool(told & _GENDERED) and not told & people() and not _NAME.search(plain)
    return bool(told & {"i", "me", "my", "you", "your", "we", "our"}) or is_unexplained


def _stammer(sentence: str, excerpt: Excerpt) -> bool:
    stated = [word for word in words(sentence) if word not in function_words()]
    pairs = [pair for pair in pairwise(stated) if not any(word[0].isdigit() for word in pair)]
    return len(set(pairs)) < len(pairs) or bool(re.search(r"\b(\w+) (?:and |or )?\1\b(?<!had)", sentence))


def _limit(sentence: str, excerpt: Excerpt) -> bool:
    limits = {before or after for before, after in _LIMIT.findall(excerpt.said)}
    return bool(limits & set(words(sentence))) and not _LIMIT.search(sentence)


def _actor(sentence: str, excerpt: Excerpt) -> bool:
    """What the therapist did, or was allowed to do, is not the client's doing."""
    if not sentence.startswith("Client") or "therapist" in sentence.casefold():
        return False
    if excerpt.passage.role is None:
        return bool(_CLINICIANS_ACT.search(excerpt.said))
    theirs = re.findall(r"\byou (?:can|could|may) (\w+)", excerpt.said) + _OFFER.findall(excerpt.asked)
    return excerpt.passage.role != "therapist" and any(
        re.search(rf"\b(to|will|declined) {stem(verb)}", sentence) for verb in theirs
    )


def _third_person(sentence: str, excerpt: Excerpt) -> bool:
    """In "I'll ring her", "her" is somebody who is not in the room."""
    verbs = {stem(verb) for verb in re.findall(r"(\w+) (?:him|her|them)\b", excerpt.scene)}
    done_to = {stem(verb) for verb in re.findall(r"(\w+) the (?:client|therapist)\b(?!')", sentence)}
    return bool(verbs & done_to - {"to", "with", "for", "ask"} or re.match("Client.* the client", sentence))


def _unspoken(sentence: str, excerpt: Excerpt) -> bool:
    """The writer keeps the speaker's words, so a word of its own is a guess."""
    spoken = _spoken(excerpt) | framing(excerpt.topic)
    stated = (word for word in words(sentence) if word not in function_words() and word.isalpha())
    return excerpt.passage.role is not None and any(not sources_of(word) & spoken for word in stated)


def _supposition(sentence: str, excerpt: Excerpt) -> bool:
    """Neither the answer to "If ..., what would ...?" nor a feared "I might have ..." is a fact."""
    if re.match(r"Client (might|may) (have|be)\b", sentence):
        return True
    keeps_doubt = re.search(
        r"\b(if|would|might|could|will|want|hope|identified|rated|agreed|declined)", sentence
    )
    return (
        excerpt.passage.role != "therapist"
        and {"if", "would"} <= set(words(excerpt.asked))
        and not keeps_doubt
    )


def _question(sentence: str, excerpt: Excerpt) -> bool:
    """What a client only asks for has not been agreed."""
    asked = [s for s in split_sentences(excerpt.said) if re.match(r"(Can|Could|Shall|Should) .*\?$", s)]
    stated = content_stems(excerpt.scene.replace(asked[-1], "")) if asked else set()
    only_asked = claimed(sentence) & content_stems(" ".join(asked)) - stated
    return excerpt.passage.role == "client" and bool(only_asked) and "ask" not in content_stems(sentence)


def _condition(sentence: str, excerpt: Excerpt) -> bool:
    """Half of "I lost it, but then it came back" or of "If it happens, stop" misleads."""
    stated = claimed(sentence)
    source = max(split_sentences(excerpt.said), key=lambda s: len(stated & content_stems(s)), default="")
    return bool(_CONDITION.search(source)) and not {"if", "when", "unless", "except", "but"} & set(
        words(sentence)
    )


def _dangling(sentence: str, excerpt: Excerpt) -> bool:
    """It leans on something that the reader of the note cannot see, or breaks off."""
    return bool({"it", "this"} & set(words(sentence)[:3]) or _BROKEN_OFF.search(sentence))


_RULES: dict[str, Callable[[str, Excerpt], bool]] = {
    "figure": _figure,
    "direction": _direction,
    "name": _name,
    "misquoted": _misquoted,
    "voice": _voice,
    "stammer": _stammer,
    "limit": _limit,
    "actor": _actor,
    "third person": _third_person,
    "unspoken": _unspoken,
    "supposition": _supposition,
    "question": _question,
    "condition": _condition,
    "dangling": _dangling,
}


def broken_rule(fact: Fact, excerpt: Excerpt) -> str | None:
    return next((name for name, is_broken in _RULES.items() if is_broken(fact.sentence, excerpt)), None)
