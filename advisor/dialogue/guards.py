"""The guards of the state machine, which decide whether a user's move can be applied now.

A guard returns the move as the catalog spells it, with its defaults filled in. If the move makes no
sense, the guard raises `InvalidMoveError`.
"""

from dataclasses import replace

from advisor.dialogue import validation
from advisor.dialogue.critiques import as_constraint
from advisor.dialogue.state_update import StateUpdate
from advisor.dialogue.validation import InvalidMoveError, column_named
from advisor.moves import (
    AcceptItem,
    AskBest,
    AskCompare,
    AskDetail,
    AttemptConstrain,
    Constraint,
    Critique,
    Describe,
    Problem,
    ProvideRelax,
    QueryValues,
    RejectConstrain,
    RejectItem,
    SuggestRelax,
    Undo,
    UserMove,
    shown_item_ids,
)
from advisor.moves.description import WORDS

MOST_COMPARED = 10


def always(update: StateUpdate, move: UserMove) -> list[UserMove]:
    """Pass any move: being in the right state is enough."""
    return [move]


def known_wish(update: StateUpdate, wish: Constraint | Describe) -> list[UserMove]:
    """Require a known column and values. A constraint on a text column becomes a description."""
    catalog = update.search.catalog
    if wish.always and update.is_for_other:
        wish = replace(wish, always=False)
    if isinstance(wish, Constraint):
        if not validation.is_text(catalog, wish.attribute):
            return [validation.checked_constraint(catalog, wish)]
        wish = validation.as_description(wish)
    return [validation.checked_description(catalog, wish)]


def known_attribute(update: StateUpdate, move: RejectConstrain | ProvideRelax) -> list[UserMove]:
    """Require a column, or the key of a description or a rule."""
    search, name = update.search, move.attribute
    keys = (WORDS, *search.descriptions, *update.situation.history.rules)
    if name not in keys and not validation.is_text(search.catalog, name):
        column_named(search.catalog, name)
    return [move]


def known_scale(update: StateUpdate, move: AskBest) -> list[UserMove]:
    """Require an attribute that has higher and lower values."""
    validation.graded_column(update.search.catalog, move.attribute)
    return [move]


def item_to_accept(update: StateUpdate, move: AcceptItem) -> list[UserMove]:
    """Require one clear item. "Yes, if it has parking" does not take an offer that has none."""
    chosen = resolve_item(update, move.item_id)
    if update.changed and move.item_id is None and not update.search.includes(chosen):
        raise InvalidMoveError(Problem.OFFER_UNFIT, update.search.item(chosen).name)
    return [AcceptItem(chosen)]


def items_to_reject(update: StateUpdate, move: RejectItem) -> list[UserMove]:
    """Return a rejection of the named item, or one for each item on offer."""
    shown = () if move.item_id else update.situation.offered_ids
    return [RejectItem(item_id) for item_id in shown or [resolve_item(update, move.item_id)]]


def possible_critique(update: StateUpdate, critique: Critique) -> list[UserMove]:
    """Require that some value lies beyond the item's, in the critique's direction."""
    critique = replace(critique, item_id=resolve_item(update, critique.item_id))
    if critique.direction != "similar":
        as_constraint(critique, update.search)
    return [critique]


def known_detail(update: StateUpdate, move: AskDetail) -> list[UserMove]:
    """Require a known column. With no item named or offered, the next offer gives the answer."""
    _check_shown_column(update, move.attribute)
    if move.item_id is not None or update.situation.offered_ids:
        resolve_item(update, move.item_id)
    return [move]


def items_to_compare(update: StateUpdate, move: AskCompare) -> list[UserMove]:
    """Require two or more items: those shown, or a lone offer and the one refused before it."""
    _check_shown_column(update, move.attribute)
    shown = shown_item_ids(update.situation.open)
    if len(shown) < 2:
        shown = (*update.search.rejected[-1:], *shown)
    given = move.item_ids or shown
    item_ids = tuple(dict.fromkeys(resolve_item(update, item_id) for item_id in given))
    if not 2 <= len(item_ids) <= MOST_COMPARED:
        raise InvalidMoveError(Problem.NOTHING_TO_COMPARE)
    return [replace(move, item_ids=item_ids)]


def attribute_to_list(update: StateUpdate, move: QueryValues) -> list[UserMove]:
    """Fill in the attribute: the one under discussion, or else the next to be asked about."""
    attribute, proposal, catalog = move.attribute, update.situation.open, update.search.catalog
    if attribute is None and isinstance(proposal, AttemptConstrain | SuggestRelax):
        attribute = proposal.attribute if proposal.attribute in catalog.columns else None
    attribute = attribute or next(iter(update.search.unasked or catalog.columns), None)
    return [QueryValues(column_named(catalog, attribute).attribute.name)]


def earlier_turn(update: StateUpdate, move: Undo) -> list[UserMove]:
    """Require an earlier turn that changed something."""
    if update.situation.previous is None:
        raise InvalidMoveError(Problem.NOTHING_TO_UNDO)
    return [move]


def _check_shown_column(update: StateUpdate, attribute: str | None) -> None:
    if attribute is not None and attribute not in update.search.catalog.contents.details:
        column_named(update.search.catalog, attribute)


def resolve_item(update: StateUpdate, item_id: str | None) -> str:
    """Return the id of the item that a move names, or else of the one on offer."""
    if item_id is not None:
        if update.search.catalog.row_of(item_id) is None:
            raise InvalidMoveError(Problem.MISSING_ITEM, item_id)
        return item_id
    shown = update.situation.offered_ids
    if len(shown) != 1:
        raise InvalidMoveError(Problem.WHICH_ITEM if shown else Problem.NO_OFFER)
    return shown[0]
