"""The policy of the paper's section 2.2."""

from dataclasses import dataclass

from advisor.moves import AttemptConstrain, RecommendItem, SuggestRelax, SystemMove
from advisor.personalization import Profile
from advisor.policies.policy import Policy
from advisor.retrieval import Search

LEAST_VALUED = "of the things you asked for, it seems to matter least to you"
MOST_VALUED = "of the things still open, it seems to matter most to you"


@dataclass(frozen=True)
class PaperPolicy(Policy):
    few: int = 3

    def decide(self, search: Search, profile: Profile) -> SystemMove:
        """Relax what the user values least, ask about what they value most, or offer the best."""
        if search.is_over_constrained:
            return SuggestRelax(min(search.relaxable, key=profile.weight), reason=LEAST_VALUED)
        if search.match_count > self.few and (unasked := search.unasked):
            return AttemptConstrain(max(unasked, key=profile.weight), reason=MOST_VALUED)
        return RecommendItem(search.best(profile))
