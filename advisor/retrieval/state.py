"""The state of a search: what the user has said so far, and the items that are left."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from random import Random

import numpy as np

from advisor.catalog import Catalog, Item, Rows
from advisor.moves import AskBest, Constraint, Critique, Describe, Rule
from advisor.retrieval.descriptions import filter_by_descriptions
from advisor.retrieval.filtering import filter_by_constraints
from advisor.retrieval.stock import with_stock_wish
from advisor.retrieval.variants import matching_item


@dataclass(frozen=True, eq=False, slots=True)
class SearchState:
    """The data of a search, and what can be read from it. `Search` adds ranking and changes.

    Attributes:
        catalog: The items that are searched.
        rows: The catalog rows of the matches, ascending.
        seed: Seeds `random`.
        user: The user's name.
        conversation: The conversation's id.
        constraints: This conversation's hard constraints, by attribute.
        rules: The user's standing constraints, by attribute. They are never relaxed.
        descriptions: The hard descriptions, by `Describe.key`.
        soft_constraints: The constraints that only rank, by attribute.
        soft_descriptions: The descriptions that only rank, by `Describe.key`.
        waived: The attributes that the user does not care about.
        ignored: The attributes that were asked about, and given no value.
        fixed: The attributes that the user has refused to relax.
        rejected: The ids of the items that were turned down.
        avoided: The ids of earlier choices that are not to be offered.
        suggestions: Each set of constraints that the advisor has suggested.
        refused: Those suggestions that were turned down.
        ordering: An order that was asked for, such as "the cheapest" or "more like this".
        volunteered: How many attributes the user's first turn settled, beyond one.
    """

    catalog: Catalog
    rows: Rows = field(repr=False)
    seed: str = ""
    user: str = ""
    conversation: str = ""
    constraints: Mapping[str, Constraint] = field(default_factory=dict)
    rules: Mapping[str, Constraint] = field(default_factory=dict)
    descriptions: Mapping[str, Describe] = field(default_factory=dict)
    soft_constraints: Mapping[str, Constraint] = field(default_factory=dict)
    soft_descriptions: Mapping[str, Describe] = field(default_factory=dict)
    waived: frozenset[str] = frozenset()
    ignored: frozenset[str] = frozenset()
    fixed: frozenset[str] = frozenset()
    rejected: tuple[str, ...] = ()
    avoided: tuple[str, ...] = ()
    suggestions: tuple[tuple[Constraint, ...], ...] = ()
    refused: tuple[tuple[Constraint, ...], ...] = ()
    ordering: AskBest | Critique | None = None
    volunteered: int = 0

    @property
    def match_count(self) -> int:
        """How many items meet the hard wishes and were not turned down."""
        return len(self.rows)

    @property
    def items(self) -> list[Item]:
        """The matches, in catalog order."""
        return list(map(self.item_at, self.rows.tolist()))

    def item(self, item_id: str) -> Item:
        """Return the item with this id, at the price of its cheapest variant that matches."""
        row = self.catalog.row_of(item_id)
        return self.catalog.item(item_id) if row is None else self.item_at(row)

    def item_at(self, row: int) -> Item:
        """Return the item in a row, at the price of its cheapest variant that matches."""
        return matching_item(self.catalog, self.conditions, row)

    @property
    def wishes(self) -> tuple[Constraint, ...]:
        """The constraints that every match meets: the standing rules, and then today's."""
        return (*self.rules.values(), *self.constraints.values())

    @property
    def favoured(self) -> tuple[Constraint | Describe, ...]:
        """The soft wishes, which rank the matches."""
        return (*self.soft_constraints.values(), *self.soft_descriptions.values())

    @property
    def all_wishes(self) -> tuple[Constraint | Describe, ...]:
        """Every constraint and description, hard or soft."""
        return (*self.wishes, *self.descriptions.values(), *self.favoured)

    @property
    def all_rules(self) -> dict[str, Rule]:
        """The standing rules in force, by key, whether hard or soft, about values or words."""
        wishes: list[Rule] = [*self.soft_constraints.values(), *self.descriptions.values()]
        return {**{wish.key: wish for wish in wishes if wish.always}, **self.rules}

    @property
    def conditions(self) -> tuple[Constraint, ...]:
        """The `wishes`, and that an item be in stock unless the user has said otherwise."""
        return with_stock_wish(self.catalog, self.wishes, self.waived)

    @property
    def settled(self) -> set[str]:
        """The attributes that the user has waived or given a value. "Not Thai" gives none."""
        wishes = (*self.constraints.values(), *self.soft_constraints.values())
        return {wish.attribute for wish in wishes if not wish.is_exclusion} | self.waived

    @property
    def is_over_constrained(self) -> bool:
        """Whether nothing matches."""
        return not len(self.rows)

    @property
    def is_exhausted(self) -> bool:
        """Whether some items meet the wishes, but the user has turned down every one."""
        if len(self.rows) or not (self.rejected or self.avoided):
            return False
        rows = filter_by_constraints(
            self.catalog, self.conditions, self._rows_of(self.rejected + self.avoided)
        )
        return bool(len(filter_by_descriptions(self.catalog, self.descriptions.values(), rows)))

    @property
    def unasked(self) -> list[str]:
        """The attributes that could still be asked about."""
        settled = self.constraints.keys() | self.rules.keys() | self.waived | self.ignored
        settled |= self.soft_constraints.keys()
        return [name for name in self.catalog.weights if name not in settled]

    @property
    def relaxable(self) -> list[str]:
        """The constrained attributes that the user has not refused to relax."""
        return [name for name in self.constraints if name not in self.fixed]

    @property
    def rejected_rows(self) -> Rows:
        """The catalog rows of the items that were turned down, ascending."""
        return self._rows_of(self.rejected)

    def _rows_of(self, item_ids: Iterable[str]) -> Rows:
        rows = set(map(self.catalog.row_of, item_ids))
        return np.array(sorted(row for row in rows if row is not None), np.intp)

    @property
    def random(self) -> Random:
        """A random generator that depends only on the seed and on how far the search has come."""
        settled = len(self.constraints), len(self.waived), len(self.ignored), len(self.fixed)
        return Random(f"{self.seed} {settled} {len(self.rejected)}")

    def matching(self, constraints: Iterable[Constraint]) -> Rows:
        """Return the rows that would match under these constraints, all else being the same."""
        wishes = with_stock_wish(self.catalog, (*self.rules.values(), *constraints), self.waived)
        rows = filter_by_constraints(self.catalog, wishes, self.catalog.rows)
        rows = filter_by_descriptions(self.catalog, self.descriptions.values(), rows)
        left_out = self.rejected + self.avoided
        return rows.compress(~np.isin(rows, self._rows_of(left_out))) if left_out else rows

    def includes(self, item_id: str) -> bool:
        """Return whether the item with this id is among the matches."""
        return bool((self.rows == self.catalog.row_of(item_id)).any())
