"""The user model of the paper's section 2.2.

An update multiplies a weight by 1 + rate and renormalises, so a weight depends only on how often
it was reinforced. The memory keeps those counts, and so is independent of the catalog's rows.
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
from advisor.personalization.history import drop_situational
from advisor.personalization.model import EMPTY_TALLY, Memory, Profile, Tally
from advisor.retrieval import Search, case_similarity
from advisor.retrieval.similarity import scale_items

RATE = 0.3
# Every item starts as if presented ten times and accepted nine.
ACCEPTED, PRESENTED = 9, 10


@dataclass(frozen=True)
class PaperModel:
    """The paper's `UserModel`, which counts reinforcements of attributes, values and items.

    Args:
        catalog: The catalog that the conversations are about.
        rate: The learning rate: a reinforcement multiplies a weight by 1 + rate.
        learns: If false, it only counts the conversations.
    """

    catalog: Catalog
    rate: float = RATE
    learns: bool = True

    @property
    def key(self) -> str:
        """The name of the cached memories, which do not depend on `rate`."""
        return "paper-2" if self.learns else "static-1"

    def learn(self, memory: Memory, transcript: Transcript) -> Memory:
        """Count what each accepted item, refused item and accepted relaxation reinforces."""
        counts = _Counts(memory)
        if not self.learns:
            return counts.to_memory()
        for before, turn in transcript.steps():
            for move in turn.moves:
                match move:
                    case AcceptItem(str(item_id)):
                        counts.add_verdict(item_id, accepted=True)
                        for constraint in drop_situational(self.catalog, turn.constraints):
                            values = self._chosen_values(item_id, constraint)
                            counts.reinforce(constraint.attribute, values)
                    case (
                        RejectItem(str(item_id))
                        | RateChoice(False, str(item_id))
                        | Critique(direction="more" | "less" | "other", item_id=str(item_id))
                    ):
                        counts.add_verdict(item_id, accepted=False)
                    case AcceptRelax():
                        for constraint in drop_situational(self.catalog, before.constraints):
                            counts.reinforce(constraint.attribute, constraint.wanted)
        return counts.to_memory()

    def profile(self, memory: Memory, everyone: Tally = EMPTY_TALLY) -> "PaperProfile":
        """Turn a memory's counts into weights. Other users play no part."""
        return PaperProfile(self.catalog, memory, self.rate)

    def _chosen_values(self, item_id: str, constraint: Constraint) -> Iterable[Value]:
        """Return the chosen item's values of an attribute; of a list, those that were asked for."""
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

    def reinforce(self, attribute: str, values: Iterable[Value]) -> None:
        self.attributes[attribute] = self.attributes.get(attribute, 0) + 1
        counts = self.values[attribute] = dict(self.values.get(attribute, {}))
        for value in map(str, values):
            counts[value] = counts.get(value, 0) + 1

    def add_verdict(self, item_id: str, *, accepted: bool) -> None:
        yes, no = self.items.get(item_id, (0, 0))
        self.items[item_id] = [yes + 1, no] if accepted else [yes, no + 1]

    def to_memory(self) -> dict[str, Any]:
        return dict(vars(self))


class PaperProfile(Profile):
    """The paper's attribute weights, value probabilities and item ratios for one user."""

    def __init__(self, catalog: Catalog, memory: Memory, rate: float) -> None:
        self._memory = memory
        self._growth = 1 + rate
        self._likings: dict[str, Floats] = {}
        counts = memory.get("attributes", {})
        # Powers are taken relative to the highest count, so that they never overflow.
        most = max((counts.get(name, 0) for name in catalog.weights), default=0)
        weights = {
            name: default * self._growth ** (counts.get(name, 0) - most)
            for name, default in catalog.weights.items()
        }
        total = sum(weights.values())
        self._weights = {name: weight / total for name, weight in weights.items()}
        super().__init__(catalog, memory.get("conversations", 0))

    @property
    def attribute_weights(self) -> dict[str, float]:
        """The catalog's default weights, grown by each reinforcement and normalised."""
        return self._weights

    def liking(self, attribute: str) -> Floats:
        """Return the values' probabilities, which start equal and grow with each reinforcement."""
        if attribute not in self._likings:
            counts, size = self._reinforcements(attribute), self.catalog.columns[attribute].size
            most = max(counts.values()) if counts else 0
            default = self._growth**-most
            raised = [self._growth ** (count - most) for count in counts.values()]
            total = sum(raised) + default * (size - len(raised)) or 1
            liking = self._likings[attribute] = np.empty(size)
            liking.fill(default / total)
            for code, weight in zip(counts, raised, strict=True):
                liking[code] = weight / total
        return self._likings[attribute]

    def score(self, search: Search) -> Floats:
        """Score by similarity: R × Σ weight × P(value), where R is accepted over presented."""
        similarity = case_similarity(self.catalog, search.rows, self) * (ACCEPTED / PRESENTED)
        return scale_items(similarity, self.catalog, search.rows, self._item_factors)

    def favourites(self, attribute: str) -> list[Value]:
        """Return the values that were ever reinforced, the most often first."""
        counts, column = self._reinforcements(attribute), self.catalog.columns[attribute]
        return [column.values[code] for code in sorted(counts, key=lambda code: -counts[code])]

    def verdicts(self) -> Mapping[str, tuple[int, int]]:
        """Return how often each item was accepted and refused, without the starting counts."""
        return {item: (yes, no) for item, (yes, no) in self._memory.get("items", {}).items()}

    @cached_property
    def _item_factors(self) -> dict[str, float]:
        return {
            item: (ACCEPTED + yes) / (PRESENTED + yes + no) * PRESENTED / ACCEPTED
            for item, (yes, no) in self._memory.get("items", {}).items()
        }

    def _reinforcements(self, attribute: str) -> dict[int, int]:
        column = self.catalog.columns[attribute]
        counts: dict[int, int] = {}
        for value, count in self._memory.get("values", {}).get(attribute, {}).items():
            if (code := column.code(value)) is not None:
                counts[code] = counts.get(code, 0) + count
        return counts
