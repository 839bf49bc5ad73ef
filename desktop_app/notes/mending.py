"""Slips that code can put right. The sentence is then checked like any other."""

import re
from dataclasses import replace

from desktop_app.notes.writing import Fact

_FIGURE = r"\d+(?:\.\d+)?"
_CHANGE = re.compile(
    rf"(?<![\w.-])({_FIGURE})((?: out of \d+)?(?:[^\d,]|-\d+){{0,45}}), (up|down) from ({_FIGURE})"
)


def mended(fact: Fact) -> Fact:
    """The writer cannot compare figures, and nearly always says "down". It can also miss a capital."""

    def corrected(found: re.Match[str]) -> str:
        return (
            f"{found[1]}{found[2]}, {'up' if float(found[1]) > float(found[4]) else 'down'} from {found[4]}"
        )

    sentence = _CHANGE.sub(corrected, fact.sentence)
    return replace(fact, sentence=sentence[:1].upper() + sentence[1:])
