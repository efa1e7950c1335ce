"""What a finished conversation adds to a memory. Each update returns the keys that it changes."""

from typing import Any

import numpy as np

from advisor.catalog import Floats
from advisor.personalization.adaptive import formulas, intents
from advisor.personalization.adaptive.forecast import Forecast
from advisor.personalization.adaptive.intents import AGAIN, BROWSING, FIRST_SHARES, PARTICULAR
from advisor.personalization.adaptive.profile import AdaptiveProfile
from advisor.personalization.adaptive.states import WishStates, state_key
from advisor.personalization.adaptive.summary import Attempt, ConversationSummary
from advisor.personalization.model import Memory
from advisor.retrieval import Search
from advisor.retrieval.filtering import filter_by_constraints

MOST_ITEMS = 200
MOST_REFUSALS_COUNTED = 5  # refusals of an item or a value, so that none is ruled out for good
UNSPOKEN_WEIGHT = 0.7  # the weight of a wish that is only inferred from the accepted item
RELAXATION_WEIGHT = 0.5  # the weight of giving up a wish, or of insisting on it
# A memory must not depend on other users, so these two stand in for what their choices predict.
USUAL_APPEAL = 0.2
RANK_EXPONENT = 0.6  # likely items are offered first, so an offer among n is as one in n ** 0.6


def update_items(memory: Memory, summary: ConversationSummary, search: Search) -> dict[str, Any]:
    """Update each item's verdicts, the refusals that no wish explains, and the chosen items."""
    items, passed_over = dict(memory.get("items", {})), dict(memory.get("passed_over", {}))
    chosen = [item for item in memory.get("chosen", ()) if item not in summary.disliked]
    for item in (*summary.rejected, *summary.disliked):
        yes, no = items.pop(item, (0, 0))
        items[item] = [yes, no + 1]
    if summary.rejected:
        unexplained = filter_by_constraints(
            search.catalog, search.constraints.values(), search.rejected_rows
        )
        for item in map(search.catalog.id_at, unexplained.tolist()):
            passed_over[item] = min(passed_over.pop(item, 0) + 1, MOST_REFUSALS_COUNTED)
    if summary.accepted:
        yes, no = items.pop(summary.accepted, (0, 0))
        items[summary.accepted] = [yes + 1, no]
        passed_over.pop(summary.accepted, None)
        chosen.insert(0, summary.accepted)
    return {
        "items": dict(list(items.items())[-MOST_ITEMS:]),
        "passed_over": dict(list(passed_over.items())[-MOST_ITEMS:]),
        "chosen": chosen[:MOST_ITEMS],
    }


def update_wishes(
    memory: Memory,
    attempt: Attempt,
    profile: AdaptiveProfile,
    chosen: Floats | None,
    belief: Floats | None,
) -> dict[str, Any]:
    """Add the conversation's wishes to the past ones, and update how well each habit predicts.

    Args:
        memory: The memory before the conversation.
        attempt: What the user said about each attribute.
        profile: The profile of `memory`.
        chosen: 1 for each state that the accepted item meets; None if the catalog lacks the item.
        belief: The final belief about the unstated wishes; None if they are not to be inferred.
    """
    states = profile.states
    counts = stated = _stated_counts(states, attempt, chosen)
    is_unstated = states.sums(stated) == 0
    if chosen is not None and belief is not None:
        inferred = formulas.normalize(states, belief * chosen)
        counts = stated + inferred * (UNSPOKEN_WEIGHT * is_unstated).take(states.attribute_of)
    if not (latest := states.to_evidence(counts)):
        return {}
    likelihood = states.sums(profile.by_habit * stated) + is_unstated
    record = formulas.update_habit_record(profile.habit_record, likelihood)
    answers = {
        name: profile.answers.get(name, 0) + (0 if is_silent else 1)
        for name, is_silent in zip(states.names, is_unstated.tolist(), strict=True)
    }
    return {
        "past": [latest, *memory.get("past", ())][: formulas.CONVERSATIONS_KEPT],
        "answers": answers,
        "habits": dict(zip(states.names, record.T.round(4).tolist(), strict=True)),
    }


def update_exclusions(
    memory: Memory, attempt: Attempt, states: WishStates, row: int
) -> dict[str, Any]:
    """Count how often each value was ruled out, since the user last chose an item with it."""
    excluded = dict(memory.get("excluded", {}))
    for wish in attempt.wishes.values():
        for value in wish.none_of:
            key = state_key(wish.attribute, value)
            excluded[key] = min(excluded.get(key, 0) + 1, MOST_REFUSALS_COUNTED)
    for state in states.cells[:, row].tolist():
        excluded.pop(states.keys[state], None)
    return {"excluded": excluded}


def update_openings(memory: Memory, summary: ConversationSummary) -> dict[str, Any]:
    """Count the wishes that were volunteered in the first turn, and those held back from it."""
    if not summary.volunteered:
        return {}
    held_back = summary.attempt.wishes.keys() - summary.opening
    return {
        "volunteered": memory.get("volunteered", 0) + summary.volunteered,
        "held_back": memory.get("held_back", 0) + len(held_back),
    }


def update_intents(memory: Memory, forecast: Forecast, row: int) -> dict[str, Any]:
    """Add the likelihood of the refusals and of choosing `row`, under each intent."""
    accepted, search = forecast.candidates_at(np.array([row])), forecast.search
    is_new, in_mind = accepted.priors.is_new.item(), max(search.match_count, 1) ** -RANK_EXPONENT
    chances = accepted.chances[:, 0]
    chances[AGAIN] = accepted.priors.again.item() / forecast.commonness
    chances[PARTICULAR] = is_new * in_mind
    chances[BROWSING] = is_new * (USUAL_APPEAL + (1 - USUAL_APPEAL) * in_mind)
    chances[BROWSING] *= (1 - USUAL_APPEAL) ** len(search.rejected)
    chances *= forecast.likelihood
    if not len(forecast.user_prior.items.earlier_rows):  # so it says nothing for or against
        chances[AGAIN] = chances @ FIRST_SHARES / (1 - FIRST_SHARES[AGAIN])
    likelihoods = [intents.stored_likelihood(chances), *memory.get("intents", ())]
    return {"intents": likelihoods[: formulas.CONVERSATIONS_KEPT]}


def _stated_counts(states: WishStates, attempt: Attempt, chosen: Floats | None) -> Floats:
    """Return each state's weight as evidence, from what the user said.

    A wish that allows several values counts for the chosen item's, or else for all alike.
    """
    stated = np.zeros(states.count)
    for name in attempt.waived & states.position.keys():
        stated[states.no_wish[states.position[name]]] = 1
    for name, wish in attempt.wishes.items():
        # "Not Thai" asks for none of the other values.
        allowed = [] if wish.is_exclusion else states.allowed_by(wish)
        if len(allowed) > 1 and chosen is not None:
            allowed = [state for state in allowed if chosen[state]] or allowed
        weight = 1 + RELAXATION_WEIGHT if name in attempt.insisted else 1
        for state in allowed:
            stated[state] = weight / len(allowed)
        if allowed and name in attempt.conceded:
            stated[states.no_wish[states.position[name]]] = RELAXATION_WEIGHT
    return stated
