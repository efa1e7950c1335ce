"""The probabilistic user of section 3 of Thompson's paper."""

from collections.abc import Sequence

from numpy.random import Generator

from advisor.catalog import Catalog
from advisor.dialogue import Reply
from advisor.moves import (
    AcceptItem,
    AcceptRelax,
    AcceptSuggestion,
    AttemptConstrain,
    Constraint,
    ListItems,
    RecommendItem,
    RejectConstrain,
    RejectItem,
    RejectRelax,
    RejectSuggestion,
    StartOver,
    SuggestConstraints,
    SuggestRelax,
    UserMove,
)
from advisor.retrieval.answers import wish_for
from simulator.users.offers import answer_offer
from simulator.users.tastes import Tastes, weighted_choice


class PaperUser:
    """A user who answers a question, or refuses a relaxation, with the chance w / max(w).

    An item is accepted with the chance that is its utility. At a dead end they start over.
    """

    def __init__(self, catalog: Catalog, rng: Generator) -> None:
        self._catalog = catalog
        self.tastes = Tastes(catalog, rng)
        self._answers: dict[str, Constraint] = {}

    def begin(self, rng: Generator) -> None:
        """Draw an answer for each attribute that the user cares about this time."""
        self._answers = {
            name: wish_for(self._catalog.columns[name], weighted_choice(liking, rng))
            for name, liking in self.tastes.values.items()
            if len(liking) and rng.random() < self.tastes.care(name)
        }

    @property
    def wishes(self) -> Sequence[Constraint]:
        """The answers that were drawn for this conversation."""
        return list(self._answers.values())

    def respond(self, reply: Reply, rng: Generator) -> list[UserMove]:
        """Answer with the drawn wishes, and decide on relaxations and offers by chance."""
        match reply.move.open:
            case AttemptConstrain(attribute):
                return [self._answers.get(attribute, RejectConstrain(attribute))]
            case SuggestRelax(attribute):
                refuses = rng.random() < self.tastes.care(attribute)
                return [RejectRelax() if refuses else AcceptRelax()]
            case SuggestConstraints(suggested):
                agrees = all(self._answers.get(c.attribute, c) == c for c in suggested)
                return [AcceptSuggestion() if agrees else RejectSuggestion()]
            case RecommendItem() as offer:
                return answer_offer(offer, lambda shown: rng.random() < self.tastes.utility(shown))
            case ListItems(item_ids):
                best = max(item_ids, key=self.tastes.utility)
                accepts = rng.random() < self.tastes.utility(best)
                return [AcceptItem(best) if accepts else RejectItem()]
        self.begin(rng)
        return [StartOver()]
