"""People misstate a figure and then put it right. Only the second belongs in a note."""

import re
from collections.abc import Sequence
from dataclasses import replace

from desktop_app.transcripts.reading import Reading
from desktop_app.transcripts.vocabulary import content_stems, words

_CORRECTING = re.compile(
    r"\b(no,? wait|wait,? no|hang on|hold on|sorry|scratch that|I lie|tell(ing)? (you )?(a lie|lies)"
    r"|my mistake|what am I saying|that's (wrong|not right)|I misspoke|I meant|correction|actually,? no"
    r"|no,? actually|actually,? it(?:'s| is| was)|no,? (?:it|that)(?:'s| is| was))\b",
    re.IGNORECASE,
)
_REACH = 6


def figures(text: str) -> list[str]:
    # "One" is far more often a pronoun than a figure.
    return [word for word in words(re.sub(r"\b[Oo]ne\b(?! hundred)", "", text)) if word[0].isdigit()]


def corrected_figures(text: str) -> set[str]:
    """Figures given before a correction, and not given again after it."""
    markers = list(_CORRECTING.finditer(text))
    if not markers or not (after := figures(text[markers[0].end() :])):
        return set()
    return set(figures(text[: markers[0].start()])[-1:]) - set(after)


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
        marker = _CORRECTING.search(passage.text.replace("’", "'")) if passage.role else None
        if not marker or figures(passage.text[: marker.start()]):
            continue
        # The right figure may come in the rest of a long turn.
        rest = [r.passage.text for r in readings[at : at + 2] if r.passage.turns[0] in passage.turns]
        if not (right := figures(" ".join(rest))):
            continue
        earlier = [i for i in range(max(0, at - _REACH), at) if figures(readings[i].passage.text)]
        own = [i for i in earlier if readings[i].passage.speaker == passage.speaker]
        if not own or not (wrong := set(figures(readings[own[-1]].passage.text)) - {right[0]}):
            continue
        echoes = {i for i in earlier if i >= own[-1] and wrong & set(figures(readings[i].passage.text))}
        dropped |= echoes
        kept[at] = replace(reading, worth=max(reading.worth, *(readings[i].worth for i in echoes)))
    return [reading for at, reading in enumerate(kept) if at not in dropped]
