"""A baseline that is given another policy's user model, or shows more items."""

from dataclasses import dataclass, replace

from advisor.catalog import Catalog
from advisor.errors import AdvisorError
from advisor.moves import RecommendItem, SystemMove
from advisor.moves.system import MOST_ALTERNATIVES
from advisor.personalization import Profile, UserModel
from advisor.policies.forwarding import ForwardingPolicy
from advisor.policies.loading import load_policy
from advisor.policies.policy import Policy, model_of
from advisor.retrieval import Search


@dataclass(init=False)
class HybridPolicy(ForwardingPolicy):
    """One policy's decisions, with the advantages of another, for a fair comparison.

    Args:
        policy: The policy that decides, such as "entropy(few=30)".
        model: The policy whose user model it learns and ranks with. By default, its own.
        shown: How many items each offer shows, alternatives included: from 1 to 3.
    """

    model: Policy
    shown: int

    def __init__(
        self, policy: str | Policy = "entropy", model: str | Policy | None = None, shown: int = 1
    ) -> None:
        if shown not in range(1, MOST_ALTERNATIVES + 2):
            raise AdvisorError(f"shown must be 1, 2 or 3, not {shown!r}.")
        self.policy, self.shown = load_policy(policy), int(shown)
        self.model = self.policy if model is None else load_policy(model)

    def user_model(self, catalog: Catalog) -> UserModel:
        """Return the user model of the policy `model`."""
        return model_of(self.model, catalog).model

    def decide(self, search: Search, profile: Profile) -> SystemMove:
        """Return the policy's move. An offer gains the next best matches as alternatives."""
        move = self.policy.decide(search, profile)
        if self.shown == 1 or not isinstance(move, RecommendItem):
            return move
        best = map(search.catalog.id_at, search.ranked(profile, self.shown).tolist())
        others = [item_id for item_id in best if item_id != move.item_id]
        return replace(move, alternatives=tuple(others[: self.shown - 1]))
