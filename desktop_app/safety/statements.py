from typing import Literal, get_args

import msgspec

Kind = Literal["suicide", "self_harm", "harm_to_others", "abuse"]
Status = Literal["present", "denied", "past", "other_person"]
KINDS: tuple[Kind, ...] = get_args(Kind)
STATUSES: tuple[Status, ...] = get_args(Status)

KIND_NAMES: dict[Kind, str] = {
    "suicide": "Suicide",
    "self_harm": "Self-harm",
    "harm_to_others": "Harm to others",
    "abuse": "Abuse",
}
STATUS_NAMES: dict[Status, str] = {
    "present": "present",
    "denied": "denied",
    "past": "past",
    "other_person": "about another person",
}


class RiskStatement(msgspec.Struct, frozen=True):
    turn: int
    kind: Kind
    status: Status
    words: str
    evidence: tuple[int, ...]
    question: str = ""  # what was asked, where the words need it to make sense
    followed_up: bool | None = None  # None where the text cannot show it
