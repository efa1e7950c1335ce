"""The search that a policy sees, and the protocols of what ranks its matches."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Protocol, Self, TypeVar

import numpy as np

from advisor.catalog import Floats, Rows
from advisor.errors import AdvisorError
from advisor.moves import Constraint, Describe
from advisor.retrieval.distance import landmarks, metres_away
from advisor.retrieval.filtering import filter_by_constraints
from advisor.retrieval.ranking import rank_matches
from advisor.retrieval.rules import (
    constraints_conflict,
    descriptions_conflict,
    remaining_exclusions,
    with_rule,
)
from advisor.retrieval.similarity import AttributePreferences
from advisor.retrieval.state import SearchState
from advisor.retrieval.stock import is_about_stock

T = TypeVar("T")


class Preferences(AttributePreferences, Protocol):
    """One user's attribute, value and item preferences."""

    def score(self, search: "Search") -> Floats:
        """Return how well each of `search.items` suits the user. Higher is better."""


class Ranker(Protocol):
    """A ranking to use in place of the user model's own."""

    def score(self, search: "Search", profile: Preferences) -> Sequence[float] | Floats:
        """Return one number for each of `search.items`. Higher is better.

        Args:
            search: The user's wishes, and the items that match them.
            profile: The user's preferences. Its `score` is the ranking that this one replaces.
        """


