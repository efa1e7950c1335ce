"""The user model of the paper's section 2.2.

An update multiplies a weight by 1 + rate and renormalises, so a weight depends only on how often
it was raised. The memory keeps those counts, and is thus independent of the catalog's rows.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from advisor.catalog import Catalog, Floats, Value
from advisor.moves import (
    AcceptItem,
    AcceptRelax,
    Constraint,
    Critique,
    RateChoice,
    RejectItem,
    Transcript,
)
from advisor.personalization.history import lasting
from advisor.personalization.model import NOBODY, Memory, Profile, Tally
from advisor.retrieval import Search, case_similarity
from advisor.retrieval.similarity import scale_items

RATE = 0.3
# Every item starts as if presented ten times and accepted nine.
ACCEPTED, PRESENTED = 9, 10


@dataclass(frozen=True)
class PaperModel:
    catalog: Catalog
    rate: float = RATE
    learns: bool = True

    @property
    def key(self) -> str:
        return "paper-2" if self.learns else "static-1"

    def learn(self, memory: Memory, transcript: Transcript) -> Memory:
        counts = _Counts(memory)
        for before, turn in transcript.steps() if self.learns else ():
            for move in turn.moves:
                match move:
                    case AcceptItem(str(item_id)):
                        counts.judge(item_id, accepted=True)
                        for constraint in lasting(self.catalog, turn.constraints):
                            counts.raise_(constraint.attribute, self._chosen(item_id, constraint))
                    case (
                        RejectItem(str(item_id))
                        | RateChoice(False, str(item_id))
                        | Critique(direction="more" | "less" | "other", item_id=str(item_id))
                    ):
                        counts.judge(item_id, accepted=False)
                    case AcceptRelax():
                        for constraint in lasting(self.catalog, before.constraints):
                            counts.raise_(constraint.attribute, constraint.wanted)
        return counts.to_memory()

    def profile(self, memory: Memory, everyone: Tally = NOBODY) -> "PaperProfile":
        return PaperProfile(self.catalog, memory, self.rate)

    def _chosen(self, item_id: str, constraint: Constraint) -> Iterable[Value]:
        """The chosen item's values of an attribute; out of a list, those that were asked for."""
        column, row = self.catalog.columns.get(constraint.attribute), self.catalog.row_of(item_id)
        if column is None or row is None or constraint.is_exclusion:
            return constraint.wanted
        values = column.values_at(row)
        return [value for value in values if value in constraint.wanted] or values


class _Counts:
    """A memory while one more conversation is added to it."""

    def __init__(self, memory: Memory) -> None:
        self.conversations: int = memory.get("conversations", 0) + 1
        self.attributes: dict[str, int] = dict(memory.get("attributes", {}))
        self.values: dict[str, dict[str, int]] = dict(memory.get("values", {}))
        self.items: dict[str, list[int]] = dict(memory.get("items", {}))

    def raise_(self, attribute: str, values: Iterable[Value]) -> None:
        self.attributes[attribute] = self.attributes.get(attribute, 0) + 1
        counts = self.values[attribute] = dict(self.values.get(attribute, {}))
        for value in map(str, values):
            counts[value] = counts.get(value, 0) + 1

    def judge(self, item_id: str, *, accepted: bool) -> None:
        yes, no = self.items.get(item_id, (0, 0))
        self.items[item_id] = [yes + accepted, no + (not accepted)]

    def to_memory(self) -> dict[str, Any]:
        return dict(vars(self))


class PaperProfile(Profile):
    def __init__(self, catalog: Catalog, memory: Memory, rate: float) -> None:
        self._memory = memory
        self._growth = 1 + rate
        self._likings: dict[str, Floats] = {}
        raises = memory.get("attributes", {})
        # Powers are taken relative to the most raised, so that they never overflow.
        most = max((raises.get(name, 0) for name in catalog.weights), default=0)
        weights = {
            name: default * self._growth ** (raises.get(name, 0) - most)
            for name, default in catalog.weights.items()
        }
        total = sum(weights.values())
        self._weights = {name: weight / total for name, weight in weights.items()}
        super().__init__(catalog, memory.get("conversations", 0))

    @property
    def attribute_weights(self) -> dict[str, float]:
        return self._weights

    def liking(self, attribute: str) -> Floats:
        if attribute not in self._likings:
            raises, size = self._raises(attribute), self.catalog.columns[attribute].size
            most = max(raises.values()) if raises else 0
            default = self._growth**-most
            raised = [self._growth ** (count - most) for count in raises.values()]
            total = sum(raised) + default * (size - len(raised)) or 1
            liking = self._likings[attribute] = np.empty(size)
            liking.fill(default / total)
            for code, weight in zip(raises, raised, strict=True):
                liking[code] = weight / total
        return self._likings[attribute]

    def score(self, search: Search) -> Floats:
        """The similarity: R × Σ weight × P(value), where R is accepted over presented."""
        similarity = case_similarity(self.catalog, search.rows, self) * (ACCEPTED / PRESENTED)
        return scale_items(similarity, self.catalog, search.rows, self._item_factors)

    def favourites(self, attribute: str) -> list[Value]:
        raises, column = self._raises(attribute), self.catalog.columns[attribute]
        return [column.values[code] for code in sorted(raises, key=lambda code: -raises[code])]

    def verdicts(self) -> Mapping[str, tuple[int, int]]:
        return {item: (yes, no) for item, (yes, no) in self._memory.get("items", {}).items()}

    @cached_property
    def _item_factors(self) -> dict[str, float]:
        return {
            item: (ACCEPTED + yes) / (PRESENTED + yes + no) * PRESENTED / ACCEPTED
            for item, (yes, no) in self._memory.get("items", {}).items()
        }

    def _raises(self, attribute: str) -> dict[int, int]:
        column = self.catalog.columns[attribute]
        raises: dict[int, int] = {}
        for value, count in self._memory.get("values", {}).get(attribute, {}).items():
            if (code := column.code(value)) is not None:
                raises[code] = raises.get(code, 0) + count
        return raises
