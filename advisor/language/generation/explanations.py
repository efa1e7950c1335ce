"""The answer to "why?"."""

from collections.abc import Iterator

from advisor.language.generation.labels import with_article
from advisor.language.generation.offers import ordering_words
from advisor.language.generation.phrases import join_words
from advisor.language.generation.quotations import quotation_words, search_quotations
from advisor.language.generation.relaxations import dropped_words
from advisor.language.generation.soft_wishes import met_by_offer, unmet_by_offer
from advisor.language.generation.verbalizer import Verbalizer
from advisor.moves import (
    AttemptConstrain,
    Close,
    Explain,
    QuitStartMod,
    RecommendItem,
    SuggestConstraints,
    SuggestRelax,
)
from advisor.moves.system import Proposal
from advisor.policies.reasons import Reason
from advisor.retrieval import Search

_RISK = "my chance of guessing it wrong is {}"
_REASONS: dict[str, str] = {
    Reason.LEAST_WEIGHT: "I give it the least weight of the things you asked for",
    Reason.MOST_WEIGHT: "I give it the most weight of the things still open",
    Reason.AT_RANDOM: "I picked it at random",
    Reason.FREES_MOST: "dropping it frees the most",
    Reason.SPLITS_BEST: "it splits the matches best",
    Reason.SMALLEST_LOSS: "it seems to matter least to you of the wishes in the way",
    Reason.WORDS_VARY: "the same thing can be said in other words",
    Reason.USUAL_WISHES: "you asked for the same the last few times",
    Reason.CHOSEN_BEFORE: "you have chosen it before",
    Reason.FEW_LEFT: "so few are left",
    Reason.NO_GOOD_QUESTION: "no question seems worth your time",
    Reason.IN_DOUBT: _RISK,
    Reason.STILL_LEARNING: f"{_RISK}, and I am still learning your tastes",
}


def reason_words(reason: str) -> str:
    """Return the clause after "because": a built-in reason's words, or a policy's own text."""
    name, _, figure = reason.partition(":")
    return _REASONS[name].format(figure) if name in _REASONS else reason


def explanation_words(move: Explain, search: Search, verbalizer: Verbalizer) -> str:
    """Explain why the advisor made the open proposal."""
    reason = reason_words(move.pending.reason) if isinstance(move.pending, Proposal) else ""
    because = f"because {reason}" if reason else "to narrow the search"
    match move.pending:
        case AttemptConstrain(name):
            return f"I ask about {verbalizer.subject(name)} {because}."
        case SuggestConstraints():
            return f"I suggest it {because}."
        case SuggestRelax(name):
            picked = f"I picked {dropped_words(name, search, verbalizer)} {because}"
            return f"Nothing meets all your wishes. {picked if reason else 'One must give'}."
        case QuitStartMod() if search.is_exhausted:
            return "You have turned down all that fit."
        case QuitStartMod():
            return "Nothing meets all your wishes, and what I may relax would not help."
    sentences = [*_wishes_met(move, search, verbalizer)]
    if search.ordering:
        sentences.append(f"You asked for {ordering_words(search, verbalizer)}.")
    if move.tastes:
        sentences.append(
            f"You have gone for {verbalizer.items_phrase(move.tastes)} before, like this one."
        )
    if reason:
        sentences.append(f"I offer it now {because}.")
    text = " ".join(filter(None, sentences))
    return text or "You have asked for nothing in particular, so any would do."


def _wishes_met(move: Explain, search: Search, verbalizer: Verbalizer) -> Iterator[str]:
    """Yield sentences on how the offer, or else the list, answers the user's wishes."""
    offer = move.pending.item_id if isinstance(move.pending, RecommendItem | Close) else None
    if search.wishes or search.descriptions:
        wanted = with_article(verbalizer.matches(search, one=True))
        yield f"{'It' if offer else 'Each'} is {wanted}, as you asked."
    if offer is not None:
        yield from _soft_wishes_met(offer, search, verbalizer)
        return
    constraints, described = search.soft_constraints.values(), search.soft_descriptions.values()
    if favoured := verbalizer.soft_wishes(list(constraints), list(described)):
        yield f"I ranked them {favoured}."


def _soft_wishes_met(offer: str, search: Search, verbalizer: Verbalizer) -> Iterator[str]:
    if met := list(map(verbalizer.predicate, met_by_offer(search, offer))):
        yield f"It is {join_words(met, 'and')}, as you would prefer."
    yield unmet_by_offer(search, offer, verbalizer)
    if described := list(search.soft_descriptions.values()):
        yield f"I ranked the matches {verbalizer.soft_wishes((), described)}."
    found = search_quotations(search, offer)
    yield quotation_words(found, verbalizer)
    if not found and any(wish.wanted for wish in described):
        yield "Its text has none of the rarer words, so it is only a guess."
