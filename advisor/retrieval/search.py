"""The state of a search: what the user has said so far, and the items that are left."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from random import Random
from typing import Any, Self

import numpy as np

from advisor.catalog import Catalog, Floats, Item, Rows
from advisor.errors import AdvisorError
from advisor.moves import AskBest, Constraint, Critique
from advisor.retrieval.filtering import meeting
from advisor.retrieval.preferences import Preferences, Ranker
from advisor.retrieval.rules import with_rule
from advisor.retrieval.similarity import likeness


@dataclass(frozen=True, eq=False)
class Search:
    """Immutable: each change gives a new search, so undoing is going back to the old one."""

    catalog: Catalog
    rows: Rows = field(repr=False)  # of the matches, ascending
    seed: str = ""
    ranker: Ranker | None = None
    user: str = ""
    conversation: str = ""  # its id
    constraints: Mapping[str, Constraint] = field(default_factory=dict)
    rules: Mapping[str, Constraint] = field(default_factory=dict)  # standing, and never relaxed
    waived: frozenset[str] = frozenset()  # attributes that the user does not care about
    ignored: frozenset[str] = frozenset()  # asked about, and given no value
    fixed: frozenset[str] = frozenset()  # not to be relaxed
    rejected: tuple[str, ...] = ()  # item ids
    suggestions: tuple[tuple[Constraint, ...], ...] = ()  # all that were made
    refused: tuple[tuple[Constraint, ...], ...] = ()  # those of them that were turned down
    ordering: AskBest | Critique | None = None  # "the cheapest", or "more like this"

    @property
    def match_count(self) -> int:
        return len(self.rows)

    @property
    def items(self) -> list[Item]:
        """The matches, in catalog order."""
        return [Item(self.catalog, row) for row in self.rows.tolist()]

    @property
    def wishes(self) -> tuple[Constraint, ...]:
        """All that a match must meet: the standing rules, and today's constraints."""
        return (*self.rules.values(), *self.constraints.values())

    @property
    def settled(self) -> set[str]:
        """The attributes that the user has waived or given a value. "Not Thai" gives none."""
        return {
            name for name, wish in self.constraints.items() if not wish.is_exclusion
        } | self.waived

    @property
    def is_over_constrained(self) -> bool:
        return not len(self.rows)

    @property
    def is_exhausted(self) -> bool:
        """Items meet the constraints, but the user has turned down every one."""
        if len(self.rows) or not self.rejected:
            return False
        return bool(len(meeting(self.catalog, self.wishes, self.rejected_rows)))

    @property
    def unasked(self) -> list[str]:
        settled = self.constraints.keys() | self.rules.keys() | self.waived | self.ignored
        return [name for name in self.catalog.weights if name not in settled]

    @property
    def relaxable(self) -> list[str]:
        return [name for name in self.constraints if name not in self.fixed]

    @property
    def rejected_rows(self) -> Rows:
        rows = (self.catalog.row_of(item_id) for item_id in self.rejected)
        return np.array(sorted(row for row in rows if row is not None), np.intp)

    @property
    def random(self) -> Random:
        """A generator that depends only on the seed, the user and how far they have come."""
        settled = len(self.constraints), len(self.waived), len(self.ignored), len(self.fixed)
        return Random(f"{self.seed} {settled} {len(self.rejected)}")

    def best(self, profile: Preferences) -> str:
        """The id of the best match."""
        if not len(self.rows):
            raise AdvisorError(
                "Nothing matches, so none is best. Check search.is_over_constrained."
            )
        if len(self.rows) == 1 or self.ordering:
            return self.catalog.id_at(self.ranked(profile).item(0))
        return self.catalog.id_at(self.rows.item(self._scores(profile).argmax()))

    def ranked(self, profile: Preferences) -> Rows:
        """The rows of the matches, best first."""
        if len(self.rows) < 2:
            return self.rows
        keys = [-self._scores(profile)]
        match self.ordering:
            case AskBest(attribute, direction):
                heights = self.catalog.columns[attribute].heights(self.rows)
                keys.append(-heights if direction == "more" else heights)
            case Critique(item_id=str(item_id)) if (
                row := self.catalog.row_of(item_id)
            ) is not None:
                weights = {name: profile.weight(name) for name in self.catalog.weights}
                keys.append(-likeness(self.catalog, self.rows, row, weights))
        return self.rows[np.lexsort(keys)]

    def _scores(self, profile: Preferences) -> Floats:
        if self.ranker is None:
            return profile.score(self)
        scores = np.asarray(given := self.ranker.score(self, profile))
        if scores.shape != self.rows.shape:
            gave = f"{scores.size} scores" if scores.ndim else f"a {type(given).__name__}"
            raise AdvisorError(
                f"The ranker gave {gave} for {self.match_count} matches. "
                "Return a list with one number for each of search.items."
            )
        scores = scores.astype(np.float64)
        return np.where(np.isnan(scores), -np.inf, scores)

    def changed(self, **changes: Any) -> Self:
        """As `dataclasses.replace`, at a quarter of its cost: this runs several times a turn."""
        search = object.__new__(type(self))
        search.__dict__.update(self.__dict__, **changes)
        return search

    def constrained(self, constraint: Constraint) -> Self:
        name = constraint.attribute
        if constraint.always:
            return self._ruled(with_rule(self.catalog, self.rules, constraint), name)
        if name in self.rules and not len(
            meeting(self.catalog, [self.rules[name], constraint], self.catalog.rows)
        ):
            return self.without_rule(name).constrained(constraint)
        constraints = {**self.constraints, name: constraint}
        if name in self.constraints:
            rows = self.matching(constraints.values())
        else:
            rows = meeting(self.catalog, (constraint,), self.rows)
        return self.changed(
            constraints=constraints,
            rows=rows,
            waived=self.waived - {name},
            fixed=self.fixed - {name},
        )

    def relaxed(self, attribute: str) -> Self:
        """The search without a constraint on the attribute, which is not asked about again."""
        waived = self.waived | {attribute}
        if attribute not in self.constraints:
            return self.changed(waived=waived)
        kept = {name: c for name, c in self.constraints.items() if name != attribute}
        rows = self.matching(kept.values())
        return self.changed(
            constraints=kept, rows=rows, waived=waived, fixed=self.fixed - {attribute}
        )

    def without_rule(self, attribute: str) -> Self:
        """The search with a standing rule set aside, for this conversation."""
        search = self.changed(
            rules={name: r for name, r in self.rules.items() if name != attribute}
        )
        return search.changed(rows=search.matching(self.constraints.values()))

    def _ruled(self, rules: Mapping[str, Constraint], attribute: str) -> Self:
        """A new rule takes the place of today's constraint on its attribute, if they conflict."""
        search, today = self.changed(rules=rules), self.constraints.get(attribute)
        if today and not len(meeting(self.catalog, [rules[attribute], today], self.catalog.rows)):
            return search.relaxed(attribute)
        return search.changed(rows=search.matching(self.constraints.values()))

    def without_item(self, item_id: str) -> Self:
        if item_id in self.rejected:
            return self
        rows = self.rows.compress(self.rows != self.catalog.row_of(item_id))
        return self.changed(rejected=(*self.rejected, item_id), rows=rows)

    def restarted(self) -> "Search":
        """A fresh search, in which rejected items stay rejected and no suggestion is repeated."""
        fresh = Search(
            self.catalog, self.matching(()), self.seed, self.ranker, self.user, self.conversation
        )
        return fresh.changed(rules=self.rules, rejected=self.rejected, suggestions=self.suggestions)

    def matching(self, constraints: Iterable[Constraint]) -> Rows:
        """The rows that would match under other constraints, and the same rules."""
        rows = meeting(self.catalog, (*self.rules.values(), *constraints), self.catalog.rows)
        return rows.compress(~np.isin(rows, self.rejected_rows)) if self.rejected else rows

    def includes(self, item_id: str) -> bool:
        return bool((self.rows == self.catalog.row_of(item_id)).any())
