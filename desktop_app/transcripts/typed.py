"""Plain text in which speakers are named, in front of their words or on a line above them."""

import re
from collections import Counter
from dataclasses import dataclass

from desktop_app.transcripts import labels
from desktop_app.transcripts.times import CLOCK, seconds
from desktop_app.transcripts.transcript import Cue

_TIME = rf"[\[(]?({CLOCK})(?: ?[-–>]{{1,3}} ?{CLOCK})?[\])]?"
_NAME = r"([*_\[]{0,2}[^\W\d_][^:：\t?!\"“]{0,48}?)"
_IN_FRONT = re.compile(
    rf"(?:[-•>*] |\d{{1,4}}[.)] )?(?:{_TIME} ?[-–]?\s?)?{_NAME}(?: ?{_TIME})?"
    rf"[*_]{{0,2}} ?[:：](?!\d\d\b|//)[*_]{{0,2}}(.*)"
)
_ROLE_IN_FRONT = re.compile(r"\[([\w ]{1,20})\] (.*)|([\w ]{1,20}?)(?: [-–—] |\t)(.*)")
_ABOVE = re.compile(rf"{_NAME}\s+(?:[-–|] )?{_TIME}:?|{_TIME}\s+(?:[-–|] )?{_NAME}")
_NEXT_TURN = re.compile(r"(?<=[.?!…\"”]) (?=(?i:therapist|counsell?or|client|patient|speaker \d|t|c): )")
_BARE_TIME = re.compile(_TIME)
_TRANSCRIPT_HEADING = re.compile(r"\W{0,4}transcript\W{0,3}", re.IGNORECASE)
_EXPORT_NOTICE = re.compile(
    r"Transcribed by \S+|[^:]{1,60} (started|stopped) transcription"
    r"|(Transcription|Meeting) ended after \S+.{0,3}"
    r"|This editable transcript was computer generated.*|[-=_*`~]{3,}\w{0,10}",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Conversation:
    cues: list[Cue]
    set_aside: list[str]
    in_fragments: bool  # a speaker's consecutive cues are one turn


def unfolded(lines: list[str]) -> list[str]:
    """Pasting can run a whole conversation into one line."""
    turns = [turn for line in lines for turn in _NEXT_TURN.split(line)]
    return turns if len(turns) >= 2 * len(lines) and len(turns) > 2 else lines


def label_in_front(line: str) -> Cue | None:
    if found := _IN_FRONT.fullmatch(line):
        return Cue(labels.tidy(found[2]), found[4].strip(), seconds(found[1] or found[3]))
    return None


def speakers_among(cues: list[Cue | None]) -> set[str]:
    """The labels, case-folded, that are people. "One thing:" and "Plan:" are not."""
    found = [cue.speaker for cue in cues if cue and cue.speaker]
    counts = Counter(label.casefold() for label in found)
    return {
        label.casefold()
        for label in set(found)
        if labels.is_name(label)
        or (counts[label.casefold()] >= max(2, len(found) / 5) and not labels.is_heading(label))
    }


def read_conversation(lines: list[str]) -> Conversation | None:
    """None where the text has no speakers."""
    lines = [line for line in lines if not _EXPORT_NOTICE.fullmatch(line)]
    in_front = [_role_in_front(line) or label_in_front(line) for line in lines]
    above = [_label_above(line) for line in lines]
    candidates = [_only_speakers(in_front), _only_speakers(above)]
    starts = max(candidates, key=lambda cues: sum(cue is not None for cue in cues))
    first = _first_turn(lines, starts)
    if not _is_conversation([cue for cue in starts[first:] if cue], lines, lines[:first]):
        return None

    heads: list[Cue] = []
    words: list[list[str]] = []
    clock = (
        seconds(lines[first - 1].strip("[]()")) if first and _BARE_TIME.fullmatch(lines[first - 1]) else None
    )
    for line, cue in zip(lines[first:], starts[first:], strict=True):
        if cue:
            heads.append(cue if cue.start is not None else cue._replace(start=clock))
            words.append([cue.text])
            clock = None
        elif (stamp := _BARE_TIME.fullmatch(line)) and any(words[-1]):
            clock = seconds(stamp[1])
        else:
            words[-1].append(line)
    cues = [head._replace(text=" ".join(parts)) for head, parts in zip(heads, words, strict=True)]
    return Conversation(cues, lines[:first], in_fragments=starts is candidates[1])


def _role_in_front(line: str) -> Cue | None:
    found = _ROLE_IN_FRONT.fullmatch(line)
    if found and labels.is_role_label(found[1] or found[3]) and not _BARE_TIME.fullmatch(found[2] or ""):
        return Cue(found[1] or found[3], found[2] or found[4] or "")
    return None


def _label_above(line: str) -> Cue | None:
    if len(line) > 90:
        return None
    if found := _ABOVE.fullmatch(line):
        return Cue(labels.tidy(found[1] or found[4]), "", seconds(found[2] or found[3]))
    return Cue(labels.tidy(line), "") if labels.is_role_label(labels.tidy(line)) and line[-1] != "." else None


def _only_speakers(cues: list[Cue | None]) -> list[Cue | None]:
    speakers = speakers_among(cues)
    return [cue if cue and cue.speaker and cue.speaker.casefold() in speakers else None for cue in cues]


def _first_turn(lines: list[str], starts: list[Cue | None]) -> int:
    """Skips a title, a list of who attended, and a meeting app's own summary."""
    spoken = [at for at, cue in enumerate(starts) if cue]
    if not spoken:
        return len(lines)
    heading = next((at for at in range(spoken[-1]) if _TRANSCRIPT_HEADING.fullmatch(lines[at])), -1)
    if sum(at > heading for at in spoken) * 2 < len(spoken):
        heading = -1
    counts = Counter(cue.speaker.casefold() for cue in starts if cue and cue.speaker)
    recurring = max(counts.values()) > 2
    for at in spoken:
        cue = starts[at]
        assert cue and cue.speaker
        names_a_person = (
            " " in cue.text and cue.text[-1].isalpha() and labels.is_name(cue.text) and not cue.text.isupper()
        )
        one_off = recurring and counts[cue.speaker.casefold()] == 1 and not labels.is_role_label(cue.speaker)
        if at > heading and not names_a_person and not (one_off and not cue.text.endswith((".", "?", "!"))):
            return at
    return len(lines)


def _is_conversation(cues: list[Cue], lines: list[str], above: list[str]) -> bool:
    names = Counter(cue.speaker.casefold() for cue in cues if cue.speaker)
    roles = {labels.stated_role(name) for name in names if labels.is_role_label(name)}
    if sum(count >= 2 for count in names.values()) >= 2:
        return True
    # Too few turns to go by: the lines must be mostly speech, and sound like it.
    if len(cues) * 2 < len(lines) or sum(map(len, above)) > 200:
        return False
    return (
        {"therapist", "client"} <= roles
        or (len(cues) == len(lines) and (max(names.values()) >= 2 or (len(names) == 1 and "client" in roles)))
        or (len(names) == 2 and any("?" in cue.text or cue.start is not None for cue in cues))
    )
