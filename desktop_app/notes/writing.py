"""Has the GGUF model word each excerpt."""

import tomllib
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import TYPE_CHECKING

from desktop_app.notes.excerpts import Excerpt, tuned_request
from model_store.prompt import Prompt, Request
from resources import RESOURCES

if TYPE_CHECKING:
    from model_store.generator import Generator

NOTHING_TO_SAY = "none"
# Below this, the tuned writer mostly strings the right words into the wrong meaning.
LEAST_CONFIDENCE = 0.72
LONGEST = 54  # words; it is sure of hardly any longer excerpt, and those take longest


@cache
def _examples() -> Prompt:
    """For a model of the user's own, which has not been tuned for this."""
    prompt = tomllib.loads((RESOURCES / "prompts" / "excerpt.toml").read_text("utf-8"))
    return Prompt(prompt["instructions"], prompt["examples"])


def write(
    excerpts: Sequence[Excerpt], writer: "Generator", check_in: Callable[[], None]
) -> Iterator[tuple[int, str | None]]:
    """Each excerpt's index and its sentence, or None. The easiest go first, so the draft starts soon."""
    order = [at for at, excerpt in enumerate(excerpts) if len(excerpt.dialogue.split()) <= LONGEST]
    easiest = sorted(order, key=lambda at: _difficulty(excerpts[at]))[:3]
    order = easiest + [at for at in order if at not in easiest]
    requests = [_request(excerpts[at], writer.is_tuned) for at in order]
    if requests:
        for at, text in writer.generate(None if writer.is_tuned else _examples(), requests, check_in):
            yield order[at], text
    yield from ((at, None) for at in range(len(excerpts)) if at not in order)


def _request(excerpt: Excerpt, is_tuned: bool) -> Request:
    if is_tuned:
        return Request(tuned_request(excerpt.dialogue, excerpt.topic), least_confidence=LEAST_CONFIDENCE)
    return Request(excerpt.dialogue)


def _difficulty(excerpt: Excerpt) -> int:
    """Short, fluent, single statements on concrete topics are the likeliest to pass their checks."""
    stumbles = len(excerpt.passage.words) - len(excerpt.said.split()) + excerpt.said.count("--")
    is_abstract = excerpt.topic in ("goal", "response", "functioning", "support", "stressor")
    return (
        len(excerpt.dialogue.split()) + 3 * stumbles + 4 * len(excerpt.passage.sentences()) + 20 * is_abstract
    )
