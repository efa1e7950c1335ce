"""From a duel's ledger and the transcripts to its rounds."""

from collections.abc import Mapping

from advisor.errors import unknown_name
from advisor.moves import Transcript
from simulator.duel.lists.rounds import rounds_of_lists
from simulator.duel.log import CONVERSATIONS, DuelLog
from simulator.duel.presentation import Slot
from simulator.duel.rounds import Round, Weights, check_weights, sign

WEIGHTS = {
    "accept_item": 1.0,
    "more_like_this": 0.5,
    "ask_detail": 0.25,
    "critique": 0.0,
    "reject_item": 0.0,
}
Chats = Mapping[str, Transcript]


def action_weights(changes: Weights | None) -> Weights:
    for action in (changes or {}).keys() - WEIGHTS.keys():
        raise unknown_name("There is no action", action, WEIGHTS)
    return {**WEIGHTS, **check_weights(changes or {})}


def rounds_of(log: DuelLog, chats: Chats, weights: Weights) -> list[Round]:
    if log.presentation == CONVERSATIONS:
        return rounds_of_conversations(log, chats)
    return rounds_of_lists(log, chats, weights)


def rounds_of_conversations(log: DuelLog, chats: Chats) -> list[Round]:
    """A round is a user's next two. One that they left for a newer one is a failure."""
    ratings = log.ratings(chats)
    held = [entry for entry in log.entries("holder") if entry.conversation in chats]
    latest = {entry.user: entry.conversation for entry in held}
    rounds, waiting = [], dict[str, Slot]()
    for entry in held:
        if latest[entry.user] == entry.conversation and not chats[entry.conversation].is_finished:
            continue
        slot, earlier = (
            Slot(entry.conversation, log.side_of(entry)),
            waiting.pop(entry.user, None),
        )
        if earlier is None or earlier.owner == slot.owner:
            waiting[entry.user] = slot
            continue
        first, second = sorted((earlier, slot), key=lambda each: each.owner)
        outcome = compare_conversations(chats[first.item], chats[second.item], ratings)
        rounds.append(Round(entry.user, (earlier, slot), [float(outcome > 0), float(outcome < 0)]))
    return rounds


def compare_conversations(first: Transcript, second: Transcript, ratings: Mapping[str, int]) -> int:
    """By success, then by rating if both have one, then by length: but no failure is shorter."""
    found = first.chosen_id is not None, second.chosen_id is not None
    rated = ratings[first.id] - ratings[second.id] if {first.id, second.id} <= ratings.keys() else 0
    shorter = len(second.turns) - len(first.turns) if all(found) else 0
    return sign(found[0] - found[1] or rated or shorter)
