"""Finding which of a file's choices are new, so that importing a file twice adds nothing."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence

from advisor.catalog import Catalog
from advisor.personalization.choices import Choice, DatedChoice


def choices_to_add(
    catalog: Catalog, choices: Sequence[DatedChoice], kept: Iterable[DatedChoice]
) -> list[DatedChoice]:
    """Return the choices that are not among the `kept` ones, with their items' fingerprints.

    The kept ones may have the item ids of an earlier version of the catalog.
    """
    new = find_new_choices(choices, (choice.with_current_id(catalog) for choice in kept))
    return [choice.with_fingerprint(catalog) for choice in new]


def find_new_choices(
    choices: Sequence[DatedChoice], kept: Iterable[DatedChoice]
) -> list[DatedChoice]:
    """Return the choices that no `kept` choice accounts for.

    A kept choice accounts for at most one: the one with its user, item and time, or else the first
    with its user and item, since a file may give no times, or round them. But a kept choice from
    outside the period that the file covers was another occasion, and accounts for none.
    """
    unmatched = Counter(map(_user_item_time, kept))
    others = []
    for choice in choices:
        if unmatched.get(key := _user_item_time(choice)):
            unmatched[key] -= 1
        else:
            others.append(choice)
    times = [choice.time for choice in choices if choice.time is not None]
    start, end = min(times, default=-math.inf), max(times, default=math.inf)
    spare: Counter[Choice] = Counter(
        (user, item_id)
        for user, item_id, time in unmatched.elements()
        if time is None or start <= time <= end
    )
    new = []
    for choice in others:
        if spare.get(pair := (choice.user, choice.item_id)):
            spare[pair] -= 1
        else:
            new.append(choice)
    return new


def _user_item_time(choice: DatedChoice) -> tuple[str, str, float | None]:
    return choice.user, choice.item_id, choice.time
