"""Simpler policies to compare with."""

from dataclasses import dataclass

from advisor.catalog import Catalog
from advisor.moves import AttemptConstrain, RecommendItem, SuggestRelax, SystemMove
from advisor.personalization import PaperModel, Profile, UserModel
from advisor.policies.paper import PaperPolicy
from advisor.policies.policy import Policy
from advisor.policies.reasons import Reason
from advisor.policies.settings import check_non_negative
from advisor.retrieval import Search
from advisor.retrieval.answers import entropy


@dataclass(frozen=True)
class StaticPolicy(PaperPolicy):
    """The paper's policy without learning: every user is new, and `rate` has no effect."""

    def user_model(self, catalog: Catalog) -> UserModel:
        """Return the paper's model, with learning switched off."""
        return PaperModel(catalog, learns=False)


class RandomPolicy(StaticPolicy):
    """A baseline that asks, relaxes and offers when the paper's does, but picks at random."""

    def decide(self, search: Search, profile: Profile) -> SystemMove:
        """Relax, ask about or offer one picked at random."""
        pick, reason = search.random.choice, Reason.AT_RANDOM
        if search.is_over_constrained:
            return SuggestRelax(pick(search.relaxable), reason=reason)
        if search.match_count > self.few and search.unasked:
            return AttemptConstrain(pick(search.unasked), reason=reason)
        row = search.rows.item(pick(range(search.match_count)))
        return RecommendItem(search.catalog.id_at(row), reason=reason)


@dataclass(frozen=True)
class EntropyPolicy(Policy):
    """A baseline that asks what splits the matches best, until at most `few` are left.

    It relaxes what frees the most items, and ranks with the paper's model.
    """

    few: int = 30

    def __post_init__(self) -> None:
        check_non_negative(few=self.few)

    def decide(self, search: Search, profile: Profile) -> SystemMove:
        """Relax what frees the most, ask what has the highest entropy, or offer the best."""
        if search.is_over_constrained:
            freeing = max(search.relaxable, key=lambda name: search.relaxed(name).match_count)
            return SuggestRelax(freeing, reason=Reason.FREES_MOST)
        if search.match_count > self.few:
            columns = search.catalog.columns
            entropies = {name: entropy(columns[name], search.rows) for name in search.unasked}
            if any(entropies.values()):
                splitting = max(entropies, key=entropies.__getitem__)
                return AttemptConstrain(splitting, reason=Reason.SPLITS_BEST)
        return RecommendItem(search.best(profile))
