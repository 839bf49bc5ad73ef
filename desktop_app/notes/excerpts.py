"""A passage chosen for the note, as the writer and the checks see it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from desktop_app.transcripts.passages import Passage
from desktop_app.transcripts.reading import Topic, wording
from desktop_app.transcripts.vocabulary import content_stems, with_digits

CONTEXT_WORDS = 50

_FILLER = re.compile(
    r"\b(?:u+[mh]+|erm?|mm+(?:-hmm)?|hmm+)\b[,.]? ?|(?<=, )(?:you know|like), ", re.IGNORECASE
)
_STUMBLE = re.compile(r"\b((?:[a-z']+ ){0,2}[a-z']+)(?:(?:-+ ?|, )\1\b)+", re.IGNORECASE)
_BROKEN_OFF = re.compile(r"[-—]+ [-—]+|^[-—]+")
_RESTARTED_FIGURE = re.compile(r"\b\d+(?: (?:or|to) \d+)? ?(?:--|—) (?=\d)")
_SHORT_REPLY, _STANDS_ALONE = 14, 36


@dataclass(frozen=True)
class Excerpt:
    passage: Passage
    topic: Topic
    before: tuple[Passage, ...] = ()  # the sentences that led up to it
    worth: float = 1
    retracted: frozenset[str] = frozenset()  # its figures that were later put right
    is_risk: bool = False  # the risk section quotes it
    is_under_heading: bool = False  # the clinician's own heading gave the topic

    @cached_property
    def lead(self) -> Passage | None:
        """The other speaker's words, where the passage leans on them."""
        cue = self.passage.cue
        if cue is None or len(self.passage.words) > _STANDS_ALONE:
            return None
        sentences = cue.sentences()
        questions = [sentence for sentence in sentences if sentence.is_question]
        # Further into a long turn, the speaker is no longer answering the question.
        if questions and self.passage.opens_turn:
            # "Twice?" or "How did it go?" needs the sentence before it too.
            at = max(at for at, sentence in enumerate(sentences) if sentence.is_question)
            start = at - 1 if at and len(sentences[at].words) <= 7 else at
            return cue.with_words(tuple(word for s in sentences[start : at + 1] for word in s.words))
        if self.passage.opens_turn and len(self.passage.words) <= _SHORT_REPLY and len(cue.words) > 2:
            return cue.with_words(tuple(word for sentence in sentences[-2:] for word in sentence.words))
        return None

    @cached_property
    def said(self) -> str:
        return _fluent(self.passage)

    @cached_property
    def asked(self) -> str:
        return _fluent(self.lead) if self.lead else ""

    @property
    def evidence(self) -> tuple[int, ...]:
        return tuple(sorted({*self.passage.turns, *(self.lead.turns if self.lead else ())}))

    def evidence_for(self, sentence: str) -> tuple[int, ...]:
        """Its own turns, and those before it on which the sentence draws."""
        turns = set(self.evidence)
        wanted = content_stems(sentence) - content_stems(f"{self.asked} {self.said} client therapist")
        for earlier in reversed(self.before):
            if given := wanted & content_stems(earlier.text):
                turns |= set(earlier.turns)
                wanted -= given
        return tuple(sorted(turns))

    @cached_property
    def scene(self) -> str:
        """What the writer and the checker read: the context, a bar, then the passage itself."""
        runs = groupby(self.before, key=speaker_of)
        context = " ".join(f"{speaker}: {' '.join(map(_fluent, run))}" for speaker, run in runs)
        return (
            f"{context.replace('|', '/')} | {speaker_of(self.passage)}: {self.said.replace('|', '/')}".strip()
        )

    @property
    def dialogue(self) -> str:
        lead = f"{speaker_of(self.lead)}: {self.asked}\n" if self.lead else ""
        return f"{lead}{speaker_of(self.passage)}: {self.said}"


def context_of(passages: Sequence[Passage], at: int) -> tuple[Passage, ...]:
    """The whole sentences before a passage, as many as fit. A jotting stands alone."""
    if passages[at].role is None:
        return ()
    context: list[Passage] = []
    room = CONTEXT_WORDS
    for passage in reversed(passages[max(0, at - CONTEXT_WORDS) : at]):
        for sentence in reversed(passage.sentences()):
            if len(sentence.words) > room:
                if room > CONTEXT_WORDS - _SHORT_REPLY:  # a run-on question is still the question
                    context.append(sentence.with_words(sentence.words[-room:]))
                return tuple(reversed(context))
            context.append(sentence)
            room -= len(sentence.words)
    return tuple(reversed(context))


def speaker_of(passage: Passage) -> str:
    return {None: "Jotting", "therapist": "Therapist", "client": "Client", "other": "Attendee"}[passage.role]


def _fluent(passage: Passage) -> str:
    text = with_digits(_FILLER.sub("", re.sub(r"(?<=\w)(--|—)", r" \1", wording(passage))), smallest=2)
    text = _STUMBLE.sub(r"\1", _BROKEN_OFF.sub(" ", _RESTARTED_FIGURE.sub("", text).replace(" --", "--")))
    text = re.sub(r"\b(1[0-2]|[1-9]) ([0-5][05])\b", r"\1:\2", text)
    return " ".join(text.split())
