"""Loads each model when it is first needed, and only if it is whole."""

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from desktop_app.errors import Refusal
from desktop_app.notes.excerpts import Excerpt
from desktop_app.notes.writing import write
from desktop_app.transcripts.passages import Passage
from model_store.catalogue import catalogue
from model_store.installed import added_ids, is_installed, kind_of, verified

if TYPE_CHECKING:
    from model_store.classifier import Classifier
    from model_store.generator import Generator
    from model_store.rewriter import Rewriter

DEFAULT_WRITER = "writer"
DEFAULT_CHAT = "chat"


class Models:
    def __init__(self, writer_id: str = DEFAULT_WRITER) -> None:
        self.writer_id, self._is_warm = writer_id, False

    @cached_property
    def reader(self) -> "Classifier":
        return _classifier("reader")

    @cached_property
    def risk(self) -> "Classifier":
        return _classifier("risk", "risk-second")

    @cached_property
    def checker(self) -> "Classifier":
        return _classifier("checker")

    @cached_property
    def writer(self) -> "Rewriter | Generator":
        path = verified(self.writer_id)
        if kind_of(self.writer_id) == "classifier":
            raise Refusal(f"The model '{self.writer_id}' cannot write: see 'stillroom models list'.")
        if kind_of(self.writer_id) == "chat":
            from model_store.generator import Generator

            return Generator(path)
        from model_store.rewriter import Rewriter

        return Rewriter(path)

    def load(self) -> "Models":
        """All at once, so that a missing model is reported before any work is done."""
        _ = self.reader, self.risk, self.checker, self.writer
        return self

    def warm(self) -> None:
        """A model's first run is its slowest, so it is spent before anyone is waiting."""
        if not self._is_warm:
            for model in (self.reader, self.risk, self.checker):
                model.classify([("How are you?", "Tired. " * 30)] * 4)
            hello = Passage((("Hello.", 0),), "client", "Client")
            list(write([Excerpt(hello, "symptom")] * 4, self.writer, lambda: None))
            self._is_warm = True


def chat_model(model_id: str) -> Path:
    path = verified(model_id)
    if kind_of(model_id) != "chat":
        raise Refusal(f"The model '{model_id}' cannot chat: choose a GGUF model.")
    return path


def writers() -> list[str]:
    built = [name for name, recipe in catalogue().models.items() if recipe.kind != "classifier"]
    return [name for name in built if name == DEFAULT_WRITER or is_installed(name)] + added_ids()


def _classifier(*model_ids: str) -> "Classifier":
    paths = [verified(model_id) for model_id in model_ids]
    from model_store.classifier import Classifier

    return Classifier(*paths)
