"""What retrieval ranks by."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Protocol

from advisor.catalog import Floats

if TYPE_CHECKING:
    from advisor.retrieval.search import Search


class Preferences(Protocol):
    """One user's attribute, value and item preferences."""

    def weight(self, attribute: str) -> float:
        """How much an attribute matters. Over the catalog's attributes, the weights sum to 1."""

    def liking(self, attribute: str) -> Floats:
        """The probability of wanting each of a column's values, by code."""

    def score(self, search: Search) -> Floats:
        """How well each match suits the user; higher is better."""


class Ranker(Protocol):
    """A ranking to use instead of the user model's own."""

    def score(self, search: Search, profile: Preferences) -> Sequence[float] | Floats:
        """One number for each of `search.items`; higher is better."""
