"""Has a model word each excerpt."""

import re
import tomllib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import accumulate, pairwise
from statistics import geometric_mean
from typing import TYPE_CHECKING, cast

from desktop_app.notes.excerpts import Excerpt
from desktop_app.transcripts.reading import TOPICS, Topic
from model_store.prompt import Piece, Prompt, Request
from resources import RESOURCES

if TYPE_CHECKING:
    from model_store.generator import Generator
    from model_store.rewriter import Rewriter

NOTHING_TO_SAY = "none"
MUST_SAY = 0.85  # where the reader is this sure of a fact, the writer may not pass
GGUF_CONFIDENCE = 0.85  # it is not asked how sure it is, so it gets the usual figure
_LABEL = re.compile(rf"\b({'|'.join(TOPICS)}) ([12]): ")


@dataclass(frozen=True)
class Fact:
    topic: Topic
    essential: bool
    sentence: str
    confidence: float = 1  # how sure the writer was of its words


def as_reply(facts: Sequence[Fact]) -> str:
    """What a tuned writer learns to answer."""
    return " ".join(f"{fact.topic} {1 + fact.essential}: {fact.sentence}" for fact in facts) or NOTHING_TO_SAY


def as_prompt(scene: str) -> str:
    """What a tuned GGUF writer learns to continue."""
    return f"{scene}\nNote:"


def write(
    excerpts: Sequence[Excerpt], writer: "Rewriter | Generator", check_in: Callable[[], None]
) -> Iterator[tuple[Excerpt, list[Fact]]]:
    """Each excerpt with its facts: none where the writer sees nothing for a note."""
    from model_store.rewriter import Rewriter, Text

    if isinstance(writer, Rewriter):
        texts = [Text(each.scene, NOTHING_TO_SAY * (each.worth >= MUST_SAY)) for each in excerpts]
        replies = writer.rewrite(texts, check_in)
        yield from zip(excerpts, map(_facts, replies), strict=True)
    elif writer.is_tuned:
        requests = [Request(as_prompt(excerpt.scene), max_tokens=110) for excerpt in excerpts]
        for at, text in writer.generate(None, requests, check_in):
            yield excerpts[at], _facts([Piece(text or "", GGUF_CONFIDENCE)])
    elif excerpts:
        for at, text in writer.generate(_examples(), [Request(each.dialogue) for each in excerpts], check_in):
            yield excerpts[at], [Fact(excerpts[at].topic, True, text or "", GGUF_CONFIDENCE)]


@cache
def _examples() -> Prompt:
    """For a chat model, which has not been tuned for this."""
    prompt = tomllib.loads((RESOURCES / "prompts" / "excerpt.toml").read_text("utf-8"))
    return Prompt(prompt["instructions"], prompt["examples"])


def _facts(reply: list[Piece]) -> list[Fact]:
    text, ends = "".join(piece.text for piece in reply), list(accumulate(len(piece.text) for piece in reply))
    facts = []
    for label, following in pairwise([*_LABEL.finditer(text), None]):
        assert label
        start, end = label.end(), following.start() if following else len(text)
        chances = [piece.chance for piece, at in zip(reply, ends, strict=True) if start < at <= end]
        facts.append(
            Fact(
                cast(Topic, label[1]),
                label[2] == "2",
                text[start:end].strip(),
                geometric_mean(chances or [1]),
            )
        )
    return facts
