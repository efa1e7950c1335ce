"""Choosing the advisor's move: the user's requests come first, and then the policy decides."""

from advisor.catalog import Catalog
from advisor.dialogue import machine
from advisor.dialogue.hearing import Hearing
from advisor.dialogue.side_answers import side_answer
from advisor.errors import AdvisorError
from advisor.moves import (
    AcceptItem,
    AskDetail,
    AskList,
    AttemptConstrain,
    Close,
    ListItems,
    Question,
    Quit,
    QuitStartMod,
    RecommendItem,
    SuggestConstraints,
    SuggestRelax,
    SystemMove,
)
from advisor.personalization import Profile
from advisor.policies.policy import Policy, shortlist_of
from advisor.retrieval import Search

LONGEST_LIST = 10


def respond(heard: Hearing, policy: Policy, profile: Profile) -> SystemMove:
    questions = []
    quits = False
    for move in heard.taken:
        if isinstance(move, AcceptItem):
            return Close(move.item_id)
        if isinstance(move, Question):
            questions.append(move)
        quits = quits or isinstance(move, Quit)
    if quits:
        return Close()
    if rest := _rest_of_list(heard):
        return _offer(rest)
    if not questions and not heard.problems and heard.changed:
        return decide(heard.search, policy, profile)
    proposal = _proposal(heard, questions, policy, profile)
    if isinstance(proposal, Close):
        return proposal
    return side_answer(heard, questions, proposal, profile) or proposal


def _rest_of_list(heard: Hearing) -> tuple[str, ...]:
    """Striking items off a list leaves the others on show."""
    shown = heard.situation.open
    if not isinstance(shown, ListItems) or {move.act for move in heard.taken} != {"reject_item"}:
        return ()
    return tuple(
        item_id for item_id in heard.situation.on_show if item_id not in heard.search.rejected
    )


def _offer(item_ids: tuple[str, ...]) -> SystemMove:
    return ListItems(item_ids) if len(item_ids) > 1 else RecommendItem(item_ids[0])


def _proposal(
    heard: Hearing, questions: list[Question], policy: Policy, profile: Profile
) -> SystemMove:
    """The question or offer that is open after this turn."""
    search, standing = heard.search, heard.situation.open
    for question in questions:
        if isinstance(question, AskList) and search.match_count:
            count = min(question.count, LONGEST_LIST, search.match_count)
            if count < 2:
                return RecommendItem(search.best(profile))
            return _checked(shortlist_of(policy, search, profile, count), search.catalog)
    keeps_offer = (
        isinstance(standing, RecommendItem)
        and any(isinstance(question, AskDetail) for question in questions)
        and search.includes(standing.item_id)
    )
    if standing is not None and (keeps_offer or not heard.changed):
        return standing
    return decide(search, policy, profile)


def decide(search: Search, policy: Policy, profile: Profile) -> SystemMove:
    if search.is_over_constrained:
        if not search.relaxable or search.is_exhausted:
            return QuitStartMod()
    elif search.ordering:
        return RecommendItem(search.best(profile))
    return _checked(policy.decide(search, profile), search.catalog)


def _checked(move: SystemMove, catalog: Catalog) -> SystemMove:
    if not is_possible(move, catalog):
        raise AdvisorError(
            f"The policy returned {move!r:.200}. It must return one of "
            f"{', '.join(machine.LEADS_TO)}, about the catalog's own attributes and item ids. "
            f"A list has 1 to {LONGEST_LIST} items."
        )
    return move


def is_possible(move: object, catalog: Catalog) -> bool:
    """Whether this is a proposal, and names only what the catalog has."""
    match move:
        case AttemptConstrain(attribute):
            return attribute in catalog.columns
        case SuggestRelax(attribute, widened):
            return attribute in catalog.columns and (not widened or widened.attribute == attribute)
        case RecommendItem(item_id):
            return isinstance(item_id, str) and catalog.row_of(item_id) is not None
        case ListItems(item_ids):
            fits = 0 < len(item_ids) <= LONGEST_LIST
            return fits and all(is_possible(RecommendItem(i), catalog) for i in item_ids)
        case SuggestConstraints(suggested):
            return bool(suggested) and all(c.attribute in catalog.columns for c in suggested)
    return isinstance(move, QuitStartMod | Close)
