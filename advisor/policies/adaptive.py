"""The adaptive policy: make the move that leaves the user the least expected effort."""

from dataclasses import dataclass

from advisor.catalog import Catalog
from advisor.moves import AttemptConstrain, RecommendItem, SuggestRelax, SystemMove
from advisor.personalization import Profile, UserModel
from advisor.personalization.adaptive import AdaptiveModel, AdaptiveProfile, outcomes
from advisor.personalization.adaptive.forecast import Forecast
from advisor.personalization.adaptive.intents import AGAIN, ANY, NEW
from advisor.personalization.adaptive.mechanisms import check_mechanisms
from advisor.policies.effort import MOST_SHOWN, EffortEstimator
from advisor.policies.policy import Policy
from advisor.policies.reasons import Reason
from advisor.policies.relaxing import relax_usefully
from advisor.policies.settings import check_non_negative
from advisor.retrieval import Search


@dataclass(frozen=True)
class AdaptivePolicy(Policy):
    """The default policy, which asks or offers, whichever leaves less expected effort.

    Args:
        doubt: Sets the cost of a refusal. Lower gives more questions and fewer refused offers.
        without: The names of `MECHANISMS` to switch off, to measure what each contributes.

    Raises:
        AdvisorError: If `doubt` is not a number from 0 up, or a mechanism is unknown.
    """

    doubt: float = 0.67
    without: frozenset[str] = frozenset()

    def __post_init__(self) -> None:
        check_non_negative(doubt=self.doubt)
        object.__setattr__(self, "without", check_mechanisms(self.without))

    def user_model(self, catalog: Catalog) -> UserModel:
        """Return the adaptive model, without the mechanisms that are switched off."""
        return AdaptiveModel(catalog, self.without)

    @property
    def refusal_cost(self) -> float:
        """The extra cost of a refusal, in replies: (1 - doubt) / doubt, by default about half."""
        return max(1 - self.doubt, 0) / max(self.doubt, 1e-6)

    def decide(self, search: Search, profile: Profile) -> SystemMove:
        """Relax if nothing matches. Otherwise ask or offer, whichever leaves less effort."""
        assert isinstance(profile, AdaptiveProfile)
        if search.is_over_constrained:
            if "relaxing" in self.without:
                return SuggestRelax(min(search.relaxable, key=profile.weight))
            return relax_usefully(search, profile)

        forecast = profile.forecast(search)
        closed = search.settled | search.ignored
        questions = [name for name in profile.states.names if name not in closed]
        estimate = outcomes.estimate_acceptance(forecast, questions)
        efforts = EffortEstimator(forecast.intents, estimate, self.refusal_cost)
        question, effort_of_asking = efforts.best_question()
        most = 1 if "alternatives" in self.without else MOST_SHOWN
        if efforts.offer_lower_bound(most) <= effort_of_asking:  # else no offer is worth building
            offer = outcomes.likeliest_offer(forecast, most)
            if efforts.offer_efforts(offer.chances).min() <= effort_of_asking:
                offer = _in_ranked_order(offer, forecast, profile)
                return _recommendation(offer, forecast, efforts)
        return AttemptConstrain(questions[question], reason=_why_ask(forecast, questions[question]))


def _in_ranked_order(
    offer: outcomes.Offer, forecast: Forecast, profile: AdaptiveProfile
) -> outcomes.Offer:
    """Return the offer, or the top-ranked matches if more than the chances decides the order."""
    search = forecast.search
    if forecast.scale == 1 and not profile.ranks_by_merit and search.is_ranked_by_profile_alone:
        return offer
    return outcomes.evaluate_offer(forecast, search.ranked(profile, len(offer.rows)).tolist())


def _recommendation(
    offer: outcomes.Offer, forecast: Forecast, efforts: EffortEstimator
) -> RecommendItem:
    count = efforts.offer_efforts(offer.chances).argmin() + 1
    first, *others = map(forecast.search.catalog.id_at, offer.rows[:count])
    return RecommendItem(first, tuple(others), reason=_why_offer(forecast, offer))


def _why_ask(forecast: Forecast, name: str) -> str:
    if forecast.intents.argmax() not in (ANY, NEW):
        return Reason.SPLITS_BEST
    fits = forecast.candidates.fits[forecast.user_prior.states.position[name]]
    return Reason.IN_DOUBT.with_share(1 - fits[forecast.candidates.chances[ANY].argmax()])


def _why_offer(forecast: Forecast, offer: outcomes.Offer) -> str:
    if (forecast.intents * offer.chances[0]).argmax() == AGAIN:
        return Reason.CHOSEN_BEFORE
    return Reason.FEW_LEFT if forecast.search.match_count <= MOST_SHOWN else Reason.NO_GOOD_QUESTION
