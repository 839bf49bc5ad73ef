"""People misstate a figure and then put it right. Only the second belongs in a note."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from desktop_app.transcripts.reading import Reading
from desktop_app.transcripts.vocabulary import content_stems, function_words, stem, words

_CORRECTING = re.compile(
    r"\b(wait(?=,)|no,? wait|wait no|hang on|hold on|sorry|scratch that|I lie|tell(ing)? (you )?(a lie|lies)"
    r"|my mistake|what am I saying|that's (wrong|not right)|I misspoke|I meant|correction|actually,? no"
    r"|no,? actually|actually,? it(?:'s| is| was)|no,? (?:it|that)(?:'s| is| was))\b",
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


def put_right(text: str) -> str:
    """With the right figure in place of the wrong one. To an entailment model, both together contradict."""
    if not (wrong := corrected_figures(text)) or not (marker := _CORRECTING.search(text)):
        return text
    right = next(figure for figure in figures(text[marker.end() :]) if figure not in wrong)
    return re.sub(r"(?<!not )\b\d+(\.\d+)?\b", lambda found: right if found[0] in wrong else found[0], text)


def _renegotiated(readings: Sequence[Reading]) -> set[int]:
    """Where a plan is put again soon after, the last word on it counts."""
    dropped = set()
    for at, reading in enumerate(readings):
        if reading.topic in ("plan", "goal") and len(first := content_stems(reading.passage.text)) > 1:
            later = (r for r in readings[at + 1 : at + _REACH] if r.topic == "plan" and r.worth > 0.5)
            same = (r for r in later if r.passage.speaker == reading.passage.speaker)
            if any(2 * len(first & content_stems(r.passage.text)) >= len(first) for r in same):
                dropped.add(at)
    return dropped


def without_superseded(readings: Sequence[Reading]) -> list[Reading]:
    """The correction takes the place, and the worth, of what it corrects."""
    kept = list(readings)
    dropped = _renegotiated(readings)
    for at, reading in enumerate(readings):
        passage = reading.passage
        if not _CORRECTING.search(passage.text.replace("’", "'")):
            continue
        # The right figure may come in the rest of a long turn.
        rest = [
            i for i in range(at, min(at + 2, len(readings))) if readings[i].passage.turns[0] in passage.turns
        ]
        text = " ".join(readings[i].passage.text for i in rest).replace("’", "'")
        if mistaken := _taken_back(text, passage.speaker, readings, at):
            dropped |= mistaken
            original = max((readings[i] for i in mistaken), key=lambda each: each.worth)
            last = max(i for i in rest if figures(readings[i].passage.text))
            if original.worth > kept[last].worth:
                kept[last] = replace(kept[last], worth=original.worth, topic=original.topic)
    return [reading for at, reading in enumerate(kept) if at not in dropped]


def _taken_back(correction: str, speaker: str, readings: Sequence[Reading], at: int) -> set[int]:
    """The earlier passages that hold the wrong figure."""
    near = {i: set(figures(readings[i].passage.text)) for i in range(max(0, at - _REACH), at)}
    if wrong := corrected_figures(correction):
        # It is named, so it can be looked for further back, where the same thing was counted.
        counted = _counted(correction)
        return {
            i
            for i in range(max(0, at - _LONG_REACH), at)
            if wrong & set(figures(text := readings[i].passage.text))
            and (i in near or counted & _counted(text))
        }
    own = [i for i, said in near.items() if said and readings[i].passage.speaker == speaker]
    if not own or not (right := figures(correction)):
        return set()
    wrong = near[own[-1]] - {right[0]}
    return {i for i, said in near.items() if i >= own[-1] and said & wrong}


def _counted(text: str) -> set[str]:
    pairs = pairwise(words(text))
    return {stem(word) for before, word in pairs if before[0].isdigit() and word not in function_words()}
