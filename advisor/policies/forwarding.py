"""A base for a policy that wraps another."""

from dataclasses import dataclass

from advisor.catalog import Catalog
from advisor.moves import ListItems, SystemMove, Transcript
from advisor.personalization import Profile, UserModel
from advisor.policies.policy import (
    Policy,
    after_turn,
    disclosed_profile,
    model_of,
    offer_in_order,
    shortlist_of,
)
from advisor.retrieval import Search


@dataclass
class ForwardingPolicy(Policy):
    """A policy that passes every call on to another, for a subclass to override some of them.

    Args:
        policy: The wrapped policy. It needs only `decide`.
    """

    policy: Policy

    def decide(self, search: Search, profile: Profile) -> SystemMove:
        """Return the wrapped policy's move."""
        return self.policy.decide(search, profile)

    def user_model(self, catalog: Catalog) -> UserModel:
        """Return the wrapped policy's user model."""
        return model_of(self.policy, catalog).model

    def shortlist(self, search: Search, profile: Profile, count: int) -> ListItems:
        """Return the wrapped policy's shortlist."""
        return shortlist_of(self.policy, search, profile, count)

    def offer_in_order(self, search: Search, profile: Profile) -> SystemMove:
        """Return the wrapped policy's offer in the order that the user asked for."""
        return offer_in_order(self.policy, search, profile)

    def disclosed_profile(self, search: Search, profile: Profile) -> Profile:
        """Return the profile that the wrapped policy discloses."""
        return disclosed_profile(self.policy, search, profile)

    def after_turn(self, transcript: Transcript) -> None:
        """Tell the wrapped policy of a recorded turn."""
        after_turn(self.policy, transcript)
