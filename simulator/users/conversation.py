"""One conversation between a simulated user and the real advisor."""

from collections.abc import Callable
from dataclasses import dataclass

from numpy.random import Generator

from advisor.catalog import Catalog
from advisor.dialogue import Conversation, Reply
from advisor.moves import AcceptItem, Close, Constraint, Quit, UserMove
from advisor.moves.from_dicts import to_user_moves
from advisor.retrieval.answers import wish_for
from simulator.users.speech import verbalize
from simulator.users.user import SimulatedUser


@dataclass(frozen=True)
class Manner:
    """How a simulated user of any kind talks.

    Attributes:
        patience: How many replies the user makes before giving up.
        volunteer: The chance, in each reply, of stating each wish unasked.
        mishear: The chance that a wish reaches the advisor as another value.
        text: Whether the user types English instead of sending moves.
    """

    patience: int = 15
    volunteer: float = 0.0
    mishear: float = 0.0
    text: bool = False


@dataclass
class Outcome:
    """How a simulated conversation went.

    Attributes:
        replies: How many replies the user made.
        refusals: How many of them turned down items or a suggestion.
        items_refused: How many of them turned down items.
        accepted: The id of the item that was accepted, or None for a failure.
        extra_items: How many items were shown beyond the first of each reply.
    """

    replies: int = 0
    refusals: int = 0
    items_refused: int = 0
    accepted: str | None = None
    extra_items: int = 0


def converse(
    chat: Conversation,
    user: SimulatedUser,
    manner: Manner,
    rng: Generator,
    watch: Callable[[list[UserMove], Reply], None] | None = None,
) -> Outcome:
    """Have a simulated user hold a conversation until it ends or their patience does.

    Args:
        chat: A conversation that has just begun.
        user: The user, whose `begin` has been called.
        manner: How the user talks.
        rng: The generator for the user's answers.
        watch: Called after each turn with the user's moves and the advisor's reply.

    Returns:
        The outcome. It is a success only if the advisor closes on the item that the user accepts.
    """
    catalog, outcome = chat.catalog, Outcome()
    while not chat.reply.done and outcome.replies < manner.patience:
        offer = chat.reply.item
        outcome.extra_items += max(len(chat.reply.items) - 1, 0)
        moves = to_user_moves(user.respond(chat.reply, rng), "A user's respond must return")
        acts = {move.act for move in moves}
        chosen = [m.item_id or (offer and offer.id) for m in moves if isinstance(m, AcceptItem)]
        moves = _apply_manner(moves, user, chat, manner, rng)
        reply = chat.say(verbalize(moves, catalog, rng)) if manner.text else chat.send(moves)
        if watch:
            watch(moves, reply)
        outcome.replies += 1
        if acts & {"reject_item", "reject_suggestion"}:
            outcome.refusals += 1
        if "reject_item" in acts:
            outcome.items_refused += 1
        if isinstance(reply.move, Close) and reply.move.item_id in chosen:
            outcome.accepted = reply.move.item_id
    if not chat.reply.done:
        chat.send([Quit()])
    return outcome


def _apply_manner(
    moves: list[UserMove], user: SimulatedUser, chat: Conversation, manner: Manner, rng: Generator
) -> list[UserMove]:
    """Return the moves as they reach the advisor: with volunteered wishes, and some misheard."""
    is_ending = any(isinstance(move, AcceptItem | Quit) for move in moves)
    if manner.volunteer and not is_ending:
        moves = moves + _volunteer_wishes(user, chat.reply, moves, manner.volunteer, rng)
    if manner.mishear:
        moves = [
            _mishear(move, chat.catalog, rng) if rng.random() < manner.mishear else move
            for move in moves
        ]
    return moves


def _volunteer_wishes(
    user: SimulatedUser, reply: Reply, moves: list[UserMove], chance: float, rng: Generator
) -> list[Constraint]:
    if reply.act == "suggest_relax":
        return []
    stated = {c.attribute for c in (*reply.constraints, *moves) if isinstance(c, Constraint)}
    return [wish for wish in user.wishes if wish.attribute not in stated and rng.random() < chance]


def _mishear(move: UserMove, catalog: Catalog, rng: Generator) -> UserMove:
    """Turn a constraint into one for another value of the same attribute."""
    if not isinstance(move, Constraint):
        return move
    column = catalog.columns[move.attribute]
    others = [code for code, value in enumerate(column.values) if value not in move.wanted]
    return wish_for(column, others[rng.integers(len(others))]) if others else move
