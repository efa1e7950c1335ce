"""Choose the advisor's move: the user's requests come first, and then the policy decides."""

from advisor.catalog import Catalog
from advisor.dialogue.acts import ADVISOR_ACTS, USER_ACTS
from advisor.dialogue.alternatives import only_rejects_alternatives, still_matching, without_repeats
from advisor.dialogue.side_answers import AnswerContext, clarification
from advisor.dialogue.state_update import StateUpdate
from advisor.dialogue.validation import is_text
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
    Recall,
    RecommendItem,
    SideAnswer,
    SuggestConstraints,
    SuggestRelax,
    SystemMove,
)
from advisor.moves.description import WORDS
from advisor.moves.system import LONGEST_LIST, MOST_ALTERNATIVES
from advisor.personalization import Profile
from advisor.policies.policy import Policy, offer_in_order, shortlist_of
from advisor.policies.relaxing import relax_words
from advisor.retrieval import Search


def respond(update: StateUpdate, policy: Policy, profile: Profile) -> SystemMove:
    """Return the advisor's move in reply to a turn."""
    if move := _ending(update) or _rest_of_list(update):
        return move
    questions = [move for move in update.taken if isinstance(move, Question)]
    proposal = _proposal(update, questions, policy, profile)
    is_closing = isinstance(proposal, Close) and update.state != "closed"
    if is_closing or (update.changed and not questions and not update.problems):
        return proposal
    return _side_answer(AnswerContext(update, proposal, profile, policy), questions) or proposal


def _ending(update: StateUpdate) -> Close | None:
    """The close, if the user has accepted an item or quit."""
    for move in update.taken:
        if isinstance(move, AcceptItem):
            return Close(move.item_id)
    return Close() if Quit() in update.taken else None


def _side_answer(asked: AnswerContext, questions: list[Question]) -> SideAnswer | None:
    """The first answer to one of the user's questions, or else a clarification if one is due."""
    if any(unclear.problem.needs_answer for unclear in asked.update.problems):
        return clarification(asked)  # so that only one thing is asked at a time
    for question in questions:
        make_answer = USER_ACTS[question.act].answer
        if make_answer and (answer := make_answer(asked, question)):
            return answer
    return clarification(asked)


def _rest_of_list(update: StateUpdate) -> SystemMove | None:
    """Return the open list without the items just turned down, if the turn did only that."""
    shown = update.situation.open
    if not isinstance(shown, ListItems) or {move.act for move in update.taken} != {"reject_item"}:
        return None
    one, other = (
        tuple(item_id for item_id in dict.fromkeys(part) if item_id not in update.search.rejected)
        for part in (shown.item_ids[: shown.split], shown.item_ids[shown.split :])
    )
    rest = one + other
    if len(set(rest)) > 1:
        return ListItems(rest, len(one) if other else 0)
    return RecommendItem(rest[0]) if rest else None


def _new_proposal(update: StateUpdate, policy: Policy, profile: Profile) -> SystemMove:
    """An earlier choice that was asked for again, if it fits today's wishes; else the policy's."""
    recalls = (move for move in update.taken if isinstance(move, Recall))
    item_ids = (item_id for move in recalls for item_id in move.item_ids)
    again = next(filter(update.search.includes, item_ids), None)
    if again is not None:
        return RecommendItem(again)
    return without_repeats(decide(update.search, policy, profile), update)


def _kept_offer(update: StateUpdate, questions: list[Question]) -> SystemMove | None:
    """An offer stands if it fits and is asked about, or if only its alternatives are refused."""
    offer = update.situation.open
    if not isinstance(offer, RecommendItem):
        return None
    is_asked_about = any(isinstance(question, AskDetail) for question in questions)
    is_kept = is_asked_about or only_rejects_alternatives(update)
    if is_kept and update.search.includes(offer.item_id):
        return still_matching(offer, update.search)
    return None


def _proposal(
    update: StateUpdate, questions: list[Question], policy: Policy, profile: Profile
) -> SystemMove:
    """The question or offer that is open after this turn."""
    for question in questions:
        if isinstance(question, AskList) and (listed := _list(update, question, policy, profile)):
            return listed
    if update.situation.open is not None and not update.changed:
        return update.situation.open
    return _kept_offer(update, questions) or _new_proposal(update, policy, profile)


def _list(
    update: StateUpdate, question: AskList, policy: Policy, profile: Profile
) -> SystemMove | None:
    """The list that was asked for. A list of one is an offer."""
    search = update.search
    if question.again and update.situation.listed:
        return update.situation.listed
    if not search.match_count:
        return None
    count = min(question.count, LONGEST_LIST, search.match_count)
    if count < 2:
        return RecommendItem(search.best(profile))
    return _checked(shortlist_of(policy, search, profile, count), search.catalog)


def decide(search: Search, policy: Policy, profile: Profile) -> SystemMove:
    """Return the next proposal. A policy knows only attributes, so words are relaxed here."""
    if search.is_over_constrained:
        if search.is_exhausted:
            return QuitStartMod()
        if relaxation := relax_words(search):
            return relaxation
        if not search.relaxable:
            return QuitStartMod()
    elif search.ordering:
        return _checked(offer_in_order(policy, search, profile), search.catalog)
    return _checked(policy.decide(search, profile), search.catalog)


def _checked(move: SystemMove, catalog: Catalog) -> SystemMove:
    if not is_possible(move, catalog):
        raise AdvisorError(
            f"The policy returned {move!r:.200}. It must return one of "
            f"{', '.join(ADVISOR_ACTS)}, about the catalog's own attributes and item ids. "
            f"A list has 1 to {LONGEST_LIST} items. An offer's alternatives are a tuple of up to "
            f"{MOST_ALTERNATIVES} ids, which differ from the offer's and from each other."
        )
    return move


def is_possible(move: object, catalog: Catalog) -> bool:
    """Return whether a move is a proposal, and names only what the catalog has."""
    match move:
        case AttemptConstrain(attribute):
            return attribute in catalog.columns
        case SuggestRelax(attribute, None) if attribute == WORDS or is_text(catalog, attribute):
            return True
        case SuggestRelax(attribute, widened):
            return attribute in catalog.columns and (not widened or widened.attribute == attribute)
        case RecommendItem(item_id, tuple(others)) if len(others) <= MOST_ALTERNATIVES:
            item_ids = (item_id, *others)
            are_known = all(isinstance(i, str) and catalog.row_of(i) is not None for i in item_ids)
            return are_known and len(set(item_ids)) == len(item_ids)
        case ListItems(item_ids):
            fits = 0 < len(item_ids) <= LONGEST_LIST
            return fits and all(is_possible(RecommendItem(i), catalog) for i in item_ids)
        case SuggestConstraints(suggested):
            return bool(suggested) and all(c.attribute in catalog.columns for c in suggested)
    return isinstance(move, QuitStartMod | Close)
