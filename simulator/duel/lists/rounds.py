"""The rounds of a duel of lists, and what the user's actions earn in each."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from advisor.errors import unknown_name
from advisor.moves import (
    AskList,
    Critique,
    ListItems,
    Question,
    RecommendItem,
    RejectItem,
    SystemMove,
    Transcript,
    Turn,
    UserMove,
    offered_item_ids,
)
from simulator.duel.log import DuelLog
from simulator.duel.presentation import Slot
from simulator.duel.rounds import Round, Weights, check_weights, credit_latest

DEFAULT_WEIGHTS = {
    "accept_item": 1.0,
    "more_like_this": 0.5,
    "ask_detail": 0.25,
    "critique": 0.0,
    "reject_item": 0.0,
}


class _LoggedRound(NamedTuple):
    round: Round
    turns: int | None  # how many the conversation had once it was shown; older stores do not say

    def is_shown_by(self, move: SystemMove | None, turns: int) -> bool:
        """Return whether this round's list is the move made after so many turns."""
        item_ids = tuple(slot.item for slot in self.round.slots)
        is_same = isinstance(move, ListItems) and move.item_ids == item_ids
        return is_same and self.turns in (None, turns)


def rounds_of_lists(log: DuelLog, chats: Mapping[str, Transcript], weights: Weights) -> list[Round]:
    """Return a round for each list that was shown, with its credits, in the log's order."""
    rounds, logged = [], defaultdict[str, list[_LoggedRound]](list)
    for entry in log.entries("slots"):
        listed = log.list_of(entry)
        rounds.append(Round(entry.user, listed.slots, uncredited=listed.uncredited))
        logged[entry.conversation].append(_LoggedRound(rounds[-1], entry.content.get("turns")))
    shown: set[Round] = set()
    for conversation in logged.keys() & chats.keys():
        shown.update(_credit_actions(chats[conversation], logged[conversation], weights))
    return [one for one in rounds if one in shown]


def _credit_actions(chat: Transcript, logged: list[_LoggedRound], weights: Weights) -> list[Round]:
    """Credit each action to the last round that showed its item, and return the rounds shown."""
    seen: list[Round] = []
    not_undone = {id(turn) for _, turn in chat.steps()}
    for turn, on_show in zip(chat.turns, _rounds_on_show(chat, logged), strict=True):
        for move in turn.moves:
            counts = isinstance(move, Question) or id(turn) in not_undone
            if counts and (item := getattr(move, "item_id", None)):
                credit_latest(seen, item, _action_name(move), weights.get(_action_name(move), 0))
        if on_show:
            seen.append(on_show)
    return seen


def _rounds_on_show(chat: Transcript, logged: list[_LoggedRound]) -> Iterator[Round | None]:
    """Yield the round shown after each turn: a new one, an earlier one, or None."""
    unseen, known = list(logged), dict[SystemMove | None, Round | None]()
    last = None
    for turns, turn in enumerate(chat.turns, 1):
        move, items = turn.reply.open, offered_item_ids(turn.reply.open)
        if new := next((one for one in unseen if one.is_shown_by(move, turns)), None):
            unseen.remove(new)
            known[move] = new.round
        elif _is_advisors_pick(turn):
            known[move] = Round(chat.user, [Slot(items[0], 0)], uncredited=items)
        elif last and _rejects_an_item(turn) and items and all(map(last.shows, items)):
            known[move] = last
        yield (last := known.get(move))


def _rejects_an_item(turn: Turn) -> bool:
    return any(isinstance(move, RejectItem) for move in turn.moves)


def _is_advisors_pick(turn: Turn) -> bool:
    """Return whether the turn answers "pick one for me", for which neither side chooses."""
    asks_for_one = any(isinstance(move, AskList) and move.count < 2 for move in turn.moves)
    return asks_for_one and isinstance(turn.reply.open, RecommendItem)


def _action_name(move: UserMove) -> str:
    is_similar = isinstance(move, Critique) and move.direction == "similar"
    return "more_like_this" if is_similar else move.act


def action_weights(changes: Weights | None) -> Weights:
    """Return what each action earns: the defaults, with any changes."""
    for action in (changes or {}).keys() - DEFAULT_WEIGHTS.keys():
        raise unknown_name("There is no action", action, DEFAULT_WEIGHTS)
    return {**DEFAULT_WEIGHTS, **check_weights(changes or {})}
