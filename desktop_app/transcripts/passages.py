"""Stitches interrupted turns into whole thoughts, and cuts those into pieces that a model can read."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby, pairwise

from desktop_app.transcripts.transcript import Role, Transcript, Turn

PASSAGE_WORDS = 42
LONGEST_SENTENCE = 60
CUE_WORDS = 32

_LISTENING = re.compile(
    r"(?:(?:m+|h?m+-?h?m+|uh-?huh|uh|um|ah|oh|huh|okay|ok|yeah|yes|yep|right|sure|i see|go on"
    r"|all right|alright|good|great|wow|well|so|and)(?:\W+|$))*",
    re.IGNORECASE,
)
_QUESTION = re.compile(
    r"\?|\b(what|how|when|why|who|where|any|ever|tell me|(do|did|are|were|have|had|would|could|can) you)\b",
    re.IGNORECASE,
)
_SENTENCE_END = re.compile(r"[.?!…][\"”’)]?$")
_NOT_AN_END = re.compile(r"(dr|mr|mrs|ms|st|vs|approx|e\.g|i\.e|[a-hj-z])\.", re.IGNORECASE)
_DANGLING = re.compile(
    r"\b(the|a|an|and|or|but|of|to|with|any|no|not|never|for|her|his|their|denies|denied|that|has|had|is|was)$|,$"
)
_NEW_ENTRY = re.compile(r"cl|clt|client|pt|c/o|denies|hw:?|plan:|f/u|next|meds:?|phq.*|gad-?7", re.IGNORECASE)

# A word, and the number of the turn that holds it.
Word = tuple[str, int]


@dataclass(frozen=True)
class Passage:
    words: tuple[Word, ...]
    role: Role | None  # None in the clinician's own notes
    speaker: str
    cue: "Passage | None" = None  # what someone else said just before
    opens_turn: bool = True

    @cached_property
    def text(self) -> str:
        return " ".join(word for word, _ in self.words)

    @property
    def turns(self) -> tuple[int, ...]:
        return tuple(dict.fromkeys(turn for _, turn in self.words))

    @property
    def verbatim(self) -> str:
        """Marks the places where the speaker was interrupted."""
        parts = (" ".join(word for word, _ in run) for _, run in groupby(self.words, key=lambda w: w[1]))
        return (" … " if self.role else " ").join(parts)

    @property
    def is_question(self) -> bool:
        return "?" in self.text or (not _SENTENCE_END.search(self.text) and bool(_QUESTION.search(self.text)))

    def with_words(self, words: tuple[Word, ...]) -> "Passage":
        return replace(self, words=words)

    def sentences(self) -> list["Passage"]:
        return [self.with_words(words) for words in _sentences(self.words)]

    def clauses(self) -> list["Passage"]:
        pairs = enumerate(pairwise(word for word, _ in self.words), 1)
        cuts = [at for at, (word, following) in pairs if word[-1] in ",;.?!" or following == "but"]
        return [
            self.with_words(self.words[start:end]) for start, end in pairwise([0, *cuts, len(self.words)])
        ]


def passages_of(transcript: Transcript) -> list[Passage]:
    """Every word of every turn is in one passage, but for a therapist's "mm-hmm"."""
    if transcript.own_notes:
        return [
            Passage(entry, None, transcript.turns[0].speaker)
            for words in _paragraphs(transcript.turns)
            for sentence in _sentences(words)
            for entry in _entries(sentence)
        ]
    passages: list[Passage] = []
    last_words: dict[str, Passage] = {}
    for thought in _thoughts(transcript.turns):
        cue = next((p for who, p in reversed(last_words.items()) if who != thought.speaker), None)
        listening = _is_listening(thought.text)
        if listening and thought.role == "therapist" and not (cue and cue.is_question):
            continue
        for at, words in enumerate(_grouped(thought.words)):
            passages.append(replace(thought, words=words, cue=cue, opens_turn=at == 0))
        if not listening or thought.speaker not in last_words or (cue and cue.is_question):
            last_words.pop(thought.speaker, None)
            last_words[thought.speaker] = replace(thought, words=_ending(thought.words))
    return passages


def split_sentences(text: str) -> list[str]:
    return [" ".join(word for word, _ in words) for words in _sentences(_words(text, 0))]


def _words(text: str, turn: int) -> tuple[Word, ...]:
    return tuple((word, turn) for word in text.split())


