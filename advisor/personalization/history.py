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
USUAL_WINDOW = 5  # so many of the latest choices decide what "the usual" is

# Choices as a memory keeps them, the latest first: an item's id, and its constraints as dicts.
StoredChoices = Sequence[Sequence[Any]]


@dataclass(frozen=True)
class History:
    """The facts about one user's past: their choices, ratings and standing rules."""

    stored_choices: StoredChoices = ()  # those that conversations ended on
    ratings: Mapping[str, bool] = field(default_factory=dict)  # by item id: whether it was liked
    rules: Mapping[str, Rule] = field(default_factory=dict)  # about values or words, by key
    imported: Sequence[str] = ()  # item ids, the latest first

    @property
    def choices(self) -> list[str]:
        """The ids of the items that conversations ended on, latest first, then the imported."""
        return [*(item_id for item_id, _ in self.stored_choices), *self.imported]

    @property
    def searches(self) -> list[tuple[Constraint, ...]]:
        """The constraints behind each latest choice, without rules, times and landmarks."""
        return [
            tuple(map(move_from_dict, wishes)) for _, wishes in self.stored_choices[:MOST_SEARCHES]
        ]

    @property
    def disliked(self) -> tuple[str, ...]:
        """The ids of the items that the user chose, and then said that they did not like."""
        return tuple(item_id for item_id, liked in self.ratings.items() if not liked)

    def usual_wishes(self) -> tuple[Constraint, ...]:
        """Return the constraints behind more than half of the latest choices."""
        searches = self.searches[:USUAL_WINDOW]
        counts = Counter(wish for wishes in searches for wish in wishes)
        return tuple(wish for wish, count in counts.items() if 2 * count > len(searches))

    def usual_items(self) -> tuple[str, ...]:
        """Return the id of the item that is more than half of the latest choices, if any is."""
        counts = Counter(self.choices[:USUAL_WINDOW])
        return tuple(item for item, count in counts.items() if 2 * count > counts.total())


def drop_situational(catalog: Catalog, constraints: Iterable[Constraint]) -> list[Constraint]:
    """Return the constraints without those on one outing's time and place."""
    situational = {name for name, column in catalog.columns.items() if column.is_situational}
    return [constraint for constraint in constraints if constraint.attribute not in situational]


def is_learned_from(transcript: Transcript) -> bool:
    """Return whether a conversation counts, as it does unless the user asked to skip learning."""
    moves = (move for _, turn in transcript.steps() for move in turn.moves)
    return not any(isinstance(move, SkipLearning) for move in moves)


def final_choice(transcript: Transcript) -> DatedChoice | None:
    """Return the choice that a conversation ended on, if there is one and it is learned from."""
    if (chosen := transcript.chosen_id) is None or not is_learned_from(transcript):
        return None
    return DatedChoice(transcript.user, chosen, None, transcript.turns[-1].fingerprints.get(chosen))


def with_choice(choices: StoredChoices, transcript: Transcript, catalog: Catalog) -> StoredChoices:
    """Return the stored choices with a finished conversation's choice, if any, in front.

    Only the latest `MOST_SEARCHES` keep their constraints.
    """
    ending = transcript.turns[-1]
    if not isinstance(ending.reply, Close) or ending.reply.item_id is None:
        return choices
    lasting = drop_situational(catalog, ending.constraints)
    wishes = [wish.to_dict() for wish in lasting if not wish.always]
    latest = [[ending.reply.item_id, wishes], *choices]
    older: StoredChoices = [[item_id, []] for item_id, _ in latest[MOST_SEARCHES:MOST_CHOICES]]
    return [*latest[:MOST_SEARCHES], *older]
