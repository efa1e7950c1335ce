"""The rounds of a duel of lists, and what the user's actions earn in each."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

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
    items_on_show,
)
from simulator.duel.ledger import Ledger
from simulator.duel.presentation import Slot
from simulator.duel.rounds import Round, Weights, credit_latest


class _Noted(NamedTuple):
    round: Round
    turns: int | None  # how many the conversation had once it was shown; older stores do not say

    def is_shown_by(self, move: SystemMove | None, turns: int) -> bool:
        item_ids = tuple(slot.item for slot in self.round.slots)
        is_same = isinstance(move, ListItems) and move.item_ids == item_ids
        return is_same and self.turns in (None, turns)


def rounds_of_lists(
    ledger: Ledger, chats: Mapping[str, Transcript], weights: Weights
) -> list[Round]:
    """A round is a list that was shown, however often. They come in the order of the ledger."""
    rounds, noted = [], defaultdict[str, list[_Noted]](list)
    for entry in ledger.entries("slots"):
        draft = ledger.draft_in(entry)
        rounds.append(Round(entry.user, draft.slots, dictated=draft.dictated))
        noted[entry.conversation].append(_Noted(rounds[-1], entry.content.get("turns")))
    shown: set[Round] = set()
    for conversation in noted.keys() & chats.keys():
        shown.update(_give_feedback(chats[conversation], noted[conversation], weights))
    return [one for one in rounds if one in shown]


def _give_feedback(chat: Transcript, noted: list[_Noted], weights: Weights) -> list[Round]:
    """Credit each action to the last round that showed its item. Returns the rounds shown."""
    seen: list[Round] = []
    standing = {id(turn) for _, turn in chat.steps()}  # those that were not undone
    for turn, on_show in zip(chat.turns, _rounds_on_show(chat, noted), strict=True):
        for move in turn.moves:
            counts = isinstance(move, Question) or id(turn) in standing
            if counts and (item := getattr(move, "item_id", None)):
                credit_latest(seen, item, _action(move), weights.get(_action(move), 0))
        if on_show:
            seen.append(on_show)
    return seen


def _rounds_on_show(chat: Transcript, noted: list[_Noted]) -> Iterator[Round | None]:
    """After each turn: a new round, an earlier one again, what is left of one, or none."""
    unseen, known = list(noted), dict[SystemMove | None, Round | None]()
    last = None
    for turns, turn in enumerate(chat.turns, 1):
        move, items = turn.reply.open, items_on_show(turn.reply.open)
        if new := next((one for one in unseen if one.is_shown_by(move, turns)), None):
            unseen.remove(new)
            known[move] = new.round
        elif _is_advisors_pick(turn):
            known[move] = Round(chat.user, [Slot(items[0], 0)], dictated=items)
        elif last and _strikes(turn) and items and all(map(last.shows, items)):
            known[move] = last
        yield (last := known.get(move))


def _strikes(turn: Turn) -> bool:
    return any(isinstance(move, RejectItem) for move in turn.moves)


def _is_advisors_pick(turn: Turn) -> bool:
    """To "pick one for me", the policy that asks the questions picks, and neither side does."""
    asks_for_one = any(isinstance(move, AskList) and move.count < 2 for move in turn.moves)
    return asks_for_one and isinstance(turn.reply.open, RecommendItem)


def _action(move: UserMove) -> str:
    is_similar = isinstance(move, Critique) and move.direction == "similar"
    return "more_like_this" if is_similar else move.act
