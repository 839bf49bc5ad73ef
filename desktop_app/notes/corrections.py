"""People misstate a figure and then put it right. Only the second belongs in a note."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from desktop_app.notes.excerpts import Excerpt
from desktop_app.transcripts.passages import Passage
from desktop_app.transcripts.vocabulary import content_stems, function_words, stem, words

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


def renegotiated(excerpts: Sequence[Excerpt]) -> set[int]:
    """Where a plan is put again soon after, the last word on it counts."""
    dropped = set()
    for at, excerpt in enumerate(excerpts):
        if excerpt.topic in ("plan", "goal") and len(first := content_stems(excerpt.passage.text)) > 1:
            later = (e.passage for e in excerpts[at + 1 : at + _REACH] if e.topic == "plan" and e.worth > 0.5)
            same = (passage for passage in later if passage.speaker == excerpt.passage.speaker)
            if any(2 * len(first & content_stems(passage.text)) >= len(first) for passage in same):
                dropped.add(at)
    return dropped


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
    near = {i: set(figures(passages[i].text)) for i in range(max(0, at - _REACH), at)}
    if wrong := corrected_figures(correction):
        # It is named, so it can be looked for further back, where the same thing was counted.
        counted = _counted(correction)
        return {
            i: wrong
            for i in range(max(0, at - _LONG_REACH), at)
            if wrong & set(figures(text := passages[i].text)) and (i in near or counted & _counted(text))
        }
    own = [i for i, said in near.items() if said and passages[i].speaker == passages[at].speaker]
    if not own or not (right := figures(correction)):
        return {}
    wrong = near[own[-1]] - {right[0]}
    return {i: wrong for i, said in near.items() if i >= own[-1] and said & wrong}


def _counted(text: str) -> set[str]:
    pairs = pairwise(words(text))
    return {stem(word) for before, word in pairs if before[0].isdigit() and word not in function_words()}
