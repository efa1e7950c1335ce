"""What a policy is."""

from typing import Protocol

from advisor.catalog import Catalog
from advisor.moves import ListItems, RecommendItem, SystemMove, Transcript
from advisor.personalization import PaperModel, Profile, UserModel
from advisor.personalization.rules import KeepingRules
from advisor.retrieval import Search


class Policy(Protocol):
    """Chooses what the advisor does next. One policy serves many conversations at once."""

    def decide(self, search: Search, profile: Profile) -> SystemMove:
        """Ask, suggest, relax or offer. It is not called at a dead end."""

    def user_model(self, catalog: Catalog) -> UserModel:
        """The model that makes the profiles: the paper's, unless a policy has its own."""
        return PaperModel(catalog)

    def shortlist(self, search: Search, profile: Profile, count: int) -> ListItems:
        """What to show a user who asks for a few of several matches: by default, the best."""
        return ListItems(tuple(map(search.catalog.id_at, search.ranked(profile, count).tolist())))

    def offer_in_order(self, search: Search, profile: Profile) -> SystemMove:
        """In place of `decide`, once the user has asked for an order: by default, the first."""
        return RecommendItem(search.best(profile))

    def disclosed_profile(self, search: Search, profile: Profile) -> Profile:
        """The profile that "why?" and "what do you know about me?" tell of: by default, its own."""
        return profile

    def after_turn(self, transcript: Transcript) -> None:
        """Hear of a turn once it is recorded. Until then, a move may never reach the user."""
        return


def model_of(policy: Policy, catalog: Catalog) -> KeepingRules:
    """A policy need not inherit from the protocol, and then has no `user_model` of its own."""
    return KeepingRules(catalog, getattr(policy, "user_model", PaperModel)(catalog))


def shortlist_of(policy: Policy, search: Search, profile: Profile, count: int) -> ListItems:
    """The policy's own shortlist if it has one, and otherwise the best matches."""
    shortlist = getattr(type(policy), "shortlist", Policy.shortlist)
    return shortlist(policy, search, profile, count)


def offer_in_order(policy: Policy, search: Search, profile: Profile) -> SystemMove:
    """The policy's own offer in the order that the user asked for, or else the first match."""
    return getattr(type(policy), "offer_in_order", Policy.offer_in_order)(policy, search, profile)


def disclosed_profile(policy: Policy, search: Search, profile: Profile) -> Profile:
    """The profile that the user is told of: the given one, unless the policy has another."""
    disclosed = getattr(type(policy), "disclosed_profile", Policy.disclosed_profile)
    return disclosed(policy, search, profile)


def after_turn(policy: Policy, transcript: Transcript) -> None:
    """Tell the policy of a recorded turn, if it listens."""
    getattr(type(policy), "after_turn", Policy.after_turn)(policy, transcript)
