"""The policy of a duel of lists, which puts two rankers inside one conversation."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from weakref import finalize

from advisor.moves import ListItems, RecommendItem, SystemMove, Transcript
from advisor.personalization import Profile
from advisor.policies.forwarding import ForwardingPolicy
from advisor.retrieval import Ranker, Search
from simulator.duel.interleaving import InterleavedList, interleave, ranking_of, search_fingerprint
from simulator.duel.log import DuelLog
from simulator.duel.presentation import Slot, round_rng, whose_turn


@dataclass
class InterleavingPolicy(ForwardingPolicy):
    """A policy that asks and relaxes as `policy` does, but offers a list from both rankers."""

    rankers: Sequence[Ranker]
    log: DuelLog
    top: int
    seed: int
    # By the identity of the move, since an equal list may be an earlier round.
    _unrecorded: dict[int, InterleavedList] = field(default_factory=dict, init=False)

    def decide(self, search: Search, profile: Profile) -> SystemMove:
        """Return the policy's question, or both sides' list in place of its offer."""
        return self._replace_offer(super().decide(search, profile), search, profile)

    def offer_in_order(self, search: Search, profile: Profile) -> SystemMove:
        """Return both sides' list, in the order that the user asked for."""
        return self._replace_offer(super().offer_in_order(search, profile), search, profile)

    def shortlist(self, search: Search, profile: Profile, count: int) -> ListItems:
        """Return a list of `top` items, whatever the `count`, so that all rounds are alike.

        A search that has had its list in this conversation gets the same one again.
        """
        entries = self.log.entries("slots", search.user)
        own = [self.log.list_of(e) for e in entries if e.conversation == search.conversation]
        if slots := _earlier_slots(own, search):
            return self._list_move(slots)
        rankings = [ranking_of(search.changed(ranker=r), profile, self.top) for r in self.rankers]
        turn = whose_turn(self.seed, search.user, len(entries))
        rng = round_rng(self.seed, search.user, len(entries))
        new = interleave(search, rankings, self.log.presentation, turn, rng)
        move = self._list_move(new.slots)
        self._unrecorded[id(move)] = new
        finalize(move, self._unrecorded.pop, id(move), None)  # its turn may fail
        return move

    def after_turn(self, transcript: Transcript) -> None:
        """Log a new list as a round, now that it is sure to be shown."""
        if len(transcript.turns) == 1:  # so that an erasure counts, even before any list
            self.log.record_conversation(transcript)
        if new := self._unrecorded.pop(id(transcript.turns[-1].reply.open), None):
            self.log.record_list(transcript, new)
        super().after_turn(transcript)

    def _replace_offer(self, move: SystemMove, search: Search, profile: Profile) -> SystemMove:
        if isinstance(move, RecommendItem | ListItems) and search.match_count > 1:
            return self.shortlist(search, profile, self.top)
        return move

    def _list_move(self, slots: Sequence[Slot]) -> ListItems:
        leading = sum(slot.owner == slots[0].owner for slot in slots)
        is_split = self.log.presentation == "contrasting" and leading < len(slots)
        return ListItems(tuple(slot.item for slot in slots), leading if is_split else 0)


def _earlier_slots(lists: Sequence[InterleavedList], search: Search) -> list[Slot]:
    """Return the last list shown for this search, without items that the catalog has lost.

    It is empty if there was none, or if fewer than two of its items are left.
    """
    wanted = search_fingerprint(search)
    slots = next((one.slots for one in reversed(lists) if one.search == wanted), ())
    left = [slot for slot in slots if search.includes(slot.item)]
    return left if len(left) > 1 else []
