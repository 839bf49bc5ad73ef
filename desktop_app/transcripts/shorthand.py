"""Spells out a clinician's shorthand. What has more than one meaning is left as it was typed."""

import re
import tomllib
from functools import cache

from resources import RESOURCES

_NUMBER = r"\d+(?:\.\d+)?"
_UNITS = {"h": "hours", "hr": "hours", "mo": "months", "min": "minutes"}
_SPAN = "(?:day|week|month|year|hour|minute)"
_SYMBOLS = [
    (re.compile(pattern), meaning)
    for pattern, meaning in [
        (r"~ ?(?=\d)", "about "),
        (rf"(?<=\d) ?(?:-?>|→) ?({_NUMBER})", r" to \1"),
        (r"↑ ?", "increased "),
        (r"↓ ?", "decreased "),
        (r" & ", " and "),
        (r"(?<=[a-z]) \+ (?=\w)", " and "),
        (r" @ ?", " at "),
        (r"\bre:? (?=\w)", "about "),
        (rf"\b[x×] ?({_NUMBER}) ?({_SPAN})s?\b", r"for \1 \2"),
        (rf"\b(?!1 )({_NUMBER}) ({_SPAN})\b(?= ago|[,.;]|$)", r"\1 \2s"),
        (rf"\bfor (?!1 )({_NUMBER}) ({_SPAN})\b", r"for \1 \2s"),
        (r"(?<=\w)/(day|night|week|month)\b", r" per \1"),
    ]
]


@cache
def abbreviations() -> dict[str, str]:
    table: dict[str, str] = tomllib.loads((RESOURCES / "language" / "abbreviations.toml").read_text("utf-8"))[
        "abbreviations"
    ]
    return table


@cache
def _any_case() -> dict[str, str]:
    # "HI" and "BID" are ordinary words in lower case.
    ordinary = {"hi", "ah", "bid", "mil", "sib", "foo", "pos", "sec"}
    return {
        short.casefold(): long for short, long in abbreviations().items() if short.casefold() not in ordinary
    }


@cache
def _pattern() -> re.Pattern[str]:
    shorts = sorted(abbreviations(), key=len, reverse=True)
    choices = "|".join(re.escape(short) + ("" if short.endswith("/") else r"(?![\w'’])") for short in shorts)
    return re.compile(rf"(?<![\w'’-])(?:{choices})", re.IGNORECASE)


def spell_out(text: str) -> str:
    text = re.sub(r"(?<=\d)(?=(?:wks?|mos?|mths?|yrs?|hrs?|mins?|mg|h)\b)", " ", text)
    text = _pattern().sub(_meaning, text)
    text = re.sub(r"(?<=\d )(h|hr|mo|min)\b(?!/)", lambda unit: _UNITS[unit[0]], text)
    for pattern, meaning in _SYMBOLS:
        text = pattern.sub(meaning, text)
    return " ".join(text.split())


def _meaning(found: re.Match[str]) -> str:
    short, before = found[0], found.string[: found.start()].rstrip()
    # A capital in mid-sentence marks a name, such as Sesh or Thu.
    if short.istitle() and before[-1:].isalpha() and not _any_case().get(short.casefold(), "").istitle():
        return short
    long = abbreviations().get(short) or _any_case().get(short.casefold(), short)
    return long + " " * short.endswith("/")
