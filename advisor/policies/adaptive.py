"""The adaptive policy: ask only what is likely to spoil the offer."""

import math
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
from advisor.policies.reasons import Reason
from advisor.policies.relaxing import relax_usefully
from advisor.retrieval import Search

FEW = 3
ROUNDING = 1e-9
CURIOSITY, CURIOSITY_FADE = 4.0, 0.5  # the fade is for each answer heard
CURIOUS_QUESTIONS = 4  # and one fewer for a stranger, who may not come back
HABIT_AFTER = 3  # conversations in a row, or two for a user who has had no more


@dataclass(frozen=True)
class AdaptivePolicy(Policy):
    """A lower `doubt` means more questions and fewer refused offers.

    `without` switches mechanisms off, to measure what each earns.
    """

    doubt: float = 0.67
    without: frozenset[str] = frozenset()

    def user_model(self, catalog: Catalog) -> UserModel:
        """The adaptive model, without the mechanisms that are switched off."""
        return AdaptiveModel(catalog, self.without)

    def decide(self, search: Search, profile: Profile) -> SystemMove:
        """Relax what helps, suggest a habit, ask what is worth a reply, or else offer."""
        assert isinstance(profile, AdaptiveProfile)
        if search.is_over_constrained:
            if "relaxing" in self.without:
                return SuggestRelax(min(search.relaxable, key=profile.weight))
            return relax_usefully(search, profile)
        if habit := self._habit(search, profile):
            return SuggestConstraints(habit, reason=Reason.USUAL_WISHES)
        if search.match_count <= FEW:
            return RecommendItem(search.best(profile), reason=Reason.FEW_LEFT)
        fits = profile.fits(search)
        # The less likely the offer is as a whole, the smaller the doubt that is worth a question.
        tolerated = self.doubt * math.sqrt(math.prod(fits.values()))
        curiosity = self._curiosity(search, profile)
        doubts = {
            name: 1 - fit
            for name, fit in fits.items()
            if name not in search.ignored and (1 - fit) * curiosity[name] > tolerated + ROUNDING
        }
        if doubts:
            name = max(doubts, key=doubts.__getitem__)
            reason = Reason.IN_DOUBT if doubts[name] > tolerated else Reason.STILL_LEARNING
            return AttemptConstrain(name, reason=reason.with_share(doubts[name]))
        return RecommendItem(search.best(profile), reason=Reason.NO_GOOD_QUESTION)

    def _curiosity(self, search: Search, profile: AdaptiveProfile) -> dict[str, float]:
        """An answer serves later conversations too, but that excuses only a few questions."""
        allowed = CURIOUS_QUESTIONS - (not profile.conversations)
        names, answers = profile.states.names, profile.answers
        if "exploring" in self.without or len(search.settled | search.ignored) >= allowed:
            return dict.fromkeys(names, 1.0)
        return {name: 1 + CURIOSITY * CURIOSITY_FADE ** answers.get(name, 0) for name in names}

    def _habit(self, search: Search, profile: AdaptiveProfile) -> tuple[Constraint, ...]:
        is_opening = not (
            search.constraints or search.waived or search.suggestions or search.rejected
        )
        if not is_opening or "suggesting" in self.without:
            return ()
        habit = profile.streak(max(2, min(HABIT_AFTER, profile.conversations)))
        habit = tuple(wish for wish in habit if wish.attribute in search.catalog.columns)
        return habit if len(habit) > 1 and len(search.matching(habit)) else ()
