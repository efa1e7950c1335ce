"""A policy wrapper that keeps users from telling which side they are talking to."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TypeVar

from advisor.moves import ListItems, SystemMove
from advisor.moves.system import Proposal
from advisor.personalization import Profile
from advisor.policies.forwarding import ForwardingPolicy
from advisor.retrieval import Search

M = TypeVar("M", bound=SystemMove)


@dataclass
class BlindPolicy(ForwardingPolicy):
    """A policy that makes the moves of `policy`, but says nothing that would identify it.

    A policy's reasons are its own, so none is given. "Why?" is then answered from the user's wishes
    and from `shared_profile`, which gives a user's profile by one model for both sides.
    """

    shared_profile: Callable[[str], Profile]

    def decide(self, search: Search, profile: Profile) -> SystemMove:
        """Return the policy's move, without its reason."""
        return _without_reason(super().decide(search, profile))

    def shortlist(self, search: Search, profile: Profile, count: int) -> ListItems:
        """Return the policy's list, without its reason."""
        return _without_reason(super().shortlist(search, profile, count))

    def offer_in_order(self, search: Search, profile: Profile) -> SystemMove:
        """Return the policy's offer, without its reason."""
        return _without_reason(super().offer_in_order(search, profile))

    def disclosed_profile(self, search: Search, profile: Profile) -> Profile:
        """Return the shared profile, which is the same whichever side is asked."""
        return self.shared_profile(search.user)


def _without_reason(move: M) -> M:
    return replace(move, reason="") if isinstance(move, Proposal) else move
