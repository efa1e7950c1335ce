"""The record of a conversation. It names things by their text and id, never by position."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from advisor.moves.base import SystemMove, UserMove
from advisor.moves.constraint import Constraint
from advisor.moves.from_dicts import move_from_dict
from advisor.moves.system import Close
from advisor.moves.user import Question, Undo


@dataclass(frozen=True, slots=True)
class Turn:
    """One exchange: what the user did, and what the advisor replied.

    Attributes:
        moves: The user's moves that took effect, and an `unclear` for any words left unused. The
            opening turn has none.
        constraints: The standing rules and hard constraints after those moves.
        reply: The advisor's move.
        time: Seconds since 1970.
        text: What the user typed or said, if the turn was in words.
        fingerprints: For each item id in the turn, a hash that identifies the item even if the
            catalog is renumbered.
    """

    moves: tuple[UserMove, ...]
    constraints: tuple[Constraint, ...]
    reply: SystemMove
    time: float
    text: str | None = None
    fingerprints: Mapping[str, str] = field(default_factory=dict, compare=False)

    def to_dict(self) -> dict[str, Any]:
        """Return the turn as plain JSON."""
        plain = {
            "time": self.time,
            "text": self.text,
            "moves": [move.to_dict() for move in self.moves],
            "constraints": [constraint.to_dict() for constraint in self.constraints],
            "reply": self.reply.to_dict(),
        }
        return {**plain, "fingerprints": dict(self.fingerprints)} if self.fingerprints else plain

    @classmethod
    def from_dict(cls, plain: Mapping[str, Any]) -> "Turn":
        """Build a turn from what `to_dict` returned."""
        return cls(
            tuple(map(move_from_dict, plain["moves"])),
            tuple(map(move_from_dict, plain["constraints"])),
            move_from_dict(plain["reply"]),
            plain["time"],
            plain["text"],
            plain.get("fingerprints", {}),
        )


@dataclass(frozen=True, slots=True)
class Transcript:
    """One conversation's turns, with its id and the names of its catalog, user and policy."""

    id: str
    catalog: str
    user: str
    policy: str
    turns: tuple[Turn, ...] = ()

    @property
    def is_finished(self) -> bool:
        """Whether the conversation has closed."""
        return bool(self.turns) and isinstance(self.turns[-1].reply, Close)

    @property
    def chosen_id(self) -> str | None:
        """The id of the item that the conversation ended on, if it did."""
        ending = self.turns[-1].reply if self.turns else None
        return ending.item_id if isinstance(ending, Close) else None

    @property
    def is_reopened(self) -> bool:
        """Whether the last turn undid the close."""
        return len(self.turns) > 1 and isinstance(self.turns[-2].reply, Close)

    def with_turn(self, turn: Turn) -> "Transcript":
        """Return a copy with one more turn."""
        return Transcript(self.id, self.catalog, self.user, self.policy, (*self.turns, turn))

    def steps(self) -> list[tuple[Turn, Turn]]:
        """Return the turns that changed the search and were not undone, as pairs.

        Each pair is the turn whose reply the user answered, and the turn that answered it.
        """
        steps: list[tuple[Turn, Turn]] = []
        for before, turn in pairwise(self.turns):
            changed = False
            for move in turn.moves:
                if isinstance(move, Undo):
                    before = steps.pop()[0] if steps else before
                else:
                    changed = changed or not isinstance(move, Question)
            if changed:
                steps.append((before, turn))
        return steps

    def to_dict(self) -> dict[str, Any]:
        """Return the transcript as plain JSON."""
        return {
            "id": self.id,
            "catalog": self.catalog,
            "user": self.user,
            "policy": self.policy,
            "turns": [turn.to_dict() for turn in self.turns],
        }
