"""People misstate a figure and then put it right. These rules catch it where they say so plainly."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from desktop_app.notes.excerpts import Excerpt
from desktop_app.transcripts.passages import Passage
from desktop_app.transcripts.vocabulary import function_words, stem, words

_CORRECTING = re.compile(
    r"\b(wait(?=,)|no,? wait|wait no|hang on|hold on|sorry|scratch that|I lie|tell(ing)? (you )?(a lie|lies)"
    r"|my mistake|what am I saying|that's (wrong|not right)|I misspoke|I meant|correction|actually,? no"
    r"|no,? actually|actually,? it(?:'s| is| was)|no,? (?:\w+,? ){0,2}(?:it|that)(?:'s| is| was))\b",
    re.IGNORECASE,
)
_DISOWNED = re.compile(r"\b(?:said|told you|not) (?:it was )?(?:an? |about )?(\d+)\b")
_REACH, _LONG_REACH = 6, 200


def figures(text: str) -> list[str]:
    # "One" is far more often a pronoun than a figure.
    return [word for word in words(re.sub(r"\b[Oo]ne\b(?! hundred)", "", text)) if word[0].isdigit()]


def corrected_figures(text: str) -> set[str]:
    """Figures that a correction names as wrong, or that came before it and not again after it."""
    markers = list(_CORRECTING.finditer(text))
    if not markers or not (after := figures(text[markers[0].end() :])):
        return set()
    if disowned := set(_DISOWNED.findall(" ".join(words(text)))):
        return disowned if set(after) - disowned else set()
    return set(figures(text[: markers[0].start()])[-1:]) - set(after)


def with_corrections(excerpts: Sequence[Excerpt]) -> list[Excerpt]:
    """Marks the figures that were taken back. The correction gains the worth of what it corrects."""
    marked = list(excerpts)
    passages = [excerpt.passage for excerpt in excerpts]
    for at, passage in enumerate(passages):
        if not _CORRECTING.search(passage.text.replace("’", "'")):
            continue
        # The right figure may come in the rest of a long turn.
        rest = [i for i in range(at, min(at + 2, len(passages))) if passages[i].turns[0] in passage.turns]
        text = " ".join(passages[i].text for i in rest).replace("’", "'")
        for i, wrong in _taken_back(text, passages, at).items():
            marked[i] = replace(marked[i], retracted=marked[i].retracted | wrong)
            last = max(i for i in rest if figures(passages[i].text))
            if marked[i].worth > marked[last].worth:
                marked[last] = replace(marked[last], worth=marked[i].worth, topic=marked[i].topic)
    return marked


def _taken_back(correction: str, passages: Sequence[Passage], at: int) -> dict[int, set[str]]:
    """The earlier passages that hold a wrong figure, each with that figure."""
    wrong, counted = corrected_figures(correction), _counted(correction)
    # Further back, only where the same thing was counted.
    return {
        i: wrong
        for i in range(max(0, at - _LONG_REACH), at)
        if wrong & set(figures(text := passages[i].text)) and (i >= at - _REACH or counted & _counted(text))
    }


def _counted(text: str) -> set[str]:
    pairs = pairwise(words(text))
    return {stem(word) for before, word in pairs if before[0].isdigit() and word not in function_words()}
