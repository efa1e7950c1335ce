"""The words for an offer's alternatives, each with what tells it apart."""

from collections.abc import Iterable, Iterator
from itertools import islice

from advisor.catalog import Catalog, Column, Value
from advisor.language.generation.distance_words import distance_words
from advisor.language.generation.item_words import name_with_address
from advisor.language.generation.soft_wishes import shortfalls
from advisor.language.generation.verbalizer import Verbalizer
from advisor.moves import RecommendItem, SystemMove, shown_item_ids
from advisor.retrieval import Search
from advisor.retrieval.distance import landmarks

# The ordinals are spoken, so that "the second one" can mean only one item.
SECOND_OPTION = "A second option is"
_LEADS = (SECOND_OPTION, "and a third is")
_ORDINALS = ("first", "second", "third")
_MOST_TRAITS = 2


class _Option:
    """An offer or an alternative. Only the cells that are looked at are read."""

    __slots__ = ("id", "item", "name", "row", "varying")

    def __init__(self, item_id: str, search: Search) -> None:
        self.id, self.item = item_id, search.item(item_id)
        self.name, self.row = self.item.name, search.catalog.row_of(item_id) or 0
        self.varying: dict[str, Value] = {}  # such as the price of the variant that matches
        if variants := search.catalog.contents.variants:
            values = self.item.values
            numbers = (name for name, column in variants.columns.items() if column.is_numeric)
            self.varying = {name: values[name] for name in numbers if values.get(name) is not None}

    def values_in(self, name: str, column: Column) -> list[Value]:
        """Return the item's values in a column."""
        return [self.varying[name]] if name in self.varying else column.values_at(self.row)


def alternatives_words(move: RecommendItem, search: Search, verbalizer: Verbalizer) -> str:
    """Return the sentence that names an offer's alternatives; empty if it has none."""
    if not move.alternatives:
        return ""
    options = [_Option(item_id, search) for item_id in shown_item_ids(move)]
    entries = []
    for lead, option in zip(_LEADS, options[1:], strict=False):
        namesakes = [one for one in options if one.name == option.name and one is not option]
        remarks = _remarks(option, options[0], namesakes, search, verbalizer)
        # Where nothing else sets it apart, its address may.
        called = (
            name_with_address(option.item, verbalizer) if namesakes or not remarks else option.name
        )
        if namesakes and not remarks and called == option.name:
            remarks = "no different, as far as I know"
        entries.append(f"{lead} {called} ({remarks})" if remarks else f"{lead} {called}")
    return f"{', '.join(entries).rstrip('.')}."


def short_name(item_id: str, pending: SystemMove | None, catalog: Catalog) -> str:
    """Return an item's name, or its position if another item of the offer has the same name."""
    return ordinal_if_ambiguous(item_id, pending, catalog) or catalog.item(item_id).name


def ordinal_if_ambiguous(item_id: str, pending: SystemMove | None, catalog: Catalog) -> str:
    """Return words such as "the second one"; empty if the item's name is enough."""
    shown = shown_item_ids(pending) if isinstance(pending, RecommendItem) else ()
    if item_id not in shown or len(shown) == 1:
        return ""
    names, place = [catalog.item(one).name for one in shown], shown.index(item_id)
    return f"the {_ORDINALS[place]} one" if names.count(names[place]) > 1 else ""


def _remarks(
    option: _Option,
    offer: _Option,
    namesakes: list[_Option],
    search: Search,
    verbalizer: Verbalizer,
) -> str:
    """Say how far an alternative is, what sets it apart, and which soft wishes it misses."""
    missed = shortfalls(search, option.id, offer.id, verbalizer)
    distance = distance_words(option.id, landmarks(search), search.catalog)
    traits = [distance] if distance else []
    for namesake in namesakes:
        if name_with_address(namesake.item, verbalizer) == name_with_address(
            option.item, verbalizer
        ):
            traits += islice(
                _traits(option, namesake, verbalizer.distinguishing_columns, verbalizer), 1
            )
    # That it also comes in small would read as if it did not come in the size that was asked for.
    chosen = (n for n in search.constraints if search.catalog.varies(n) and n not in option.varying)
    skipped = {*missed, *chosen}
    columns = (name for name in verbalizer.major_columns if name not in skipped)
    further = (
        trait for trait in _traits(option, offer, columns, verbalizer) if trait not in traits
    )
    traits += islice(further, max(_MOST_TRAITS - len(traits) - len(missed), 0))
    words = ", ".join(dict.fromkeys([*traits, *missed.values()]))
    return words.replace(", with ", " and ") if words.startswith("with ") else words


def _traits(
    option: _Option, other: _Option, names: Iterable[str], verbalizer: Verbalizer
) -> Iterator[str]:
    """Yield the words for what one item has and another lacks, column by column."""
    columns = verbalizer.catalog.columns
    for name in names:
        others = other.values_in(name, columns[name])
        for value in option.values_in(name, columns[name]):
            if value not in others and (words := verbalizer.trait(name, value)):
                yield words
                break
