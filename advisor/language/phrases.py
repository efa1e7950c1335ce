"""Constraints, values and counts as English phrases."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache, partial

from advisor.catalog import Attribute, Catalog, Kind, Value
from advisor.catalog.amounts import spell_amount
from advisor.catalog.topics import topic_of
from advisor.moves import Constraint

_SMALL_NUMBERS = (
    "no",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
)
_CONTROLS = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_MOST_LISTED = 6


def printable(text: str) -> str:
    """The text without anything that a terminal would obey."""
    return text if text.isprintable() else _CONTROLS.sub(" ", text)


def listed(words: Sequence[str], joiner: str = "or") -> str:
    """
    >>> listed(["Thai", "Greek", "Korean"])
    'Thai, Greek or Korean'
    """
    return f"{', '.join(words[:-1])} {joiner} {words[-1]}" if len(words) > 1 else "".join(words)


def count_words(count: int) -> str:
    return _SMALL_NUMBERS[count] if count < len(_SMALL_NUMBERS) else f"{count:,}"


def plural(noun: str) -> str:
    if noun.endswith(("s", "sh", "ch", "x")):
        return f"{noun}es"
    return f"{noun[:-1]}ies" if noun[-1:] == "y" and noun[-2:-1] not in "aeou" else f"{noun}s"


def with_article(phrase: str) -> str:
    starts_with_vowel = phrase[:1].lower() in "aeiou" and not phrase.lower().startswith(
        ("eu", "uk", "uni")
    )
    return f"{'an' if starts_with_vowel else 'a'} {phrase}"


def value_words(value: Value, attribute: Attribute) -> str:
    if not isinstance(value, str):
        return spell_amount(value, attribute.unit)
    if attribute.kind is Kind.YES_NO:
        return "yes" if value == attribute.values[1] else "no"
    return value.replace("_", " ")


def range_words(constraint: Constraint, attribute: Attribute) -> str:
    """What a constraint asks for, without its exclusions: "up to $20", "Thai or Greek"."""
    low, high = (
        None if end is None else value_words(end, attribute)
        for end in (constraint.min, constraint.max)
    )
    bounds = (
        f"{low} to {high}"
        if low and high
        else f"at least {low}"
        if low
        else f"up to {high}"
        if high
        else ""
    )
    all_of = listed([value_words(value, attribute) for value in constraint.all_of], "and")
    return " and ".join(filter(None, [all_of, _alternatives(constraint.any_of, attribute), bounds]))


def _alternatives(values: Sequence[Value], attribute: Attribute) -> str:
    words = [value_words(value, attribute) for value in values]
    if attribute.kind is Kind.ORDERED and len(words) > 2:
        for end, run in (
            ("lower", attribute.values[: len(words)]),
            ("higher", attribute.values[-len(words) :]),
        ):
            if set(run) == set(values):
                return f"{run[-1 if end == 'lower' else 0]} or {end}"
    if len(words) > _MOST_LISTED:
        words[_MOST_LISTED - 1 :] = [f"{len(words) - _MOST_LISTED + 1} others"]
    return listed(words)


class Describer:
    """Says what is wanted: "cheap Chinese restaurants in Berkeley"."""

    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog
        self.noun = catalog.contents.schema.noun
        self.nouns = plural(self.noun)
        self._parts = lru_cache(maxsize=2048)(partial(_parts_of, catalog))

    def label(self, column: str) -> str:
        described = self.catalog.contents.schema.columns.get(column)
        return described.label if described else column

    def things(self, constraints: Iterable[Constraint], *, one: bool = False) -> str:
        parts = sorted(map(self._parts, constraints), key=lambda part: part[0])
        before = [adjective for _, adjective, _ in parts if adjective]
        after = [phrase for _, _, phrase in parts if phrase]
        for position in range(len(after) - 1, 0, -1):
            if after[position].startswith("with ") and after[position - 1].startswith("with "):
                after[position] = "and" + after[position][4:]
            elif after[position].startswith("with") and after[position - 1].startswith("with"):
                after[position] = "and " + after[position]
        return " ".join([*before, self.noun if one else self.nouns, *after])

    def wish(self, constraint: Constraint) -> str:
        """One constraint on its own: "Chinese", "always with parking"."""
        return " ".join(filter(None, ["always" * constraint.always, *self._parts(constraint)[1:]]))


def _parts_of(catalog: Catalog, constraint: Constraint) -> tuple[int, str, str]:
    """Where a constraint goes in the description, and its words before and after the noun."""
    attribute = catalog.columns[constraint.attribute].attribute
    topic, label = topic_of(attribute.label, attribute.kind), attribute.label
    if feature := _feature_words(constraint, attribute):
        return 8, "", feature
    if attribute.kind is Kind.ORDERED and constraint.is_exclusion:
        allowed = tuple(value for value in attribute.values if value not in constraint.none_of)
        constraint = Constraint(constraint.attribute, any_of=allowed) if allowed else constraint
    template = topic.phrase or _plain_template(attribute)
    wanted, refused = (
        range_words(constraint, attribute),
        _alternatives(constraint.none_of, attribute),
    )
    in_words = all(
        isinstance(value, str) and value[0].isalpha() and not any(map(str.isdigit, value))
        for value in constraint.wanted + constraint.none_of
    )
    is_adjective = topic.adjective and in_words and not constraint.is_bounded
    after = [] if is_adjective or not wanted else [template.format(wanted, label=label)]
    if refused:
        denial = (
            f"other than {refused}"
            if is_adjective
            else f"not {template.format(refused, label=label)}"
        )
        after.append(denial.replace("not with ", "without ", 1))
    place = (
        topic.adjective
        if is_adjective
        else 5
        if topic.name == "place"
        else 8
        if template.startswith("with ")
        else 6
    )
    return place, wanted if is_adjective else "", " ".join(after)


def _feature_words(constraint: Constraint, attribute: Attribute) -> str:
    """Says "with parking" or "without parking", if that is all that the constraint comes to."""
    values = attribute.values
    lacking = (
        set(values[:1])
        if attribute.kind is Kind.YES_NO
        else {v for v in values[:20] if v.lower() in ("no", "none")}
    )
    if constraint.all_of or not (lacking or "yes" in values[-20:]):
        return ""
    allowed = set(constraint.any_of or values) - set(constraint.none_of)
    if allowed == lacking:
        return f"without {attribute.label}"
    return f"with {attribute.label}" if allowed in (set(values) - lacking, {"yes"}) else ""


def _plain_template(attribute: Attribute) -> str:
    if attribute.kind is Kind.LIST:
        return "with {}"
    is_grade = attribute.kind is Kind.ORDERED and attribute.values[0][0].isalpha()
    return "with {} {label}" if is_grade else "with {label} {}"
