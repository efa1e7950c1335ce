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
    """Does all that `policy` does, so that a subclass loses none of its optional methods."""

    policy: Policy

    def decide(self, search: Search, profile: Profile) -> SystemMove:
        """The wrapped policy's move."""
        return self.policy.decide(search, profile)

    def user_model(self, catalog: Catalog) -> UserModel:
        """The wrapped policy's model."""
        return model_of(self.policy, catalog).model

    def shortlist(self, search: Search, profile: Profile, count: int) -> ListItems:
        """The wrapped policy's list."""
        return shortlist_of(self.policy, search, profile, count)

    def offer_in_order(self, search: Search, profile: Profile) -> SystemMove:
        """The wrapped policy's offer."""
        return offer_in_order(self.policy, search, profile)

    def disclosed_profile(self, search: Search, profile: Profile) -> Profile:
        """The profile that the wrapped policy tells of."""
        return disclosed_profile(self.policy, search, profile)

    def after_turn(self, transcript: Transcript) -> None:
        """Tell the wrapped policy."""
        after_turn(self.policy, transcript)
