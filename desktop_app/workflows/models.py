"""Loads each model when it is first needed, and only if it is whole."""

from functools import cached_property
from typing import TYPE_CHECKING

from desktop_app.errors import Refusal
from model_store.catalogue import catalogue
from model_store.installed import added_ids, is_installed, verified
from model_store.prompt import Request

if TYPE_CHECKING:
    from model_store.classifier import Classifier
    from model_store.generator import Generator

DEFAULT_WRITER = "writer"


class Models:
    def __init__(self, writer_id: str = DEFAULT_WRITER) -> None:
        self.writer_id, self._is_warm = writer_id, False

    @cached_property
    def reader(self) -> "Classifier":
        return _classifier("reader")

    @cached_property
    def risk(self) -> "Classifier":
        return _classifier("risk")

    @cached_property
    def checker(self) -> "Classifier":
        return _classifier("checker")

    @cached_property
    def writer(self) -> "Generator":
        path = verified(self.writer_id)
        if path.suffix != ".gguf":
            raise Refusal(f"The model '{self.writer_id}' cannot write: choose a GGUF model.")
        from model_store.generator import Generator

        return Generator(path)

    def load(self) -> "Models":
        """All at once, so that a missing model is reported before any work is done."""
        _ = self.reader, self.risk, self.checker, self.writer
        return self

    def warm(self) -> None:
        """A model's first run is its slowest, so it is spent before anyone is waiting."""
        if not self._is_warm:
            for model in (self.reader, self.risk, self.checker):
                model.classify([("How are you?", "Tired. " * 30)] * 4)
            list(self.writer.generate(None, [Request("Hello", max_tokens=2)]))
            self._is_warm = True


def writers() -> list[str]:
    built = [name for name, recipe in catalogue().models.items() if recipe.format == "gguf"]
    return [name for name in built if name == DEFAULT_WRITER or is_installed(name)] + added_ids()


def _classifier(model_id: str) -> "Classifier":
    path = verified(model_id)
    from model_store.classifier import Classifier

    return Classifier(path)