@dataclass(frozen=True, eq=False, slots=True)
class Search(SearchState):
    """A user's wishes and the items that match them, which can be ranked, narrowed and relaxed.

    It is immutable. Each change returns a new search, so undo is going back to the old one.
    """

    ranker: Ranker | None = None

    def best(self, profile: Preferences) -> str:
        """Return the id of the match that best suits a profile.

        Raises:
            AdvisorError: If nothing matches.
        """
        if not len(self.rows):
            raise AdvisorError(
                "Nothing matches, so none is best. Check search.is_over_constrained."
            )
        return self.catalog.id_at(self.ranked(profile, 1).item(0))

    def ranked(self, profile: Preferences, count: int | None = None) -> Rows:
        """Return the catalog rows of the matches, best first.

        Args:
            profile: The user's preferences, which rank what the wishes leave tied.
            count: How many to return; by default, all.
        """
        if len(self.rows) < 2:
            return self.rows[:count]
        return rank_matches(self, self._scores(profile), profile, count)

    @property
    def is_ranked_by_profile_alone(self) -> bool:
        """Whether nothing but the profile's scores decides the order."""
        has_words = any(description.wanted for description in self.descriptions.values())
        return not (self.favoured or self.ordering or has_words or self.ranker or landmarks(self))

    def _scores(self, profile: Preferences) -> Floats:
        """The ranker's scores; else nearness to a landmark; else the profile's scores."""
        if self.ranker is not None:
            return _checked_scores(self.ranker.score(self, profile), self.match_count)
        if landmarks(self):
            return np.nan_to_num(-metres_away(self, self.rows), nan=-np.inf)
        return profile.score(self)

    def changed(self, **changes: Any) -> Self:
        """Return a copy with some fields replaced. The matches are not found anew."""
        return replace(self, **changes)

    def refiltered(self) -> Self:
        """Return the search with its matches found anew from its wishes."""
        return self.changed(rows=self.matching(self.constraints.values()))

    def constrained(self, constraint: Constraint) -> Self:
        """Return the search with this constraint in place of any other on its attribute."""
        name = constraint.attribute
        if constraint.soft:
            return self.changed(soft_constraints={**self.soft_constraints, name: constraint})
        if constraint.always:
            return self._with_rule(constraint)
        if (rule := self.rules.get(name)) and constraints_conflict(self.catalog, rule, constraint):
            return self._overriding(rule, constraint)
        return self._with_hard_constraint(constraint)

    def _with_rule(self, rule: Constraint) -> Self:
        """A new rule takes the place of today's constraint on its attribute, if they conflict."""
        name, catalog = rule.attribute, self.catalog
        search = self.changed(rules=with_rule(catalog, self.rules, rule))
        today = self.constraints.get(name)
        if today and not len(
            filter_by_constraints(catalog, [search.rules[name], today], catalog.rows)
        ):
            return search.relaxed(name)
        return search.refiltered()

    def _overriding(self, rule: Constraint, constraint: Constraint) -> Self:
        """Today's constraint sets aside as much of a rule as conflicts with it."""
        search = self.without_rule(rule.attribute)
        if rest := remaining_exclusions(self.catalog, rule, constraint):
            search = search.constrained(rest)
        return search.constrained(constraint)

    def _with_hard_constraint(self, constraint: Constraint) -> Self:
        name, catalog = constraint.attribute, self.catalog
        constraints = {**self.constraints, name: constraint}
        # In most cases a new constraint only narrows the matches, which is quicker.
        if name in self.constraints or catalog.varies(name) or is_about_stock(catalog, name):
            rows = self.matching(constraints.values())
        else:
            rows = filter_by_constraints(catalog, (constraint,), self.rows)
        return self.changed(
            constraints=constraints,
            soft_constraints=self._soft_constraints_beside(constraint),
            rows=rows,
            waived=self.waived - {name},
            fixed=self.fixed if constraint == self.constraints.get(name) else self.fixed - {name},
        )

    def _soft_constraints_beside(self, constraint: Constraint) -> Mapping[str, Constraint]:
        """A hard constraint replaces a soft one that is the same, or that is on the same scale."""
        name = constraint.attribute
        favoured = self.soft_constraints.get(name)
        if favoured is None or favoured.always:
            return self.soft_constraints
        if self.catalog.columns[name].is_graded or replace(favoured, soft=False) == constraint:
            return _without(self.soft_constraints, name)
        return self.soft_constraints

    def described(self, description: Describe) -> Self:
        """Return the search with this description in place of any other for its column."""
        new = {description.key: description}
        if description.soft:
            return self.changed(soft_descriptions={**self.soft_descriptions, **new})
        kept = {
            k: d for k, d in self.descriptions.items() if not descriptions_conflict(d, description)
        }
        return self.changed(descriptions={**kept, **new}, fixed=self.fixed - set(new)).refiltered()

    def relaxed(self, attribute: str) -> Self:
        """Return the search with no wish about an attribute, which is not asked about again."""
        search = self.changed(
            constraints=_without(self.constraints, attribute),
            descriptions=_without(self.descriptions, attribute),
            soft_constraints=_without(self.soft_constraints, attribute),
            soft_descriptions=_without(self.soft_descriptions, attribute),
            waived=self.waived | {attribute},
        )
        had_wish = attribute in self.constraints or attribute in self.descriptions
        if not had_wish and not is_about_stock(self.catalog, attribute):
            return search
        return search.changed(fixed=self.fixed - {attribute}).refiltered()

    def without_rule(self, attribute: str) -> Self:
        """Return the search with a standing rule, named by its key, set aside for now."""
        rule = self.all_rules.get(attribute)
        search = self.changed(
            rules=_without(self.rules, attribute),
            descriptions={k: wish for k, wish in self.descriptions.items() if wish is not rule},
            soft_constraints={k: w for k, w in self.soft_constraints.items() if w is not rule},
        )
        return search.refiltered()

    def without_item(self, item_id: str) -> Self:
        """Return the search with one more item turned down."""
        if item_id in self.rejected:
            return self
        rows = self.rows.compress(self.rows != self.catalog.row_of(item_id))
        return self.changed(rejected=(*self.rejected, item_id), rows=rows)

    def avoiding(self, item_ids: Iterable[str]) -> Self:
        """Return the search with these earlier choices left out, in place of any others."""
        if (avoided := tuple(dict.fromkeys(item_ids))) == self.avoided:
            return self
        return self.changed(avoided=avoided).refiltered()

    def restarted(self) -> "Search":
        """Return a fresh search that keeps the rules, rejections and suggestions made so far."""
        fresh = Search(
            self.catalog,
            self.rows,
            seed=self.seed,
            ranker=self.ranker,
            user=self.user,
            conversation=self.conversation,
            rules=self.rules,
            descriptions={key: wish for key, wish in self.descriptions.items() if wish.always},
            soft_constraints={k: wish for k, wish in self.soft_constraints.items() if wish.always},
            rejected=self.rejected,
            avoided=self.avoided,
            suggestions=self.suggestions,
        )
        return fresh.refiltered()


def _checked_scores(given: Sequence[float] | Floats, match_count: int) -> Floats:
    scores = np.asarray(given)
    if scores.shape != (match_count,):
        gave = f"{scores.size} scores" if scores.ndim else f"a {type(given).__name__}"
        raise AdvisorError(
            f"The ranker gave {gave} for {match_count} matches. "
            "Return a list with one number for each of search.items."
        )
    scores = scores.astype(np.float64)
    return np.where(np.isnan(scores), -np.inf, scores)


def _without(wishes: Mapping[str, T], key: str) -> Mapping[str, T]:
    return {k: wish for k, wish in wishes.items() if k != key} if key in wishes else wishes
