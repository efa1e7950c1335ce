"""Options, such as size and colour, which products name and spell in their own ways."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache

from advisor.catalog.data_files import word_list
from advisor.catalog.shops.cells import join_list
from advisor.catalog.shops.products import OptionValues, Product


@lru_cache(maxsize=1024)
def option_key(name: str) -> str:
    """Return the key that all names of one option share.

    >>> option_key("COLOUR"), option_key("pa_color"), option_key("Frame size:")
    ('color', 'color', 'frame size')
    """
    key = " ".join(name.casefold().removeprefix("pa_").replace("_", " ").split()).rstrip(": ")
    synonyms = word_list("shops")["options"]["names"].values()
    return next((names[0] for names in synonyms if key in names), key)


def topic_of_option(key: str) -> str:
    """Return the topic of a well-known option, or ""."""
    names = word_list("shops")["options"]["names"]
    return next((topic for topic in names if key in names[topic]), "")


def read_options(pairs: Iterable[tuple[str, Sequence[str]]]) -> OptionValues:
    """Key the values of some named options, leaving out names and values that stand for none."""
    none = ["", *word_list("shops")["options"]["none"]]
    return {
        option_key(name): [value for value in values if value.casefold() not in none]
        for name, values in pairs
        if option_key(name) not in none
    }


class OptionColumn:
    """One option's cells, for each product and for each variant."""

    def __init__(self, key: str, products: Sequence[Product]) -> None:
        self.key = key
        self.topic = topic_of_option(key)
        lists = [[v.options.get(key, ()) for v in product.variants] for product in products]
        uses = Counter(value for cells in lists for cell in cells for value in cell)
        sizes = _sizes_among(uses) if "size" in key.split() else []
        usual = {spelling: found[0] for found, _ in sizes for spelling in found}
        self.synonyms = {
            found[0]: [name for name in names if name != found[0].lower() and len(name) > 1]
            for found, names in sizes
        }
        self.by_product = [
            join_list(usual.get(value, value) for cell in cells for value in cell)
            for cells in lists
        ]
        self.by_variant = [
            join_list(usual.get(value, value) for value in cell)
            for cells in lists
            for cell in cells
        ]
        self.varies = any(cell != cells[0] for cells in lists for cell in cells)


def _sizes_among(uses: Counter[str]) -> list[tuple[list[str], list[str]]]:
    """Return for each size in use the table's spellings, commonest first, and all its names."""
    sizes = []
    for names in word_list("shops")["options"]["sizes"]:
        keys = set(map(_size_key, names))
        if found := [text for text, _ in uses.most_common() if _size_key(text) in keys]:
            sizes.append((found, names))
    return sizes


def _size_key(text: str) -> str:
    return re.sub("[ -]", "", text.lower())
