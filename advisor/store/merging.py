"""Telling which of a file's choices an earlier import has brought already."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence

from advisor.catalog import Catalog
from advisor.personalization.choices import Choice, DatedChoice


def choices_to_add(
    catalog: Catalog, choices: Sequence[DatedChoice], kept: Iterable[DatedChoice]
) -> list[DatedChoice]:
    """A file's new choices, ready to be stored. The kept ones may be of an earlier edition."""
    new = not_among(choices, (choice.in_edition(catalog) for choice in kept))
    return [choice.with_fingerprint(catalog) for choice in new]


def not_among(choices: Sequence[DatedChoice], kept: Iterable[DatedChoice]) -> list[DatedChoice]:
    """The choices that are new. Each kept one accounts for one choice at most.

    That is the one with its user, item and time. Failing that, it is the first with its user and
    item, since a file may give no times, or round them. But a kept choice from before or after
    the period that the file covers was another occasion.
    """
    unmatched = Counter(choice[:3] for choice in kept)  # without the fingerprint
    others = []
    for choice in choices:
        if unmatched.get(key := choice[:3]):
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
