from dataclasses import dataclass


@dataclass(frozen=True)
class Prompt:
    """Fixed instructions, and example requests with their replies."""

    instructions: str
    examples: list[tuple[str, str]]

    def messages(self, request: str) -> list[dict[str, str]]:
        turns = [("system", self.instructions)]
        for asked, replied in self.examples:
            turns += [("user", asked), ("assistant", replied)]
        return [{"role": role, "content": text} for role, text in [*turns, ("user", request)]]


@dataclass(frozen=True)
class Request:
    text: str
    opening: str = ""  # put in the model's mouth as the start of its reply
    max_tokens: int = 48
    one_line: bool = True  # a reply of several lines is cut off at max_tokens, not discarded
    temperature: float = 0
    seed: int = 0


@dataclass(frozen=True)
class Piece:
    """One token of a reply."""

    text: str
    chance: float