def _is_listening(text: str) -> bool:
    return len(text) < 40 and _LISTENING.fullmatch(text.lstrip("-—")) is not None


def _thoughts(turns: tuple[Turn, ...]) -> Iterator[Passage]:
    """A speaker who carries on after a murmur, or in mid-sentence, is still on the same thought."""
    punctuated = sum(bool(_SENTENCE_END.search(turn.text)) for turn in turns) * 3 > len(turns)
    stitched: set[int] = set()
    for number, turn in enumerate(turns):
        if number in stitched or not turn.text:
            continue
        words = list(_words(turn.text, number))
        last = number
        while not _is_listening(turn.text) and (following := _continuation(turns, last, punctuated)):
            stitched.add(last := following)
            words += _words(turns[last].text, last)
        yield Passage(tuple(words), turn.role, turn.speaker)


def _continuation(turns: tuple[Turn, ...], last: int, punctuated: bool) -> int | None:
    turn, (between, resumed) = turns[last], (*turns[last + 1 : last + 3], None, None)[:2]
    unfinished = punctuated and not _SENTENCE_END.search(turn.text)
    if between and between.speaker == turn.speaker:
        return last + 1 if unfinished else None
    if not between or not resumed or resumed.speaker != turn.speaker or _is_listening(resumed.text):
        return None
    if (
        _is_listening(between.text)
        and (unfinished or turn.role != "therapist")
        and not turn.text.endswith("?")
    ):
        return last + 2
    carries_on = resumed.text[:1].islower() or resumed.text[:1] in "-—…"
    return last + 2 if unfinished and carries_on and len(between.text.split()) <= 8 else None


def _paragraphs(turns: tuple[Turn, ...]) -> Iterator[tuple[Word, ...]]:
    """Joins lines that were wrapped: apart, "denies any" and "suicidal thoughts" mislead."""
    words: list[Word] = []
    for number, turn in enumerate(turns):
        words += _words(turn.text, number)
        following = turns[number + 1].text if number + 1 < len(turns) else ""
        prose = len(turn.text) >= 50 and words[0][0].istitle() and not _SENTENCE_END.search(turn.text)
        if not (following and (_DANGLING.search(turn.text) or (prose and following[0].islower()))):
            yield tuple(words)
            words = []


def _entries(words: tuple[Word, ...]) -> Iterator[tuple[Word, ...]]:
    """Cuts jottings only where a new subject plainly starts: "denies SI, plan, intent" stays whole."""
    start = 0
    for end, (word, _) in enumerate(words[:-1], 1):
        # "cl declined" says nothing apart from what was offered.
        is_reply = len(words) - end == 2 and words[end][0].casefold() in ("cl", "clt", "client", "pt")
        if (
            word[-1] in ",;"
            and not words[0][0].istitle()
            and _NEW_ENTRY.fullmatch(words[end][0])
            and not is_reply
        ):
            yield words[start:end]
            start = end
    yield words[start:]


def _sentences(words: tuple[Word, ...]) -> Iterator[tuple[Word, ...]]:
    start = 0
    for end, (word, _) in enumerate(words, 1):
        following = words[end][0] if end < len(words) else ""
        ended = _SENTENCE_END.search(word[-2:]) and not _NOT_AN_END.fullmatch(word)
        if word.lower() in ("a.m.", "p.m.") and not following[:1].isupper():
            ended = False
        length = end - start
        if (
            ended
            or not following
            or length >= LONGEST_SENTENCE
            or (length >= PASSAGE_WORDS and word[-1] in ",;")
        ):
            yield words[start:end]
            start = end


def _grouped(words: tuple[Word, ...]) -> Iterator[tuple[Word, ...]]:
    group: tuple[Word, ...] = ()
    for sentence in _sentences(words):
        if len(group) > 6 and len(group) + len(sentence) > PASSAGE_WORDS:
            yield group
            group = ()
        group += sentence
    yield group


def _ending(words: tuple[Word, ...]) -> tuple[Word, ...]:
    """The last whole sentences that fit a cue."""
    ending: tuple[Word, ...] = ()
    for sentence in reversed(list(_sentences(words[-2 * CUE_WORDS :]))):
        if len(ending) + len(sentence) > CUE_WORDS:
            return ending if len(ending) > 5 else words[-CUE_WORDS:]
        ending = sentence + ending
    return ending
