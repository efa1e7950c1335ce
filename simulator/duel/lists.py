"""Two rankers inside one dialogue."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from advisor.catalog import Catalog
from advisor.moves import ListItems, RecommendItem, SystemMove
from advisor.personalization import Profile, UserModel
from advisor.policies import Policy, model_of
from advisor.retrieval import Ranker, Search
from simulator.duel.ledger import Ledger
from simulator.duel.presentation import coin_for, presentation_named, whose_turn


@dataclass(frozen=True)
class PairedLists(Policy):
    """Asks and relaxes as `policy` does. Where that would offer an item, both rankers offer."""

    policy: Policy
    rankers: Sequence[Ranker]
    ledger: Ledger
    top: int
    seed: int

    def user_model(self, catalog: Catalog) -> UserModel:
        return model_of(self.policy, catalog).model

    def decide(self, search: Search, profile: Profile) -> SystemMove:
        move = self.policy.decide(search, profile)
        if not isinstance(move, RecommendItem | ListItems) or search.match_count < 2:
            return move
        return replace(self.shortlist(search, profile, self.top), reason=move.reason)

    def shortlist(self, search: Search, profile: Profile, count: int) -> ListItems:
        """Always of `top` items, whatever was asked for, so that all rounds are alike."""
        best = (search.changed(ranker=one).ranked(profile)[: self.top] for one in self.rankers)
        rankings = [list(map(search.catalog.id_at, rows.tolist())) for rows in best]
        dice = self.seed, search.user, len(self.ledger.entries("slots", search.user))
        present = presentation_named(self.ledger.presentation)
        slots = present(rankings, self.top, whose_turn(*dice), coin_for(*dice))
        self.ledger.note_slots(search.user, search.conversation, slots)
        is_split = self.ledger.presentation == "contrasting"
        split = sum(slot.owner == slots[0].owner for slot in slots) if is_split else 0
        return ListItems(tuple(slot.item for slot in slots), split)
