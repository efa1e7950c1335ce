"""Real users for an experiment: their earlier choices, and the items that they want."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from numpy.random import default_rng

from advisor.catalog import Catalog
from advisor.errors import AdvisorError
from advisor.personalization.choices import Choice, Choices
from simulator.datasets import Events, read_events
from simulator.datasets.role_table import TableSource

Interactions = TableSource | Events
ItemsByUser = Mapping[str, Sequence[str]]  # ids, oldest first
EXAMPLES = 3


@dataclass(frozen=True)
class RealUsers:
    """The users in a table of targets, each with their targets and earlier choices.

    A user's number is their place in `names`, which is shuffled so that any run is a sample.
    """

    names: Sequence[str]
    targets: ItemsByUser
    history: ItemsByUser
    everyones_choices: Choices  # the whole history
    notes: Sequence[str] = ()

    @classmethod
    def read(
        cls,
        catalog: Catalog,
        history: Interactions | None,
        targets: Interactions,
        columns: Mapping[str, str] | None,
        seed: int,
    ) -> "RealUsers":
        """Read both tables. A row of the history that names that user's target is dropped."""
        wanted, notes = read_choices(catalog, targets, "the targets", columns)
        earlier: list[Choice] = []
        if history is not None:
            earlier, more = read_choices(catalog, history, "the history", columns)
            notes += more
        hidden = set(wanted)
        kept = [choice for choice in earlier if choice not in hidden]
        if leaks := len(earlier) - len(kept):
            notes.append(f"Left out {_rows(leaks)} of the history: the item is that user's target.")
        by_user, known = _by_user(wanted), _by_user(kept)
        if history is not None and (without_history := len(by_user.keys() - known.keys())):
            notes.append(
                f"Users with targets and no history: {without_history:,} of {len(by_user):,}."
            )
        return cls(
            _shuffle_names(by_user, seed),
            by_user,
            known,
            Choices(catalog).with_choices(kept),
            notes,
        )

    def warm_up_users(self, conversations: int, seed: int) -> "RealUsers":
        """Return users with no history, who want the latest items of each user's history.

        So the warm-up gives no target away.
        """
        targets = {name: items[-conversations:] for name, items in self.history.items()}
        return RealUsers(
            _shuffle_names(targets, seed), targets, {}, Choices(self.everyones_choices.catalog)
        )

    def targets_of(self, number: int) -> Sequence[str]:
        """Return the ids of the items that a user wants, in order."""
        return self.targets[self.names[number]]

    def unused_target_notes(self, numbers: range, conversations: int) -> Iterator[str]:
        """Yield a note if these users and conversations do not reach every target."""
        used = sum(min(len(self.targets_of(number)), conversations) for number in numbers)
        sizes = list(map(len, self.targets.values()))
        if used < sum(sizes):
            yield (
                f"Ran {used:,} of {sum(sizes):,} targets. "
                f"To run all: --users {len(sizes)} --conversations {max(sizes)}"
            )


def read_choices(
    catalog: Catalog, data: Interactions, what: str, columns: Mapping[str, str] | None = None
) -> tuple[list[Choice], list[str]]:
    """Return the rows whose item is in the catalog, oldest first, and notes on the rest.

    `what` names the table in messages.
    """
    events = data if isinstance(data, Events) else read_events(data, columns=columns)
    rows = [(events.user_ids[e.user], events.item_ids[e.item]) for e in events.in_time_order()]
    unknown = [item_id for _, item_id in rows if catalog.row_of(item_id) is None]
    examples = ", ".join(f'"{item_id:.40}"' for item_id in list(dict.fromkeys(unknown))[:EXAMPLES])
    if len(unknown) == len(rows):
        raise AdvisorError(
            f"No item of {what} ({examples or 'there is none'}) is in the catalog {catalog.name}, "
            f'whose ids are like "{catalog.id_at(0)}". Give the catalog that has these items.'
        )
    notes = list(events.notes)
    if unknown:
        notes.append(
            f"Left out {_rows(len(unknown))} of {what}: "
            f"{catalog.name} has no such item ({examples})."
        )
    if events.ratings is not None and not isinstance(data, Events):
        notes.append(f"Every row of {what} counts as a choice, however low its rating.")
    missing = set(unknown)
    return [row for row in rows if row[1] not in missing], notes


def _by_user(choices: Sequence[Choice]) -> ItemsByUser:
    items: dict[str, list[str]] = {}
    for user, item_id in choices:
        items.setdefault(user, []).append(item_id)
    return items


def _shuffle_names(users: ItemsByUser, seed: int) -> list[str]:
    names = sorted(users)
    return [names[at] for at in default_rng(seed).permutation(len(names))]


def _rows(count: int) -> str:
    return "1 row" if count == 1 else f"{count:,} rows"
