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


@cache
def _examples() -> Prompt:
    """For a model of the user's own, which has not been tuned for this."""
    prompt = tomllib.loads((RESOURCES / "prompts" / "excerpt.toml").read_text("utf-8"))
    return Prompt(prompt["instructions"], prompt["examples"])


def write(
    excerpts: Sequence[Excerpt], writer: "Generator", check_in: Callable[[], None]
) -> Iterator[tuple[int, str | None]]:
    if not excerpts:
        return iter(())
    if writer.is_tuned:
        texts = (tuned_request(excerpt.dialogue, excerpt.topic) for excerpt in excerpts)
        return writer.generate(None, [Request(t, least_confidence=LEAST_CONFIDENCE) for t in texts], check_in)
    return writer.generate(_examples(), [Request(excerpt.dialogue) for excerpt in excerpts], check_in)
