"""The interfaces of user models and profiles."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, Protocol

from advisor.catalog import Catalog, Floats, Value
from advisor.moves import Constraint, Transcript
from advisor.personalization.choices import Choices
from advisor.personalization.history import History
from advisor.retrieval import Search, case_similarity

# What a model keeps about one user, as plain JSON. It is empty for a new user.
Memory = Mapping[str, Any]
# Figures that add up over users. A memory may hold its user's share under "tally".
Tally = Mapping[str, float]
EMPTY_TALLY: Tally = MappingProxyType({})


class Profile(ABC):
    """One user's preferences over one catalog. It meets the `Preferences` protocol.

    A subclass defines `attribute_weights` and `liking`, and may override the rest.

    Args:
        catalog: The catalog that the preferences are about.
        conversations: The number of the user's conversations that were learned from.

    Attributes:
        rules: The user's standing rules about attributes.
        history: What the user has chosen, rated and asked to have remembered.
        everyones_choices: What all users have chosen, or None if that is not known.
    """

    # These are the same under every model. `ModelWithHistory` and the advisor fill them in.
    history = History()
    everyones_choices: Choices | None = None

    def __init__(self, catalog: Catalog, conversations: int) -> None:
        self.catalog = catalog
        self.conversations = conversations
        self.rules: tuple[Constraint, ...] = ()

    @property
    @abstractmethod
    def attribute_weights(self) -> dict[str, float]:
        """How much each askable attribute matters to the user, by name. They sum to 1."""

    def weight(self, attribute: str) -> float:
        """Return how much an attribute matters to the user.

        Args:
            attribute: The attribute's name.

        Returns:
            Its entry in `attribute_weights`, or 0 if it has none.
        """
        return self.attribute_weights.get(attribute, 0.0)

    @abstractmethod
    def liking(self, attribute: str) -> Floats:
        """Return the probability that the user wants each of an attribute's values.

        Args:
            attribute: The attribute's name.

        Returns:
            An array in the order of the attribute's `values`.
        """

    def score(self, search: Search) -> Floats:
        """Score how well each match suits the user: by default, Σ weight × liking.

        Args:
            search: The search whose matches are to be scored.

        Returns:
            An array in the order of `search.rows`. Higher is better.
        """
        return case_similarity(self.catalog, search.rows, self)

    def favourites(self, attribute: str) -> list[Value]:
        """Return the values that the user has shown a taste for: by default, none.

        Args:
            attribute: The attribute's name.

        Returns:
            Some of its values, the best liked first.
        """
        return []

    def verdicts(self) -> Mapping[str, tuple[int, int]]:
        """Return, by item id, how often the user accepted the item and how often refused it."""
        return {}


class UserModel(Protocol):
    """Folds a user's finished conversations into a memory, and reads that as a profile.

    One model serves all the users of a catalog, so it keeps no state about any of them.
    """

    @property
    def key(self) -> str:
        """The name of the cached memories. Change it when `learn` changes, to rebuild them."""

    def learn(self, memory: Memory, transcript: Transcript) -> Memory:
        """Return a user's memory after one more conversation.

        Args:
            memory: The memory so far, which is empty for a new user. It must not be changed.
            transcript: The finished conversation.

        Returns:
            A new memory, of plain JSON data. Any numbers in a dict under "tally" are summed
            over the users, for `profile`.
        """

    def profile(self, memory: Memory, everyone: Tally = EMPTY_TALLY) -> Profile:
        """Return the preferences that a memory implies.

        Args:
            memory: What `learn` last returned for the user, or an empty mapping for a new user.
            everyone: The sum of the users' tallies.

        Returns:
            A new profile, on which the advisor then sets the user's rules and history.
        """
