"""Inferring whether a point or a comma starts a column's decimals."""

import re
from collections import Counter
from collections.abc import Sequence

from advisor.catalog.quantities import parse_quantity
from advisor.catalog.quantities.amounts import CURRENCY_SIGNS, decimal_mark
from advisor.catalog.table import Table
from advisor.errors import AdvisorError

_ENOUGH_TEXTS = 3_000
_THOUSANDS_OR_DECIMALS = re.compile(r"\d[.,]\d{3}(?!\d)")
_OTHER_MARK = {".": ",", ",": "."}
_OUTWEIGH_FILE = 3  # signs in a column that its mark is not that of the other columns
_HUNDREDS = re.compile(r"\D*\d{3}\D*")


def commonest_mark(texts: Sequence[str]) -> str:
    """Return the decimal mark that most of the texts show, or "" if none shows one."""
    sample = texts[:_ENOUGH_TEXTS]
    if (mark := decimal_mark(sample)) != ",":
        return mark
    marks = Counter(decimal_mark([text]) for text in sample if parse_quantity(text))
    del marks[""]
    return max(sorted(marks, reverse=True), key=marks.__getitem__, default="")


def infer_decimal_mark(table: Table, name: str) -> str:
    """Infer a column's decimal mark from its own cells, or else from the rest of the file."""
    texts = table.columns[name].texts[:_ENOUGH_TEXTS]
    unclear = next(filter(_THOUSANDS_OR_DECIMALS.search, texts), None)
    if (mark := commonest_mark(texts)) or unclear is None:
        return mark or "."
    if table.separator and len(table.decimal_marks) == 1:
        mark = min(table.decimal_marks)
        is_money = not set(unclear).isdisjoint(CURRENCY_SIGNS)  # which seldom has three decimals
        needed = 1 if is_money else _OUTWEIGH_FILE
        return _OTHER_MARK[mark] if _signs_of_thousands(mark, texts) >= needed else mark
    if table.separator != ";":
        return "," if _signs_of_thousands(".", texts) else "."
    raise AdvisorError(
        f'{table.name}: "{unclear}" in the column "{name}" could have decimals or thousands. '
        f'Say which mark starts the decimals in a --schema file: [columns."{name}"] decimal = ","'
    )


def _signs_of_thousands(mark: str, texts: Sequence[str]) -> int:
    """Count the pairs such as 1.200 and 950. Whoever pads decimals would write 950.000."""
    padded = re.compile(rf"\d[{mark}]\d\d0(?!\d)")
    return min(
        sum(1 for text in texts if test(text)) for test in (padded.search, _HUNDREDS.fullmatch)
    )
