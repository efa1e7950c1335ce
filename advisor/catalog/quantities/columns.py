"""Reading a column's quantities as numbers in one unit."""

import math
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from advisor.catalog.data_files import word_list
from advisor.catalog.quantities.amounts import plain_numbers
from advisor.catalog.quantities.parsing import Quantity, parse_quantity
from advisor.catalog.quantities.units import MINUTE, Unit, currencies, is_money, unit_named

_ALIKE = 3  # times as large, or as small
_Weighted = Sequence[tuple[Quantity, int]]  # with the number of rows that have each


@dataclass(frozen=True)
class ColumnNumbers:
    """A number for each of a column's texts. Blank and `odd` (unreadable) texts are NaN."""

    numbers: list[float]
    unit: str
    odd: list[int] = field(default_factory=list)
    adjusted: list[int] = field(default_factory=list)  # hedged, or converted from another unit


def read_numbers(
    texts: Sequence[str],
    rows: Sequence[int],
    decimal: str,
    *,
    unit: str | None = None,
    header_unit: str = "",
) -> ColumnNumbers:
    """Read a column's distinct texts as numbers. `rows` says how many rows have each text.

    They are converted to `unit`, which by default is the commonest.

    >>> read_numbers(["512 GB", "1 TB", "ask"], [5, 2, 1], ".")
    ColumnNumbers(numbers=[512.0, 1024.0, nan], unit='GB', odd=[2], adjusted=[1])
    """
    if plain := plain_numbers(texts, decimal):
        return ColumnNumbers(plain, unit or header_unit)
    quantities = [parse_quantity(text, decimal) if text else None for text in texts]
    found = [
        (quantity, count) for quantity, count in zip(quantities, rows, strict=True) if quantity
    ]
    if unit is None:
        unit = _usual_unit(found, header_unit)
    factors = _factors({quantity.unit for quantity, _ in found}, unit)
    allowed_bases = {"", _usual_basis(found, factors)}
    read = ColumnNumbers([math.nan] * len(texts), unit)
    for at, quantity in enumerate(quantities):
        if quantity and (factor := factors[quantity.unit]) and quantity.basis in allowed_bases:
            number = quantity.number
            read.numbers[at] = number if factor == 1 else float(f"{number * factor:.6g}")
            if quantity.is_hedged or (factor != 1 and unit_named(unit).is_physical):
                read.adjusted.append(at)
        elif texts[at]:
            read.odd.append(at)
    return read


def read_in_unit(
    texts: Sequence[str], rows: Sequence[int], decimal: str, unit: str
) -> ColumnNumbers:
    """Read the texts in a schema's unit, or in their own if any does not convert to it.

    A schema may call the cells' one unit by a name of its own.
    """
    quantities = read_numbers(texts, rows, decimal, unit=unit)
    return read_numbers(texts, rows, decimal) if quantities.odd else quantities


def _factors(spellings: Collection[str], target: str) -> dict[str, float | None]:
    """Return the factor from each spelling to the target unit, or None where there is none."""
    multipliers = _multipliers(spellings, target)
    return {s: _conversion(s, target) or multipliers.get(s) for s in spellings}


def _usual_basis(found: _Weighted, factors: Mapping[str, float | None]) -> str:
    bases = _tally([(q.basis, count) for q, count in found if q.basis and factors[q.unit]])
    return max(bases, key=bases.__getitem__, default="")


def _conversion(spelling: str, target: str) -> float | None:
    """Return the factor from one unit to another, or None if they do not convert."""
    if not spelling:
        return 1.0
    unit, wanted = unit_named(spelling), unit_named(target)
    if spelling.casefold() == "m" and wanted.family == MINUTE.family:
        unit = MINUTE
    return unit.size / wanted.size if unit.family == wanted.family else None


def _multipliers(spellings: Collection[str], target: str) -> dict[str, float]:
    """Return the letters that multiply in a column. The m of 5m may be metres, and 32B a size."""
    sizes = word_list("figures")["multipliers"]
    letters = {s: sizes[s.casefold()] for s in spellings if s.casefold() in sizes}
    if is_money(target) or (not target and len(set(letters.values())) > 1):
        return letters
    sure = "kK" if unit_named(target).is_physical else "kKM"
    return {letter: size for letter, size in letters.items() if letter in sure}


def _usual_unit(found: _Weighted, header_unit: str) -> str:
    spellings, bare = _count_spellings(found, header_unit)
    if not (usual := _commonest(spellings)):
        return header_unit
    stated = unit_named(header_unit)
    if bare and (stated.is_physical or is_money(header_unit)):
        return next((s for s in spellings if unit_named(s) == stated), header_unit)
    if bare > spellings.total() and not _suits_bare_numbers(usual, found):
        return header_unit
    # "Rs." and "USD" stay as the cells have them, but "US$" is asked for as "$".
    return currencies().get(usual.casefold(), usual) if usual.endswith("$") else usual


def _count_spellings(found: _Weighted, header_unit: str) -> tuple[Counter[str], int]:
    """Count the rows with each spelling of a unit, and those with none. A multiplier is no unit."""
    spellings = _tally([(quantity.unit, count) for quantity, count in found])
    bare = spellings.pop("", 0)
    if MINUTE.family in {unit_named(spelling).family for spelling in (*spellings, header_unit)}:
        spellings += Counter(min=spellings.pop("m", 0) + spellings.pop("M", 0))
    if bare or len(set(map(str.casefold, spellings))) > 1:  # alone, 14K may be gold
        words = Counter({s: n for s, n in spellings.items() if len(s) > 1 or not s.isalpha()})
        for letter in _multipliers(spellings, _commonest(words) or header_unit):
            del spellings[letter]
    return spellings, bare


def _commonest(spellings: Counter[str]) -> str:
    """Return the usual spelling of the commonest unit of the commonest family."""

    def rows(spelling: str) -> tuple[int, int, bool, int]:
        unit = unit_named(spelling)
        is_plural_noun = spelling.endswith("s") and not (unit.is_physical or is_money(spelling))
        return families[unit.family], units[unit], is_plural_noun, spellings[spelling]

    units = Counter[Unit]()
    for spelling, count in spellings.items():
        units[unit_named(spelling)] += count
    families = _tally([(unit.family, count) for unit, count in units.items()])
    return max(sorted(spellings), key=rows, default="")


def _suits_bare_numbers(unit: str, found: _Weighted) -> bool:
    """Return whether numbers without a unit are likely to be in this one.

    One "2 hours" among 45, 90 and 120 does not make them hours.
    """
    from statistics import median  # slow to import, and seldom needed

    bare = [quantity.number for quantity, _ in found if not quantity.unit]
    marked = [quantity.number for quantity, _ in found if quantity.unit == unit]
    if is_money(unit) or not marked:
        return bool(marked)
    if unit_named(unit).is_physical:
        return len(unit) > 1 and median(bare) / _ALIKE <= median(marked) <= median(bare) * _ALIKE
    # More words follow no unit, but a remark: "7 Dual Clutch".
    stands_alone = any(quantity.unit == unit and not quantity.basis for quantity, _ in found)
    return stands_alone and min(bare) - 1 <= median(marked) <= max(bare)


def _tally(counts: Sequence[tuple[str, int]]) -> Counter[str]:
    total = Counter[str]()
    for key, count in counts:
        total[key] += count
    return total
