"""Parsing the number and the unit in one cell."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import NamedTuple

from advisor.catalog.data_files import word_list
from advisor.catalog.quantities.amounts import CURRENCY_SIGNS, DIGITS, decimal_mark
from advisor.catalog.quantities.units import MINUTE, currencies, is_money, unit_named

_LONGEST = 60
_DIGIT = re.compile(r"\d")
_SIMPLE = re.compile(r"([$€£]?)((?:[1-9]\d{0,2}(?:,\d{3})+|\d+)(?:\.\d+)?)")  # most cells, fast
_NARROW = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)}  # from full-width forms
_DIGITS = rf"\d{{1,2}}(?:,\d\d)+,\d{{3}}(?:\.\d+)?|{DIGITS}"  # India groups by hundreds
_WORD = r"[^\W\d_]{1,14}"
_UNIT = (
    rf"[{CURRENCY_SIGNS}%\"'″′”’°]|(?i:fl\.? oz|(?:sq\.? ?|square ){_WORD}|m2)\.?"
    rf"|°?{_WORD}(?:/{_WORD})?\.?"
)
_PART = re.compile(rf"(\d+(?:\.\d+)?) ?({_WORD}|[\"'″′”’])\.?(?:,? (?:and )?)?")
_ISO_DURATION = re.compile(r"P(?:(\d+)D)?T(?=\d)(?:(\d+)H)?(?:(\d+)M)?(?:(\d+)S)?")
_OUT_OF = re.compile(r"(\d+(?:[.,]\d+)?)(?: stars?)? ?(?:/|out of|of) ?(5|10|20|100)(?:\.0)?\D*")
# "4.8 oz (136 g)", "190Nm@ 2000rpm", "8+", "450/-" and "3rd" say more than a number.
_ASIDE = re.compile(
    r" \(\d[^()]*\)$|(?<=[a-zA-Z])(?: ?@ ?\d| at \d| with ).*|[.,/]-$|\+(?=$| [a-z])|\*$"
    r"|(?<=\d)(?:st|nd|rd|th)$"
)


class Quantity(NamedTuple):
    """A cell's number and unit. The unit may be a letter, such as k, that turns out to multiply."""

    number: float
    unit: str = ""
    basis: str = ""  # what follows the unit: "per night", "/5"
    is_hedged: bool = False


@lru_cache(maxsize=1 << 15)
def parse_quantity(text: str, decimal: str = ".") -> Quantity | None:
    """Parse a text that is one quantity, or return None. `decimal` settles what "1,200" is.

    >>> parse_quantity("Rs. 1,24,990")[:2], parse_quantity("1 hr 30 mins")[:2]
    ((124990.0, 'Rs.'), (90.0, 'min'))
    >>> parse_quantity("call us") is None
    True
    """
    if len(text) > _LONGEST:
        return None
    if decimal != "," and (simple := _SIMPLE.fullmatch(text)):
        return Quantity(float(simple[2].replace(",", "")), simple[1])
    if not _DIGIT.search(text):
        words = word_list("figures")
        return Quantity(0.0) if text.casefold() in (*words["zero"], *words["free"]) else None
    return _parse_irregular(text, decimal)


def _parse_irregular(text: str, decimal: str) -> Quantity | None:
    text = _ASIDE.sub("", " ".join(text.translate(_NARROW).split()))
    plain = _hedge_pattern().sub("", text)
    quantity = (
        _parse_score(plain)
        or _parse_iso_duration(plain)
        or _parse_compound(plain)
        or _parse_amount(plain, decimal)
    )
    return quantity._replace(is_hedged=True) if quantity and plain != text else quantity


def _any_of(words: Iterable[str]) -> str:
    return "(?i:" + "|".join(map(re.escape, sorted(words, key=len, reverse=True))) + ")"


@cache
def _hedge_pattern() -> re.Pattern[str]:
    """Match a leading "about" or the like. A word must stand apart, or "C3" would be a number."""
    return re.compile(rf"^{_any_of(word_list('figures')['hedges'])}(?:[.:]? |\.|(?<!\w))")


