"""The policy of the paper's section 2.2."""

from dataclasses import dataclass

from advisor.catalog import Catalog
from advisor.moves import AttemptConstrain, RecommendItem, SuggestRelax, SystemMove
from advisor.personalization import PaperModel, Profile, UserModel
from advisor.personalization.paper import RATE
from advisor.policies.policy import Policy
from advisor.retrieval import Search

LEAST_VALUED = "of the things you asked for, I give it the least weight"
MOST_VALUED = "of the things still open, I give it the most weight"


@dataclass(frozen=True)
class PaperPolicy(Policy):
    few: int = 3
    rate: float = RATE

    def user_model(self, catalog: Catalog) -> UserModel:
        return PaperModel(catalog, self.rate)

    def decide(self, search: Search, profile: Profile) -> SystemMove:
        """Relax what the user values least, ask about what they value most, or offer the best."""
        if search.is_over_constrained:
            return SuggestRelax(min(search.relaxable, key=profile.weight), reason=LEAST_VALUED)
        if search.match_count > self.few and (unasked := search.unasked):
            return AttemptConstrain(max(unasked, key=profile.weight), reason=MOST_VALUED)
        return RecommendItem(search.best(profile))
