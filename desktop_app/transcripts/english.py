"""The models know only English, and would write nonsense from anything else."""

import re
from functools import cache
from typing import TYPE_CHECKING

from desktop_app.errors import Refusal
from desktop_app.transcripts.shorthand import abbreviations
from resources import RESOURCES

if TYPE_CHECKING:
    from spellchecker import SpellChecker

# Common in English and rare in its neighbours.
_COMMON = frozenset(
    "the and you that it with have this but not my what for of they she be been are how just your".split()
)
_BLOCK = 400


@cache
def dictionary() -> "SpellChecker":
    from spellchecker import SpellChecker

    words = SpellChecker(language="en", distance=1)
    for name in ("clinical-words.txt", "medicines.txt"):
        words.word_frequency.load_text_file(RESOURCES / "language" / name)
    words.word_frequency.load_words(list(abbreviations()))
    return words


def require_english(text: str) -> None:
    words = re.findall(r"[^\W\d_]+", text.casefold())
    if not words:
        raise Refusal("There are no words in it to make a note from.")
    blocks = [words[at : at + _BLOCK] for at in range(0, len(words), _BLOCK)]
    if sum(len(block) for block in blocks if not _is_english(block)) * 4 > len(words):
        raise Refusal("The text does not seem to be in English, the only language that Stillroom reads.")


def _is_english(words: list[str]) -> bool:
    if sum(word in _COMMON for word in words) >= 0.1 * len(words):
        return True
    # Shorthand has few common words, so its vocabulary decides.
    longer = [word for word in words if len(word) > 3]
    if not longer:
        return all(word.isascii() for word in words)
    known = sum(word in dictionary() for word in longer) / len(longer)
    if known >= 0.7 or known < 0.25:
        return known >= 0.7
    import py3langid

    return len(longer) < 4 or py3langid.classify(" ".join(words))[0] == "en"
