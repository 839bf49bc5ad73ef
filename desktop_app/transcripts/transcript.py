from typing import Literal, NamedTuple

import msgspec

Role = Literal["therapist", "client", "other"]


class Cue(NamedTuple):
    """A piece of speech as a file gives it, before roles are known."""

    speaker: str | None
    text: str
    start: float | None = None


class Turn(msgspec.Struct, frozen=True):
    speaker: str
    role: Role
    text: str
    start: float | None = None


class Transcript(msgspec.Struct, frozen=True):
    turns: tuple[Turn, ...]
    own_notes: bool = False  # the clinician's prose or shorthand, a line a turn
    set_aside: tuple[str, ...] = ()  # a title or summary above the first speaker

    @property
    def roles(self) -> dict[str, Role]:
        return {turn.speaker: turn.role for turn in self.turns}

    def with_role(self, speaker: str, role: Role) -> "Transcript":
        """Between one therapist and one client, changing either swaps both."""
        roles = self.roles
        if sorted(roles.values()) == ["client", "therapist"] and role != "other":
            roles = dict.fromkeys(roles, "client" if role == "therapist" else "therapist")
        roles[speaker] = role
        turns = (msgspec.structs.replace(turn, role=roles[turn.speaker]) for turn in self.turns)
        return msgspec.structs.replace(self, turns=tuple(turns))

    def with_speaker(self, number: int, speaker: str) -> "Transcript":
        turns = list(self.turns)
        turns[number] = msgspec.structs.replace(turns[number], speaker=speaker, role=self.roles[speaker])
        return msgspec.structs.replace(self, turns=tuple(turns))
