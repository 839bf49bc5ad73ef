"""WebVTT and SubRip."""

import html
import re

from desktop_app.errors import Refusal
from desktop_app.transcripts import labels
from desktop_app.transcripts.times import CLOCK, seconds
from desktop_app.transcripts.transcript import Cue
from desktop_app.transcripts.typed import label_in_front, speakers_among

TIMING = re.compile(rf"({CLOCK}) ?[-–—]{{1,2}}> ?{CLOCK}( [a-z]+:\S+)*")
_VOICE = re.compile(r"<v(?:\.[\w.-]{1,60})? ([^<>]{1,100})>")
# Only known tags: in SubRip a bare "<" is speech.
_TAG = re.compile(r"</?(?:[vcibu]|font|lang|ruby|rt)(?:[. ][^<>]{0,100})?>|<[\d:.]{5,13}>|\{\\an?\d\}")
_IDENTIFIER = re.compile(r"\d+|[\w-]{8,}/[\d-]+")
_COMMENT = re.compile(r"(NOTE|STYLE|REGION)\b")


def read_captions(lines: list[str]) -> list[Cue]:
    """`lines` keeps its empty lines, which end a cue."""
    timings = [(at, found[1]) for at, line in enumerate(lines) if (found := TIMING.fullmatch(line))]
    if sum("-->" in line and line[:1].isdigit() for line in lines) > len(timings):
        raise Refusal("The caption file is damaged: one of its time lines is incomplete.")
    cues: list[Cue] = []
    ends = [at for at, _ in timings[1:]] + [len(lines)]
    for (at, time), end in zip(timings, ends, strict=False):
        body = _spoken_lines(lines[at + 1 : end], followed=end < len(lines))
        before, *voices = _VOICE.split(" ".join(body))
        if voices:
            parts = [(None, before), *zip(map(html.unescape, voices[::2]), voices[1::2], strict=True)]
        else:
            parts = [(None, line) for line in body]
        cues += [Cue(name, html.unescape(_TAG.sub("", text)).strip(), seconds(time)) for name, text in parts]
    return _name_speakers([cue for cue in cues if cue.text])


def _spoken_lines(lines: list[str], followed: bool) -> list[str]:
    blocks = [block.split("\n") for block in re.split(r"\n\n+", "\n".join(lines).strip()) if block]
    blocks = blocks[:1] + [block for block in blocks[1:] if not _COMMENT.match(block[0])]
    spoken = [line for block in blocks for line in block]
    if followed and spoken:
        set_apart = len(blocks) > 1 and len(blocks[-1]) == 1
        if (set_apart and lines[-1]) or ((lines[-1] or set_apart) and _IDENTIFIER.fullmatch(spoken[-1])):
            spoken.pop()  # the next cue's identifier
    return spoken


def _name_speakers(cues: list[Cue]) -> list[Cue]:
    if any(cue.speaker for cue in cues):
        return cues
    labelled = [label_in_front(cue.text.lstrip("-> ")) or _bracketed(cue.text) for cue in cues]
    speakers = speakers_among(labelled)
    found = [cue if cue and cue.speaker and cue.speaker.casefold() in speakers else None for cue in labelled]
    if not any(found[:3]):
        return cues
    return [new._replace(start=old.start) if new else old for old, new in zip(cues, found, strict=True)]


def _bracketed(text: str) -> Cue | None:
    found = re.fullmatch(r"\[([^\]]{1,40})\] (.+)", text)
    return Cue(labels.tidy(found[1]), found[2]) if found else None
