"""The `Policy` protocol, and functions that call its optional methods or their defaults."""

from typing import Protocol

from advisor.catalog import Catalog
from advisor.moves import ListItems, RecommendItem, SystemMove, Transcript
from advisor.personalization import PaperModel, Profile, UserModel
from advisor.personalization.model_with_history import ModelWithHistory
from advisor.retrieval import Search


class Policy(Protocol):
    """Chooses what the advisor does next.

    Only `decide` is required, and a policy need not inherit from this class. One policy serves
    many conversations at once, so it keeps no state about any of them.
    """

    def decide(self, search: Search, profile: Profile) -> SystemMove:
        """Choose the next move. It is not called at a dead end.

        Args:
            search: The user's wishes so far, and the items that match them.
            profile: The user's preferences, from this policy's `user_model`.

        Returns:
            A question, a suggestion, a relaxation, an offer, or a list of up to ten items.
        """

    def user_model(self, catalog: Catalog) -> UserModel:
        """Make the user model whose profiles this policy is given.

        Args:
            catalog: The catalog that the conversations are about.

        Returns:
            By default, the paper's model.
        """
        return PaperModel(catalog)

    def shortlist(self, search: Search, profile: Profile, count: int) -> ListItems:
        """Choose what to show a user who asks to see a few of several matches.

        Args:
            search: The user's wishes so far, and the items that match them.
            profile: The user's preferences.
            count: The most items to show.

        Returns:
            By default, the best matches.
        """
        return ListItems(tuple(map(search.catalog.id_at, search.ranked(profile, count).tolist())))

    def offer_in_order(self, search: Search, profile: Profile) -> SystemMove:
        """Choose the move once the user has asked for an order, such as "the cheapest".

        `decide` is then called only to relax.

        Args:
            search: The user's wishes and order, and the items that match them.
            profile: The user's preferences.

        Returns:
            By default, an offer of the first match in that order.
        """
        return RecommendItem(search.best(profile))

    def disclosed_profile(self, search: Search, profile: Profile) -> Profile:
        """Choose the profile that answers "why?" and "what do you know about me?".

        Args:
            search: The user's wishes so far, and the items that match them.
            profile: The profile that `decide` is given.

        Returns:
            By default, `profile`.
        """
        return profile

    def after_turn(self, transcript: Transcript) -> None:
        """Take note of a turn once it is recorded. Until then, a move may never reach the user.

        Args:
            transcript: The conversation, which ends with that turn.
        """
        return


def model_of(policy: Policy, catalog: Catalog) -> ModelWithHistory:
    """Return a policy's user model, wrapped so that it keeps standing rules and the history.

    Args:
        policy: The policy. If it has no `user_model`, the paper's model is used.
        catalog: The catalog that the conversations are about.
    """
    return ModelWithHistory(catalog, getattr(policy, "user_model", PaperModel)(catalog))


def shortlist_of(policy: Policy, search: Search, profile: Profile, count: int) -> ListItems:
    """Call the policy's `shortlist`, or the default if it has none."""
    shortlist = getattr(type(policy), "shortlist", Policy.shortlist)
    return shortlist(policy, search, profile, count)


def offer_in_order(policy: Policy, search: Search, profile: Profile) -> SystemMove:
    """Call the policy's `offer_in_order`, or the default if it has none."""
    return getattr(type(policy), "offer_in_order", Policy.offer_in_order)(policy, search, profile)


def disclosed_profile(policy: Policy, search: Search, profile: Profile) -> Profile:
    """Call the policy's `disclosed_profile`, or the default if it has none."""
    disclosed = getattr(type(policy), "disclosed_profile", Policy.disclosed_profile)
    return disclosed(policy, search, profile)


def after_turn(policy: Policy, transcript: Transcript) -> None:
    """Call the policy's `after_turn`, if it has one."""
    getattr(type(policy), "after_turn", Policy.after_turn)(policy, transcript)
