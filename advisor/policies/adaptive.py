"""The adaptive policy: ask only what is likely to spoil the offer."""

from dataclasses import dataclass

from advisor.catalog import Catalog
from advisor.moves import (
    AttemptConstrain,
    Constraint,
    RecommendItem,
    SuggestConstraints,
    SuggestRelax,
    SystemMove,
)
from advisor.personalization import Profile, UserModel
from advisor.personalization.adaptive import AdaptiveModel, AdaptiveProfile
from advisor.policies.policy import Policy
from advisor.policies.relaxing import relax_usefully
from advisor.retrieval import Search

FEW = 3
CURIOSITY, CURIOSITY_ABOUT_STRANGERS = 4.0, 0.2
HABIT_AFTER = 3  # conversations in a row, or two for a user who has had no more


@dataclass(frozen=True)
class AdaptivePolicy(Policy):
    """An attribute is asked about if its chance of spoiling the best offer is above `doubt`.

    A lower `doubt` means more questions and fewer refused offers.
    `without` switches mechanisms off, to measure what each earns.
    """

    doubt: float = 0.37
    without: frozenset[str] = frozenset()

    def user_model(self, catalog: Catalog) -> UserModel:
        return AdaptiveModel(catalog, self.without)

    def decide(self, search: Search, profile: Profile) -> SystemMove:
        """Relax what helps, suggest a habit, ask what is worth a reply, or else offer."""
        assert isinstance(profile, AdaptiveProfile)
        if search.is_over_constrained:
            if "relaxing" in self.without:
                return SuggestRelax(min(search.relaxable, key=profile.weight))
            return relax_usefully(search, profile)
        if habit := self._habit(search, profile):
            return SuggestConstraints(habit, reason="you asked for the same the last few times")
        if search.match_count <= FEW:
            return RecommendItem(search.best(profile), reason="so few are left")
        doubts = {
            name: 1 - fit
            for name, fit in profile.fits(search).items()
            if name not in search.ignored and (1 - fit) * self._curiosity(name, profile) > self.doubt
        }
        if doubts:
            name = max(doubts, key=doubts.__getitem__)
            return AttemptConstrain(name, reason=self._why_ask(doubts[name]))
        return RecommendItem(search.best(profile), reason="no question seems worth your time")

    def _curiosity(self, attribute: str, profile: AdaptiveProfile) -> float:
        """An answer also serves later conversations, the more so the less has been heard of it."""
        if "exploring" in self.without:
            return 1.0
        curiosity = CURIOSITY if profile.conversations else CURIOSITY_ABOUT_STRANGERS
        return 1 + curiosity * 0.5 ** profile.answers.get(attribute, 0)

    def _why_ask(self, doubt: float) -> str:
        risk = f"I would have a {doubt:.0%} chance of guessing it wrong"
        return risk if doubt > self.doubt else f"{risk}, and I am still learning your tastes"

    def _habit(self, search: Search, profile: AdaptiveProfile) -> tuple[Constraint, ...]:
        is_opening = not (
            search.constraints or search.waived or search.suggestions or search.rejected
        )
        if not is_opening or "suggesting" in self.without:
            return ()
        habit = profile.streak(max(2, min(HABIT_AFTER, profile.conversations)))
        habit = tuple(wish for wish in habit if wish.attribute in search.catalog.columns)
        return habit if len(habit) > 1 and len(search.matching(habit)) else ()
