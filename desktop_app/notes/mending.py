"""Second chances for a written sentence. Whatever comes of them is checked like any other."""

import re
from dataclasses import replace

from desktop_app.notes.writing import Fact

_FIGURE = r"\d+(?:\.\d+)?"
_CHANGE = re.compile(
    rf"(?<![\w.-])({_FIGURE})((?: out of \d+)?(?:[^\d,]|-\d+){{0,45}}), (up|down) from ({_FIGURE})"
)
# Never before "but", "if" or "unless": what follows those limits what came before.
_AFTERTHOUGHT = re.compile(
    r", (?:and|with|which|(?:up|down) from|\w+ing) "
    r"| and (?:\w+ed|will|is|has|was|does|had|found|said|their|the client) "
)
_LIMITS = re.compile(r"\b(but|if|unless|except|only|until|between)\b")


def with_true_direction(fact: Fact) -> Fact:
    """The writer cannot compare figures, and nearly always says "down"."""

    def corrected(found: re.Match[str]) -> str:
        return (
            f"{found[1]}{found[2]}, {'up' if float(found[1]) > float(found[4]) else 'down'} from {found[4]}"
        )

    return replace(fact, sentence=_CHANGE.sub(corrected, fact.sentence))


def shortened(fact: Fact) -> Fact | None:
    """Its first claim alone. Most errors come with the second."""
    cut = _AFTERTHOUGHT.search(fact.sentence)
    if (
        not cut
        or _LIMITS.search(fact.sentence[cut.start() :])
        or len(fact.sentence[: cut.start()].split()) < 4
    ):
        return None
    chances = tuple((end, chance) for end, chance in fact.chances if end <= cut.start())
    return replace(fact, sentence=f"{fact.sentence[: cut.start()]}.", chances=chances)
