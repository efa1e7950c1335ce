"""Which attributes a unit can be about, and how it converts."""

import re
from collections import defaultdict

from advisor.catalog import Catalog, Column, NumberColumn
from advisor.catalog.shipped import word_list
from advisor.catalog.topics import topic_of
from advisor.language.grades import bands_of
from advisor.language.senses import Unit
from advisor.language.wordlists import Phrase, naming, phrases
from advisor.language.words import stems

CURRENCIES = ("dollars", "euros", "pounds", "yen", "rupees", "zloty")
# What a column's numbers are taken to be in, if neither its cells nor its header say.
_USUAL = {"duration": "minutes"}
_SHORT = {"in": "inch"}


def units_of(catalog: Catalog) -> dict[Phrase, list[Unit]]:
    """Every known unit, with the attributes that it suits: often none."""
    families = {
        family: {
            phrase: float(size) for size, listed in table.items() for phrase in phrases(listed)
        }
        for family, table in word_list("units").items()
    }
    units: dict[Phrase, list[Unit]] = defaultdict(
        list, {p: [] for f in families.values() for p in f}
    )
    for name, column in catalog.columns.items():
        if not isinstance(column, NumberColumn) and not bands_of(column):
            continue
        topic = topic_of(column.attribute.label, column.attribute.kind).name
        own = stems(_written_unit(column) or _USUAL.get(topic, ""))
        factors = dict.fromkeys(filter(None, [own, *naming(topic, "units")]), 1.0)
        for family, sizes in families.items():
            if own in sizes:
                factors |= {phrase: size / sizes[own] for phrase, size in sizes.items()}
            elif not own and topic == "price" and family in CURRENCIES and column.size > 4:
                factors |= sizes
        for phrase, factor in factors.items():
            units[phrase].append(Unit(name, factor))
    return units


def _written_unit(column: Column) -> str:
    if isinstance(column, NumberColumn):
        return _SHORT.get(column.attribute.unit, column.attribute.unit)
    beside_digits = re.search(
        r"([^\w\s<>≤≥.,+–-])\d|\d ?([^\d\s.,+–-]+)$", column.attribute.values[1]
    )
    return (beside_digits[1] or beside_digits[2]) if beside_digits else ""
