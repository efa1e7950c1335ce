"""Two rankers inside one dialogue."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from weakref import finalize

from advisor.moves import ListItems, RecommendItem, SystemMove, Transcript
from advisor.personalization import Profile
from advisor.policies.forwarding import ForwardingPolicy
from advisor.retrieval import Ranker, Search
from simulator.duel.drafting import Draft, draft, fingerprint, ranking_of
from simulator.duel.ledger import Ledger
from simulator.duel.presentation import Slot, coin_for, whose_turn


@dataclass
class PairedLists(ForwardingPolicy):
    """Asks and relaxes as `policy` does. Where that would offer an item, both rankers offer."""

    rankers: Sequence[Ranker]
    ledger: Ledger
    top: int
    seed: int
    # By the identity of the move, since an equal list may be an earlier round.
    _unrecorded: dict[int, Draft] = field(default_factory=dict, init=False)

    def decide(self, search: Search, profile: Profile) -> SystemMove:
        """The policy's question, or both sides' list."""
        return self._contested(super().decide(search, profile), search, profile)

    def offer_in_order(self, search: Search, profile: Profile) -> SystemMove:
        """Both sides' list, in the order that the user asked for."""
        return self._contested(super().offer_in_order(search, profile), search, profile)

    def shortlist(self, search: Search, profile: Profile, count: int) -> ListItems:
        """Always of `top` items, whatever was asked for, so that all rounds are alike.

        A search that has had its list in this conversation gets the same one again.
        """
        entries = self.ledger.entries("slots", search.user)
        own = [self.ledger.draft_in(e) for e in entries if e.conversation == search.conversation]
        if slots := _slots_again(own, search):
            return self._listing(slots)
        rankings = [ranking_of(search.changed(ranker=r), profile, self.top) for r in self.rankers]
        dice = self.seed, search.user, len(entries)
        new = draft(search, rankings, self.ledger.presentation, whose_turn(*dice), coin_for(*dice))
        move = self._listing(new.slots)
        self._unrecorded[id(move)] = new
        finalize(move, self._unrecorded.pop, id(move), None)  # its turn may fail
        return move

    def after_turn(self, transcript: Transcript) -> None:
        """A new list becomes a round only now, when it is sure to be shown."""
        if len(transcript.turns) == 1:  # so that an erasure counts, even before any list
            self.ledger.note_opening(transcript)
        if new := self._unrecorded.pop(id(transcript.turns[-1].reply.open), None):
            self.ledger.note_draft(transcript, new)
        super().after_turn(transcript)

    def _contested(self, move: SystemMove, search: Search, profile: Profile) -> SystemMove:
        if isinstance(move, RecommendItem | ListItems) and search.match_count > 1:
            return self.shortlist(search, profile, self.top)
        return move

    def _listing(self, slots: Sequence[Slot]) -> ListItems:
        leading = sum(slot.owner == slots[0].owner for slot in slots)
        is_split = self.ledger.presentation == "contrasting" and leading < len(slots)
        return ListItems(tuple(slot.item for slot in slots), leading if is_split else 0)


def _slots_again(drafts: Sequence[Draft], search: Search) -> list[Slot]:
    """The last list for this search, without what the catalog has lost, if it is still a list."""
    wanted = fingerprint(search)
    slots = next((one.slots for one in reversed(drafts) if one.search == wanted), ())
    left = [slot for slot in slots if search.includes(slot.item)]
    return left if len(left) > 1 else []
