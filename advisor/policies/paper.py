"""The policy of the paper's section 2.2."""

from dataclasses import dataclass

from advisor.catalog import Catalog
from advisor.moves import AttemptConstrain, RecommendItem, SuggestRelax, SystemMove
from advisor.personalization import PaperModel, Profile, UserModel
from advisor.personalization.paper import RATE
from advisor.policies.policy import Policy
from advisor.policies.reasons import Reason
from advisor.retrieval import Search


@dataclass(frozen=True)
class PaperPolicy(Policy):
    """Asks until at most `few` items match. `rate` is how fast its model learns."""

    few: int = 3
    rate: float = RATE

    def user_model(self, catalog: Catalog) -> UserModel:
        """The paper's model, at this policy's rate."""
        return PaperModel(catalog, self.rate)

    def decide(self, search: Search, profile: Profile) -> SystemMove:
        """Relax what the user values least, ask about what they value most, or offer the best."""
        if search.is_over_constrained:
            least_valued = min(search.relaxable, key=profile.weight)
            return SuggestRelax(least_valued, reason=Reason.LEAST_WEIGHT)
        if search.match_count > self.few and (unasked := search.unasked):
            return AttemptConstrain(max(unasked, key=profile.weight), reason=Reason.MOST_WEIGHT)
        return RecommendItem(search.best(profile))
