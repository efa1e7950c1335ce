"""The guards, handlers and answers of the acts that are about the user's earlier conversations."""

from collections.abc import Iterable
from dataclasses import replace

from advisor.catalog import Catalog
from advisor.dialogue.guards import resolve_item
from advisor.dialogue.side_answers import AnswerContext
from advisor.dialogue.state_update import StateUpdate
from advisor.dialogue.validation import InvalidMoveError
from advisor.moves import (
    AskMemory,
    Constraint,
    ForgetUser,
    Problem,
    RateChoice,
    Recall,
    SideAnswer,
    SkipLearning,
    TellMemory,
    UserMove,
)
from advisor.retrieval.stale_wishes import split_wish


def known_history(update: StateUpdate, move: Recall) -> list[UserMove]:
    """Fill in the wishes and items that "the same", "the usual" or "something new" stands for."""
    history = update.situation.history
    if move.wishes or move.item_ids:  # as recorded
        wishes, item_ids = move.wishes, move.item_ids
    elif move.which == "new":
        wishes, item_ids = (), tuple(dict.fromkeys(history.choices))
    elif not history.choices:
        raise InvalidMoveError(Problem.NO_HISTORY)
    elif move.which == "last":
        wishes, item_ids = next(iter(history.searches), ()), (history.choices[0],)
    else:
        wishes, item_ids = history.usual_wishes(), history.usual_items()
    return [Recall(move.which, _still_possible(update.search.catalog, wishes), item_ids)]


def _still_possible(catalog: Catalog, wishes: Iterable[Constraint]) -> tuple[Constraint, ...]:
    return tuple(filter(None, (split_wish(catalog, wish).usable for wish in wishes)))


def recall(update: StateUpdate, move: Recall) -> None:
    """Leave out the earlier choices, or else restore the wishes that led to them."""
    if move.which == "new":
        update.search = update.search.avoiding(update.search.avoided + move.item_ids)
    for wish in move.wishes:
        update.search = update.search.constrained(wish)


def choice_to_rate(update: StateUpdate, move: RateChoice) -> list[UserMove]:
    """Fill in the item that is rated: by default, the last choice."""
    if move.item_id is not None:
        return [replace(move, item_id=resolve_item(update, move.item_id))]
    if not (choices := update.situation.history.choices):
        raise InvalidMoveError(Problem.NO_HISTORY)
    return [replace(move, item_id=choices[0])]


def rate(update: StateUpdate, move: RateChoice) -> None:
    """Stop offering an item that turned out badly, or offer it again once it is praised."""
    assert move.item_id is not None
    others = [item_id for item_id in update.search.avoided if item_id != move.item_id]
    update.search = update.search.avoiding(others if move.liked else [*others, move.item_id])


def skip_learning(update: StateUpdate, move: SkipLearning) -> None:
    """Set the user's rules and dislikes aside, if the search is for someone else."""
    if move.for_other:
        search = update.search.avoiding(())
        for key in search.all_rules:
            search = search.without_rule(key)
        update.search, update.is_for_other = search, True


def memory(asked: AnswerContext, question: AskMemory) -> SideAnswer:
    """Answer with what is kept about the user."""
    item_ids = (question.item_id,) if question.item_id else asked.update.situation.offered_ids
    about_items = item_ids if question.about == "item" else ()
    return TellMemory(question.about, about_items, pending=asked.pending)


def erasure(asked: AnswerContext, question: ForgetUser) -> SideAnswer:
    """Ask whether the user really wants everything erased."""
    return TellMemory("erasing", pending=asked.pending)
