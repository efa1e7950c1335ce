"""What a policy is."""

from typing import Protocol

from advisor.catalog import Catalog
from advisor.moves import ListItems, SystemMove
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


def model_of(policy: Policy, catalog: Catalog) -> KeepingRules:
    """A policy need not inherit from the protocol, and then has no `user_model` of its own."""
    return KeepingRules(catalog, getattr(policy, "user_model", PaperModel)(catalog))


def shortlist_of(policy: Policy, search: Search, profile: Profile, count: int) -> ListItems:
    """The policy's own shortlist if it has one, and otherwise the best matches."""
    shortlist = getattr(type(policy), "shortlist", Policy.shortlist)
    return shortlist(policy, search, profile, count)
