from dataclasses import dataclass


@dataclass(frozen=True)
class Example:
    """A pair of texts to learn from, with the labels that would be right for each head.

    A head missing from `labels` learns nothing from it.
    """

    first: str
    second: str
    labels: dict[str, list[str]]
