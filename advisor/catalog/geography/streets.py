"""Finding the items on a street, or at an address."""

import re
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from advisor.catalog.data_files import word_list
from advisor.catalog.kinds.text import TextColumn
from advisor.catalog.search import words_of

_NUMBER = r"\d+[a-zA-Z]?(?:[-/;]\d*[a-zA-Z]?)*"
_HOUSE_NUMBER = re.compile(rf"^{_NUMBER} | {_NUMBER}$")


class Street(NamedTuple):
    """A street or an address as the catalog first spells it, and the items there."""

    name: str
    rows: list[int]


class Streets:
    """The streets and the addresses in a catalog's address columns."""

    def __init__(self, columns: Iterable[TextColumn]) -> None:
        rows_at = defaultdict(list)
        for column in columns:
            for row, text in enumerate(column.texts.unpack()):
                rows_at[_first_line(text)].append(row)
        self._streets: dict[str, Street] = {}
        for address, rows in rows_at.items():
            for name in {address, _HOUSE_NUMBER.sub("", address, count=1)} - {""}:
                self._streets.setdefault(_key(name), Street(name, [])).rows.extend(rows)

    def find(self, text: str) -> Street | None:
        """Return the street or address of this name, whatever its case or abbreviations."""
        return self._streets.get(_key(text))


def _first_line(address: str) -> str:
    """Return the part before the town: "12, Rue Cler, Paris" gives "12 Rue Cler"."""
    joined = re.sub(rf"^({_NUMBER}), ", r"\1 ", address)
    line = joined.partition(",")[0].strip()
    return line if any(map(str.isalpha, line)) else ""


def _key(name: str) -> str:
    """Return a key that is the same whether the house number stands first or last."""
    short = word_list("english")["abbreviations"]
    words = [short.get(word, word) for word in words_of(name)]
    return "".join(sorted(words, key=str.isdigit))
