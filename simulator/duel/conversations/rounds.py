"""The rounds of a duel of whole conversations, and who wins each."""

from collections.abc import Mapping

from advisor.moves import Transcript
from simulator.duel.log import DuelLog
from simulator.duel.presentation import Slot
from simulator.duel.rounds import Round, sign


def rounds_of_conversations(log: DuelLog, chats: Mapping[str, Transcript]) -> list[Round]:
    """Pair each user's conversations into rounds, with one from each side.

    A user's latest counts only once it is finished. One left for a newer one is a failure.
    """
    ratings = log.ratings(chats)
    held = [entry for entry in log.entries("holder") if entry.conversation in chats]
    latest = {entry.user: entry.conversation for entry in held}
    rounds, waiting = [], dict[str, Slot]()
    for entry in held:
        if latest[entry.user] == entry.conversation and not chats[entry.conversation].is_finished:
            continue
        slot = Slot(entry.conversation, log.side_of(entry))
        earlier = waiting.pop(entry.user, None)
        if earlier is None or earlier.owner == slot.owner:
            waiting[entry.user] = slot
            continue
        first, second = sorted((earlier, slot), key=lambda each: each.owner)
        outcome = compare_conversations(chats[first.item], chats[second.item], ratings)
        rounds.append(Round(entry.user, (earlier, slot), [float(outcome > 0), float(outcome < 0)]))
    return rounds


def compare_conversations(first: Transcript, second: Transcript, ratings: Mapping[str, int]) -> int:
    """Return 1 if the first conversation went better, -1 if the second did, and 0 for a tie.

    Success decides; then the rating, if both have one; then, if both succeeded, fewer turns.
    """
    first_succeeded, second_succeeded = first.chosen_id is not None, second.chosen_id is not None
    if first_succeeded != second_succeeded:
        return 1 if first_succeeded else -1
    are_rated = first.id in ratings and second.id in ratings
    if are_rated and ratings[first.id] != ratings[second.id]:
        return sign(ratings[first.id] - ratings[second.id])
    return sign(len(second.turns) - len(first.turns)) if first_succeeded else 0
