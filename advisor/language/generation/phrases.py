"""Values, ranges, counts and lists as English phrases."""

import re
from collections.abc import Iterable, Sequence

from advisor.catalog import Attribute, Kind, Value
from advisor.catalog.quantities.amounts import spell_amount
from advisor.characters import without_direction_marks
from advisor.moves import Constraint, Describe

_SMALL_NUMBERS = "no one two three four five six seven eight nine ten"
_CONTROLS = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
_MOST_LISTED = 6
_MOST_LEVELS = 3
_LONGEST_QUOTE = 80


def printable(text: str) -> str:
    """Remove from a text the control characters and direction marks that a terminal would obey."""
    return text if text.isprintable() else _CONTROLS.sub(" ", without_direction_marks(text))


def join_words(words: Sequence[str], joiner: str = "or") -> str:
    """Join words into an English list.

    >>> join_words(["Thai", "Greek", "Korean"])
    'Thai, Greek or Korean'
    """
    return f"{', '.join(words[:-1])} {joiner} {words[-1]}" if len(words) > 1 else "".join(words)


def abridge(words: Sequence[str], most: int = _MOST_LISTED) -> list[str]:
    """Cut a list to `most` entries, the last of which counts those left out.

    >>> abridge(["a", "b", "c", "d"], 3)
    ['a', 'b', 'two others']
    """
    if len(words) <= most:
        return list(words)
    return [*words[: most - 1], f"{count_words(len(words) - most + 1)} others"]


def shorten(text: str, longest: int) -> str:
    """Put a text on one line, and cut it between words if it is longer than `longest`."""
    text = " ".join(text.split())
    if len(text) <= longest:
        return text
    return f"{text[:longest].rpartition(' ')[0] or text[:longest]}…"


def quote_phrases(phrases: Iterable[str], joiner: str = "or") -> str:
    """Join phrases into an English list, each of them once and in quotation marks."""
    marked = [f'"{shorten(phrase, _LONGEST_QUOTE)}"' for phrase in dict.fromkeys(phrases)]
    return join_words(abridge(marked), joiner)


def with_adverbs(words: str, wish: Constraint | Describe) -> str:
    """Put "always" before the words of a standing rule, and "ideally" before a soft wish's."""
    adverbs = ["always" if wish.always else "", "ideally" if wish.soft else ""]
    return " ".join(filter(None, [*adverbs, words]))


def count_words(count: int) -> str:
    """Return a count in words up to ten, and in digits above that."""
    words = _SMALL_NUMBERS.split()
    return words[count] if count < len(words) else f"{count:,}"


def value_words(value: Value, attribute: Attribute) -> str:
    """Return one of an attribute's values in words, with its unit."""
    if not isinstance(value, str):
        return spell_amount(value, attribute.unit)
    if attribute.kind is Kind.YES_NO:
        return "yes" if value == attribute.values[1] else "no"
    return value.replace("_", " ")


def range_words(constraint: Constraint, attribute: Attribute) -> str:
    """Return what a constraint asks for, without its exclusions: "up to $20", "Thai or Greek"."""
    all_of = join_words([value_words(value, attribute) for value in constraint.all_of], "and")
    parts = all_of, any_of_words(constraint.any_of, attribute), _bounds(constraint, attribute)
    return " and ".join(filter(None, parts))


def _bounds(constraint: Constraint, attribute: Attribute) -> str:
    low, high = (
        None if end is None else value_words(end, attribute)
        for end in (constraint.min, constraint.max)
    )
    if low and high:
        number, _, unit = low.partition(" ")
        start = number if unit and unit in high else low
        return low if low == high else f"{start} to {high}"
    if low:
        return f"at least {low}"
    return f"up to {high}" if high else ""


def any_of_words(values: Sequence[Value], attribute: Attribute) -> str:
    """Join values with "or". "$$" and "€€" are said once, and a long run of levels by its ends."""
    rank_of: dict[Value, int] = dict(zip(attribute.values, attribute.ranks, strict=False))
    if len(values) < 2 or not all(value in rank_of for value in values):
        return join_words(abridge([value_words(value, attribute) for value in values]))
    firsts = {rank_of[value]: value for value in reversed(values)}
    levels = {rank: value_words(value, attribute) for rank, value in firsts.items()}
    low, high = min(levels), max(levels)
    if len(levels) <= _MOST_LEVELS or len(levels) <= high - low:
        said = {*firsts.values(), *(value for value in values if str(value)[:1].isalpha())}
        in_order = sorted(said, key=lambda value: (rank_of[value], values.index(value)))
        return join_words(abridge([value_words(value, attribute) for value in in_order]))
    if low and high == attribute.ranks[-1]:
        return f"at least {levels[low]}"
    return f"{levels[low]} to {levels[high]}"
