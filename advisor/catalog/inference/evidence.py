"""What a column's cells look like: the tests that topics.toml names under `cells`."""

import re
from collections.abc import Callable, Container
from functools import cache

from advisor.catalog.attribute import Kind
from advisor.catalog.data_files import word_list
from advisor.catalog.inference.sampling import ColumnSample
from advisor.catalog.quantities.amounts import CURRENCY_SIGNS
from advisor.catalog.schema import ColumnSchema
from advisor.catalog.semantics.headers import measure_of
from advisor.catalog.semantics.meaning import Measure
from advisor.catalog.semantics.topics import Topic, possible_topics, topic_of

MOST = 0.7  # of the values
PROSE_LENGTH = 100  # characters on average; longer ones are prose
_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DATE = (
    r"(\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.](\d\d|\d{4}))([t ].*)?$"
    rf"|(\d\d?[ -]{_MONTH}(,?[ -]\d{{2,4}})?|{_MONTH}[ -](\d\d?,? )?\d{{2,4}})$"
)
_LETTERS = re.compile(r".*?[^\W\d_]{2}|[^\W\d_]+$")
_LINK = r"[\['\" ]*(https?://|www\.|//\w)"
_IMAGE = r"\S+\.(jpe?g|png|gif|webp|avif|svg)\b"
_HASH = r"(?=.*\d)(?=.*[a-z])([0-9a-f-]{16,}|(?=(.*?\d[a-z]){2})\w{10,})$"

CellTest = Callable[[ColumnSample, ColumnSchema], bool]


def infer_topic(column: ColumnSchema, sample: ColumnSample) -> Topic:
    """Return the first topic that the column's label, kind and cells all allow."""
    topics = possible_topics(column.label, column.kind or Kind.TEXT)
    return next((t for t in topics if not t.cells or TESTS[t.cells](sample, column)), Topic())


def has_words(sample: ColumnSample) -> bool:
    """Return whether the values are words, and not numbers, codes, dates or links."""
    if not _mostly(sample, _LETTERS.match, 0.5):
        return False
    return not any(_PATTERNS[name](sample, None) for name in ("links", "images", "dates", "hashes"))


def _mostly(sample: ColumnSample, passes: Callable[[str], object], share: float) -> bool:
    allowed = (1 - share) * len(sample.values)
    for value, count in sample.counts.items():
        allowed -= 0 if passes(value) else count
        if allowed < 0:
            return False
    return bool(sample.values)


def _pattern_test(pattern: str, share: float = MOST) -> Callable[[ColumnSample, object], bool]:
    return lambda sample, _: _mostly(sample, re.compile(pattern).match, share)


def _vocabulary_test(known: Callable[[], Container[str]], share: float) -> CellTest:
    """Make a test for values that are known, or have a known part: "Lyon, France", "TV Dramas"."""

    def is_known(value: str) -> bool:
        parts = [value, *value.split(", "), *value.split()]
        return any(part in known() or part.removesuffix("s") in known() for part in parts)

    return lambda sample, _: len(sample.counts) > 2 and _mostly(sample, is_known, share)


@cache
def _vocabulary(name: str) -> frozenset[str]:
    return frozenset(word_list(f"values/{name}")["same"])


@cache
def _places() -> frozenset[str]:
    """Return the places with a name, which leaves out the quarters of a town: "north", "centre"."""
    names = list(word_list("values/places")["same"])
    return frozenset(names[names.index("new york") :])


def _maximum_test(low: float, high: float) -> CellTest:
    return lambda sample, _: bool(sample.numbers) and low <= max(sample.numbers) <= high


def _are_years(sample: ColumnSample, column: ColumnSchema) -> bool:
    years = [n for n in sample.numbers if n.is_integer() and 1850 <= n <= 2050]
    return not column.unit and len(years) > 0.95 * len(sample.numbers)


def _are_marks(sample: ColumnSample, _: ColumnSchema) -> bool:
    return max(sample.numbers, default=0) <= 10 and not all(map(float.is_integer, sample.numbers))


def _are_ranks(sample: ColumnSample, _: ColumnSchema) -> bool:
    numbers = sample.numbers
    is_each_once = len(set(numbers)) > max(10, 0.9 * len(numbers))
    return is_each_once and all(n.is_integer() and 0 <= n < 1.2 * sample.rows for n in numbers)


def _is_money(sample: ColumnSample, column: ColumnSchema) -> bool:
    has_signs = _pattern_test(f".*[{CURRENCY_SIGNS}]")
    return measure_of(column.unit) is Measure.MONEY or has_signs(sample, column)


def _is_praise(sample: ColumnSample, column: ColumnSchema) -> bool:
    words = {word for rung in word_list("scales")["ordered"]["quality"] for word in rung}
    has_stars = _pattern_test(r"[★⭐*]|[\d.]+ stars?$")
    return has_stars(sample, column) or _mostly(sample, words.__contains__, 0.9)


def _has_links(sample: ColumnSample, column: object) -> bool:
    """Return whether most values are links, or most distinct ones, as a placeholder may abound."""
    links = sum(re.match(_LINK, value) is not None for value in sample.counts)
    return links > MOST * len(sample.counts) or _pattern_test(_LINK)(sample, column)


_PATTERNS = {
    "links": _has_links,
    "images": _pattern_test(_IMAGE),
    "dates": _pattern_test(_DATE),
    "hashes": _pattern_test(_HASH),
    "phones": _pattern_test(r"[+(]?\d[\d ()./-]{6,}"),
}
TESTS: dict[str, CellTest] = {
    **_PATTERNS,
    "prose": lambda sample, _: sample.mean_length > PROSE_LENGTH,
    "certificates": lambda sample, _: (
        len(sample.counts) > 2
        and _mostly(sample, word_list("headers")["certificates"].__contains__, 0.15)
    ),
    "genres": _vocabulary_test(lambda: _vocabulary("genres"), 0.35),
    "cuisines": _vocabulary_test(lambda: _vocabulary("cuisines"), 0.5),
    "places": _vocabulary_test(_places, 0.5),
    "small": _maximum_test(0, 200),
    "thousands": _maximum_test(1000, float("inf")),
    "millions": _maximum_test(1e7, float("inf")),
    "rates": lambda _, column: "/" in column.unit,
    "years": _are_years,
    "marks": _are_marks,
    "ranks": _are_ranks,
    "serials": lambda sample, column: sample.rows > 100 and _are_ranks(sample, column),
    "money": _is_money,
    "votes": lambda _, column: (
        topic_of(column.unit.lower().removesuffix("s") + "s", Kind.NUMBER).name == "popularity"
    ),
    "praise": _is_praise,
}