@cache
def _amount_pattern() -> re.Pattern[str]:
    multipliers = _any_of(word_list("figures")["multipliers"])
    currency = rf"[A-Z]{{0,2}} ?[{CURRENCY_SIGNS}]|{_any_of(currencies())}\.?"
    return re.compile(
        rf"(?P<sign>[-−–+])?(?P<before>{currency})?"
        rf" ?(?P<minus>[-−])?(?P<digits>{_DIGITS})(?P<power>[eE][-+]?\d{{1,2}})?"
        rf"(?: ?(?P<times>{multipliers})(?![\w/]))?"
        rf"(?:[ -]?(?P<after>{_UNIT}))?(?P<basis>(?:(?: | ?/ ?){_WORD}\.?){{0,3}})"
    )


def _parse_amount(text: str, decimal: str) -> Quantity | None:
    if not (match := _amount_pattern().fullmatch(text)):
        return None
    before, times, after = (match[group] or "" for group in ("before", "times", "after"))
    number = _matched_number(match, decimal)
    if number is None or after.casefold().rstrip(".") in word_list("figures")["not_units"]:
        return None
    unit, basis = _unit_and_basis(before, after, match["basis"])
    if len(times) == 1 and not before and not _takes_multiplier(times, after):
        unit, basis = times, after + basis
    elif times:
        number = round(number * word_list("figures")["multipliers"][times.casefold()], 6)
    return Quantity(number, unit, _basis_key(basis))


def _matched_number(match: re.Match[str], decimal: str) -> float | None:
    thousands = "." if (decimal_mark([match["digits"]]) or decimal) == "," else ","
    digits = re.sub(rf"[{thousands}' ]", "", match["digits"]).replace(",", ".")
    if digits.count(".") > 1:
        return None
    number = float(digits + (match["power"] or ""))
    is_negative = match["minus"] or match["sign"] not in (None, "+")
    return -number if is_negative else number


def _unit_and_basis(before: str, after: str, basis: str) -> tuple[str, str]:
    """Choose the unit from the words before and after a number."""
    if not before:
        return after, basis
    if is_money(after):  # "$5 CAD"
        return (before if unit_named(before) == unit_named(after) else after), basis
    return before.replace(" ", ""), after + basis


def _takes_multiplier(letter: str, unit: str) -> bool:
    """Return whether a letter multiplies, as in "3M views" but not "3 m cable" or a bare "3M"."""
    return bool(unit) and (letter != "m" or is_money(unit))


def _basis_key(basis: str) -> str:
    words = basis.casefold().replace("/", " ").split()
    return " ".join(word.rstrip("s.") for word in words if word not in ("per", "a"))


def _parse_score(text: str) -> Quantity | None:
    if not (match := _OUT_OF.fullmatch(text)):
        return None
    number = float(match[1].replace(",", "."))
    return Quantity(number, basis=f"/{match[2]}") if number <= int(match[2]) else None


def _parse_iso_duration(text: str) -> Quantity | None:
    if not (match := _ISO_DURATION.fullmatch(text)):
        return None
    days, hours, minutes, seconds = map(int, match.groups("0"))
    return Quantity(days * 1440 + hours * 60 + minutes + seconds / 60, "min")


def _parse_compound(text: str) -> Quantity | None:
    """Parse ever smaller units of one family: "2h 15m", "1 lb 4 oz". Times are given in minutes."""
    parts = _PART.findall(text)
    if len(parts) < 2 or _PART.sub("", text):
        return None
    units = [unit_named(spelling) for _, spelling in parts]
    last, spelling = units[-1], parts[-1][1]
    if any(unit.family == MINUTE.family for unit in units):
        units = [MINUTE if unit == unit_named("m") else unit for unit in units]
        if units[-1].size <= unit_named("hour").size:
            last, spelling = MINUTE, "min"
    sizes = [unit.size for unit in units]
    if {unit.family for unit in units} != {last.family} or sizes != sorted(set(sizes))[::-1]:
        return None
    total = sum(float(digits) * size for (digits, _), size in zip(parts, sizes, strict=True))
    return Quantity(round(total / last.size, 6), spelling)
