"""What a user has asked for and chosen. Unlike a user model, it holds no guesses."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from advisor.catalog import Catalog
from advisor.moves import Close, Constraint, Rule, SkipLearning, Transcript, move_from_dict
from advisor.personalization.choices import DatedChoice

MOST_CHOICES = 500
MOST_SEARCHES = 20
USUAL_AMONG = 5  # the latest choices

# As a memory keeps it, the latest first: an item's id, and the dicts of the wishes behind it.
PlainChoices = Sequence[Sequence[Any]]


@dataclass(frozen=True)
class History:
    """`ratings` says of each item that the user reported on whether they liked it."""

    plain: PlainChoices = ()
    ratings: Mapping[str, bool] = field(default_factory=dict)
    rules: Mapping[str, Rule] = field(default_factory=dict)  # about values or words, by key
    imported: Sequence[str] = ()  # item ids, the latest first

    @property
    def choices(self) -> list[str]:
        """The ids of the items that conversations ended on, latest first, then the imported."""
        return [*(item_id for item_id, _ in self.plain), *self.imported]

    @property
    def searches(self) -> list[tuple[Constraint, ...]]:
        """The wishes behind the latest choices, without rules, times and landmarks."""
        return [tuple(map(move_from_dict, wishes)) for _, wishes in self.plain[:MOST_SEARCHES]]

    @property
    def disliked(self) -> tuple[str, ...]:
        """The items that turned out badly."""
        return tuple(item_id for item_id, liked in self.ratings.items() if not liked)

    def usual_wishes(self) -> tuple[Constraint, ...]:
        """The wishes behind more than half of the latest choices."""
        searches = self.searches[:USUAL_AMONG]
        counts = Counter(wish for wishes in searches for wish in wishes)
        return tuple(wish for wish, count in counts.items() if 2 * count > len(searches))

    def usual_items(self) -> tuple[str, ...]:
        """The item of more than half of the latest choices, if there is one."""
        counts = Counter(self.choices[:USUAL_AMONG])
        return tuple(item for item, count in counts.items() if 2 * count > counts.total())


def lasting(catalog: Catalog, constraints: Iterable[Constraint]) -> list[Constraint]:
    """Without the time and the place of one outing."""
    passing = {name for name, column in catalog.columns.items() if column.is_situational}
    return [constraint for constraint in constraints if constraint.attribute not in passing]


def is_learned_from(transcript: Transcript) -> bool:
    """Whether the user let the conversation count."""
    moves = (move for _, turn in transcript.steps() for move in turn.moves)
    return not any(isinstance(move, SkipLearning) for move in moves)


def choice_in(transcript: Transcript) -> DatedChoice | None:
    """The choice that a conversation ended on, if there is one and it counts."""
    if (chosen := transcript.chosen_id) is None or not is_learned_from(transcript):
        return None
    return DatedChoice(transcript.user, chosen, None, transcript.turns[-1].fingerprints.get(chosen))


def with_choice(choices: PlainChoices, transcript: Transcript, catalog: Catalog) -> PlainChoices:
    """The choices after a finished conversation."""
    ending = transcript.turns[-1]
    if not isinstance(ending.reply, Close) or ending.reply.item_id is None:
        return choices
    wishes = [wish.to_dict() for wish in lasting(catalog, ending.constraints) if not wish.always]
    latest = [[ending.reply.item_id, wishes], *choices]
    older: PlainChoices = [[item_id, []] for item_id, _ in latest[MOST_SEARCHES:MOST_CHOICES]]
    return [*latest[:MOST_SEARCHES], *older]
