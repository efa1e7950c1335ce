"""A wish about a range, such as "for 2 players", is a constraint on each of a pair of columns."""

from collections.abc import Iterable, Sequence

from advisor.catalog import Catalog
from advisor.moves import Constraint


def group_range_ends(
    catalog: Catalog, constraints: Iterable[Constraint]
) -> list[tuple[Constraint, ...]]:
    """Group the two constraints on a range together, lower end first, and each other alone."""
    groups: list[tuple[Constraint, ...]] = []
    waiting: dict[str, int] = {}  # where in `groups` an end is, by the column of the other end
    for wish in constraints:
        meaning = catalog.columns[wish.attribute].attribute.meaning
        if not meaning.pair or not _is_range_end(wish, meaning.limit):
            groups.append((wish,))
        elif (at := waiting.pop(wish.attribute, None)) is not None:
            groups[at] = (wish, *groups[at]) if meaning.limit == "min" else (*groups[at], wish)
        else:
            waiting[meaning.pair] = len(groups)
            groups.append((wish,))
    return groups


def span_of(group: Sequence[Constraint]) -> tuple[float, float] | None:
    """Return the lowest and highest number that a range's group asks for; None for any other."""
    ends = [end for wish in group for end in (wish.min, wish.max) if end is not None]
    return (min(ends), max(ends)) if len(group) == 2 else None


def constraints_covering(catalog: Catalog, attribute: str, number: float) -> list[Constraint]:
    """Return the constraints that an item's range, or its one limit, include a number."""
    names = attribute, catalog.columns[attribute].attribute.meaning.pair
    limits = {n: catalog.columns[n].attribute.meaning.limit for n in names if n in catalog.columns}
    return [
        Constraint(name, max=number) if limit == "min" else Constraint(name, min=number)
        for name, limit in limits.items()
    ]


def _is_range_end(wish: Constraint, limit: str) -> bool:
    """Return whether the wish is only that this end of a range reach far enough."""
    near, far = (wish.min, wish.max) if limit == "min" else (wish.max, wish.min)
    return near is None and far is not None and not wish.wanted and not wish.none_of
