"""Strict parsing and spelling of amounts ("$1,200", "8GB", "4,5") and of bands ("$15-$30")."""

import math
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache

CURRENCY_SIGNS = "$€£¥₹₩฿₺₽₫₪₱₦₴৳"
DIGITS = r"\d+(?:[.,'\u00a0\u202f ]\d{3})*(?:[.,]\d+)?|[.,]\d+"
_AMOUNT = re.compile(
    rf"(?P<minus>[-−])?(?P<before>[A-Z]{{0,2}}[{CURRENCY_SIGNS}]|[A-Z]{{3}}(?= ))? ?"
    rf"(?P<digits>{DIGITS})(?P<power>[eE][-+]?\d{{1,2}})?"
    rf" ?(?P<after>[{CURRENCY_SIGNS}%\"]|°?[^\W\d_]{{1,12}}(?:/[^\W\d_]{{1,6}})?\.?)?"
)
_PLAIN = re.compile(r"[-0-9.\n]*")
# Spellings in which the mark cannot separate thousands.
_DECIMAL_COMMA = re.compile(r",(\d{1,2}|\d{4,})(?!\d|,\d\d)|\.\d{3}[,.]\d|(?<!\d)(0?|\d{4,}),\d")
_DECIMAL_POINT = re.compile(
    r"\.(\d{1,2}|\d{4,})(?!\d)|,\d{3}[,.]\d|,\d\d,\d{3}|(?<!\d)(0?|\d{4,})\.\d"
)
_BELOW = re.compile(r"^(below|under|less than|up to|<|≤)|or (less|under|fewer)$", re.IGNORECASE)
_ABOVE = re.compile(
    r"^(above|over|more than|>|≥)|(\+|(or|and) (more|over|up|above))", re.IGNORECASE
)
_PLURAL_ENDING = re.compile(r"(?<=ch)es$|(?<=[A-Za-z][a-z][a-rtv-z])s$")
_BETWEEN = re.compile(r"\d[^\d\s]{0,4} ?(-|–|to) ?\D{0,3}\d")


@dataclass(frozen=True)
class Amounts:
    """A column's numbers, and the one unit that they are in."""

    numbers: list[float]
    unit: str


def read_amounts(texts: Sequence[str], decimal: str = "") -> Amounts | None:
    """Parse texts that are all numbers in one unit, or return None. A blank becomes NaN.

    Without a `decimal` mark, it is the one that the texts show, or else the point.

    >>> read_amounts(["$1,200", "$9.50"])
    Amounts(numbers=[1200.0, 9.5], unit='$')
    >>> read_amounts(["8,79", "1.200,5"]).numbers
    [8.79, 1200.5]
    """
    if numbers := plain_numbers(texts, decimal or decimal_mark(texts[:1000])):
        return Amounts(numbers, "")
    matches = []
    for text in filter(None, texts):
        if not (match := _AMOUNT.fullmatch(text)):
            return None
        matches.append(match)
    units = {_unit_key(unit): unit for m in matches if (unit := m["before"] or m["after"])}
    if len(units) > 1 or not matches:
        return None
    digits = [match["digits"] for match in matches]
    has_comma = (decimal or decimal_mark(digits)) == ","
    other_mark = _DECIMAL_POINT if has_comma else _DECIMAL_COMMA
    if any(map(other_mark.search, digits)):
        return None
    found = _matched_numbers(matches, has_comma=has_comma)
    return Amounts([next(found) if text else math.nan for text in texts], "".join(units.values()))


def _matched_numbers(matches: Sequence[re.Match[str]], *, has_comma: bool) -> Iterator[float]:
    marks = {".": "", ",": "."} if has_comma else {",": ""}
    plain = str.maketrans({"'": "", " ": "", "\u00a0": "", "\u202f": ""} | marks)
    for match in matches:
        sign = "-" if match["minus"] else ""
        yield float(sign + match["digits"].translate(plain) + (match["power"] or ""))


def plain_numbers(texts: Sequence[str], decimal: str) -> list[float] | None:
    """Parse texts that `float` can read, or return None. This is the fast path for most columns."""
    if decimal != "," and any(texts) and _PLAIN.fullmatch("\n".join(texts)):
        with suppress(ValueError):
            return [float(text or "nan") for text in texts]
    return None


def decimal_mark(texts: Sequence[str]) -> str:
    """Return the decimal mark that the texts show, or "" if they show none, as "1,200" does not."""
    joined = "\n".join(texts)
    if _DECIMAL_COMMA.search(joined):
        return ","
    return "." if _DECIMAL_POINT.search(joined) else ""


def _unit_key(unit: str) -> str:
    return unit.casefold().rstrip(".").removesuffix("s")


@lru_cache(maxsize=1024)
def read_band(label: str) -> tuple[float, float] | None:
    """Return the lowest and highest number that a label covers, or None if it is no band.

    >>> read_band("$15-$30"), read_band("below $15"), read_band("Good")
    ((15.0, 30.0), (-inf, 15.0), None)
    """
    amounts = read_amounts(re.findall(DIGITS, label))
    match amounts.numbers if amounts else []:
        case [low, high] if low < high and _BETWEEN.search(label):
            return low, high
        case [high] if _BELOW.search(label):
            return -math.inf, high
        case [low] if _ABOVE.search(label):
            return low, math.inf
        case [number] if read_amounts([label]):
            return number, number
    return None


def spell_amount(number: float, unit: str) -> str:
    """Write a number with its unit, for a user to read.

    >>> spell_amount(1200, "$"), spell_amount(4.5, "km"), spell_amount(1995, "")
    ('$1,200', '4.5 km', '1995')
    >>> spell_amount(9.5, "€"), spell_amount(1, "nights"), spell_amount(1, "inches")
    ('€9.50', '1 night', '1 inch')
    """
    digits = f"{number:,.12g}" if unit or abs(number) >= 10_000 else f"{number:.12g}"
    if unit and unit[-1] in CURRENCY_SIGNS:
        sign = "-" if number < 0 else ""
        padding = "0" if digits[-2:-1] == "." else ""
        return f"{sign}{unit}{digits.removeprefix('-')}{padding}"
    if number == 1:
        unit = _PLURAL_ENDING.sub("", unit)
    return digits + unit if unit in '%"' else f"{digits} {unit}"
