"""Choose the columns that a comparison of items shows."""

from advisor.catalog.schema import Role
from advisor.moves import AskBest, AskCompare
from advisor.personalization import Profile
from advisor.retrieval import Search

MOST_COLUMNS = 8


def compared_columns(
    questions: list[AskCompare], search: Search, profile: Profile
) -> tuple[str, ...]:
    """Return the columns asked about, then those in the user's wishes, then others that differ."""
    catalog, items = search.catalog, list(map(search.item, questions[0].item_ids))
    ordered_by = [search.ordering.attribute] if isinstance(search.ordering, AskBest) else []
    wished = [wish.attribute for wish in (*search.wishes, *search.soft_constraints.values())]
    columns = catalog.contents.schema.columns
    others = sorted(
        (name for name in catalog.contents.columns if not columns[name].meaning.minor),
        key=lambda name: (columns[name].role is not Role.ASK, -profile.weight(name)),
    )
    differing = (n for n in others if len({str(item.values.get(n)) for item in items}) > 1)
    names = filter(None, [*(q.attribute for q in questions), *ordered_by, *wished, *differing])
    return tuple(dict.fromkeys(names))[:MOST_COLUMNS]
