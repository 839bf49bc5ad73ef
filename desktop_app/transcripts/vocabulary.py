"""Words reduced to a form in which speech and clinical prose can be compared."""

import re
from functools import cache

import snowballstemmer
from text_to_num import alpha2digit

from resources import RESOURCES

_STEMMER = snowballstemmer.stemmer("english")
_WORD = re.compile(r"\d+(?:\.\d+)?|[^\W\d_]+(?:'[a-z]+)?")
NEGATORS = frozenset(
    "no not never none nothing nobody without nope nah neither nor deny denies denied denying "
    "decline declines declined unable hardly barely".split()
)
_CONTRACTED = {"can't": "can not", "won't": "will not", "cannot": "can not", "ain't": "is not", "let's": "we"}


def word_list(name: str) -> list[str]:
    """The lines of a file in resources/language."""
    lines = (RESOURCES / "language" / f"{name}.txt").read_text("utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("#")]


@cache
def function_words() -> frozenset[str]:
    return frozenset(" ".join(word_list("function-words")).split())


@cache
def people() -> frozenset[str]:
    """Words for people other than the client."""
    return frozenset(" ".join(word_list("people")).split())


@cache
def _irregular() -> dict[str, str]:
    return {form: forms[0] for forms in map(str.split, word_list("irregular-forms")) for form in forms}


def with_digits(text: str, smallest: float = 0) -> str:
    """Spoken numbers as digits. A lone number below `smallest` stays a word."""
    text = re.sub(r"\ba (?=hundred|thousand)", "one ", text, flags=re.IGNORECASE)
    # "Second" is more often a moment than an ordinal.
    parts = re.split(r"(?i)(?<!ty[ -])(\bsecond\b)", text)
    return "".join(part if at % 2 else alpha2digit(part, "en", smallest) for at, part in enumerate(parts))


def words(text: str) -> list[str]:
    """Lower case, numbers as digits, contractions opened."""
    found: list[str] = []
    text = re.sub(r"(?<=\d),(?=\d{3}\b)|:00\b", "", with_digits(text.replace("’", "'")).casefold())
    for word in _WORD.findall(re.sub(r"(?<=\d)(st|nd|rd|th)\b", "", text)):
        if word in _CONTRACTED:
            found += _CONTRACTED[word].split()
        elif word.endswith("n't"):
            found += [word[:-3], "not"]
        else:
            found.append(word.split("'")[0])
    return found


def stem(word: str) -> str:
    stemmed: str = _STEMMER.stemWord(_irregular().get(word, word))
    return stemmed


def content_stems(text: str) -> set[str]:
    return {stem(word) for word in words(text) if word not in function_words()}
