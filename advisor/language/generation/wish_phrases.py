"""One constraint as the words that it adds to a noun."""

import math
from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise

from advisor.catalog import Attribute, Column, Measure, NumberColumn, Value
from advisor.catalog.quantities.amounts import CURRENCY_SIGNS, read_band, spell_amount
from advisor.catalog.semantics.topics import topic_named
from advisor.language.generation.feature_phrases import feature_of, lacking_values
from advisor.language.generation.labels import is_plural, label_words, singular
from advisor.language.generation.noun_phrases import NounModifier
from advisor.language.generation.number_phrases import number_phrases
from advisor.language.generation.phrases import any_of_words, range_words
from advisor.moves import Constraint

_LONGEST_ADJECTIVE = 40  # characters
_SAMPLED_VALUES = 20
_PRICE_STEPS = (0, 0.01, 0.1, 1)  # "under €30" becomes a limit of €30, €29.99, €29.90 or €29
_SORTS = ("type", "kind", "style", "variety", "format", "breed", "species")


def modifier_of(wish: Constraint, column: Column) -> NounModifier:
    """Return the words that a constraint on a column's own values adds to a noun."""
    attribute = column.attribute
    if isinstance(column, NumberColumn):
        return NounModifier(after=_with_strict_price(wish, column))
    if feature := _as_feature(wish, attribute):
        return feature
    wish = _simplify(wish, column)
    wanted = _as_one_band(wish, column) or range_words(wish, attribute)
    refused = any_of_words(wish.none_of, attribute)
    position = topic_named(attribute.meaning.topic).adjective
    if position and _takes_topic_words(attribute) and _are_adjectives(wish, wanted):
        return NounModifier(wanted, (f"other than {refused}",) if refused else (), position)
    template, label = _template(column), label_words(attribute.label)
    parts = (template, wanted), (_negate_template(template), refused)
    phrases = (own.format(words, label=label, one=singular(label)) for own, words in parts if words)
    return NounModifier(after=tuple(phrases))


def _simplify(wish: Constraint, column: Column) -> Constraint:
    """Restate a constraint so that it reads better: places by region, a scale by what is left."""
    attribute = column.attribute
    if attribute.meaning.topic == "place":
        any_of, none_of = (_as_region(values, attribute) for values in (wish.any_of, wish.none_of))
        wish = replace(wish, any_of=any_of, none_of=none_of)
    if column.is_graded and wish.is_exclusion:
        return _allowed_levels(wish, attribute)
    return wish


def _as_region(values: tuple[Value, ...], attribute: Attribute) -> tuple[Value, ...]:
    """Replace all the values of one region, such as "Rome, Italy", with just "Italy"."""
    if len(values) < 2:
        return values
    shared = set.intersection(*(set(str(value).split(", ")) for value in values))
    for part in sorted(shared):
        if sum(part in value.split(", ") for value in attribute.values) == len(values):
            return (part,)
    return values


def _with_strict_price(wish: Constraint, column: NumberColumn) -> tuple[str, ...]:
    """Word a wish about a number. A price limit is "under €25", unless an item costs about that."""
    phrases = number_phrases(wish, column.attribute)
    if column.attribute.meaning.measure is not Measure.MONEY or wish.max is None:
        return phrases
    if any(round(wish.max + step, 2) in column.distinct for step in _PRICE_STEPS):
        return phrases
    return tuple(phrase.replace("priced up to ", "priced under ") for phrase in phrases)


def _as_feature(wish: Constraint, attribute: Attribute) -> NounModifier | None:
    """Word a wish as "with parking" or "without parking"; None if it is not about a feature."""
    lacking = lacking_values(attribute)
    if lacking is None:
        return None
    feature = feature_of(attribute)
    allowed = set(wish.wanted or attribute.values) - set(wish.none_of)
    if allowed == lacking:
        return feature.modifier(wanted=False)
    having = feature.modifier(wanted=True)
    says_yes = not allowed & lacking and "yes" in (str(value).lower() for value in allowed)
    if says_yes or allowed == set(attribute.values) - lacking:
        return having
    return None if allowed & lacking else _with_sort(having, wish, attribute)


def _with_sort(having: NounModifier, wish: Constraint, attribute: Attribute) -> NounModifier | None:
    """Add the wanted sort, as in "with parking (street)"; None if the topic has better words."""
    names_sorts = "yes" not in attribute.values and topic_named(attribute.meaning.topic).phrase
    if names_sorts or not wish.wanted:
        return None
    sort = f"({range_words(wish, attribute)})"
    if having.before:
        return having._replace(before=f"{having.before} {sort}")
    return NounModifier(after=(f"{having.after[0]} {sort}",))


def _allowed_levels(wish: Constraint, attribute: Attribute) -> Constraint:
    ranked = list(zip(attribute.values, attribute.ranks, strict=True))
    refused = {rank for value, rank in ranked if value in wish.none_of}
    allowed = tuple(value for value, rank in ranked if rank not in refused)
    return Constraint(wish.attribute, allowed) if allowed else wish


def _as_one_band(wish: Constraint, column: Column) -> str:
    """Merge neighbouring bands of money: "up to $30" for "below $15" and "$15-$30"."""
    if not column.is_graded or len(wish.any_of) < 2:
        return ""
    bands = sorted(band for value in wish.any_of if (band := read_band(str(value))))
    signs = set("".join(map(str, wish.any_of))) & set(CURRENCY_SIGNS)
    has_gap = any(end + 1 < start for (_, end), (start, _) in pairwise(bands))
    if len(bands) < len(wish.any_of) or len(signs) != 1 or has_gap:
        return ""
    sign, (low, _), (_, high) = signs.pop(), bands[0], bands[-1]
    if math.isinf(low):
        return "" if math.isinf(high) else f"up to {spell_amount(high, sign)}"
    upper = "or more" if math.isinf(high) else f"to {spell_amount(high, sign)}"
    return f"{spell_amount(low, sign)} {upper}"


def _takes_topic_words(attribute: Attribute) -> bool:
    """Return whether the topic's own words fit, as "rated" does not for the food or the decor."""
    meaning = attribute.meaning
    return meaning.measure is not Measure.RATING or "rating" in attribute.label


def _are_adjectives(wish: Constraint, wanted: str) -> bool:
    values = list(map(str, wish.wanted + wish.none_of))
    in_words = all(value[:1].isalpha() and not any(map(str.isdigit, value)) for value in values)
    return in_words and not any(map(is_plural, values)) and len(wanted) <= _LONGEST_ADJECTIVE


def _repeats_label(column: Column) -> bool:
    """Return whether the values name their own column, as "First Owner" and "Full-bodied" do."""
    stem = singular(column.attribute.label).rpartition(" ")[2].rstrip("y")
    values = column.attribute.values[:_SAMPLED_VALUES]
    return bool(stem) and 2 * sum(stem in value.lower() for value in values) > len(values)


# For a column whose topic has no phrase: the first template whose rule fits it.
_TEMPLATES: dict[str, Callable[[Column], bool]] = {
    "listed as {}": lambda c: not c.holds_several and _repeats_label(c),
    "whose {label} is {}": lambda c: " of " in c.attribute.label,
    "of the {one} {}": lambda c: (
        c.attribute.meaning.topic == "type" and any(s in c.attribute.label for s in _SORTS)
    ),
    "in the {one} {}": lambda c: c.attribute.meaning.topic in ("type", "size"),
    "with {}": lambda c: c.holds_several,
    "with {} {label}": lambda c: c.is_graded and c.attribute.values[0][:1].isalpha(),
    "whose {label} are {}": lambda c: is_plural(c.attribute.label),
}


def _template(column: Column) -> str:
    attribute = column.attribute
    if _takes_topic_words(attribute) and (phrase := topic_named(attribute.meaning.topic).phrase):
        return phrase
    return next((t for t, fits in _TEMPLATES.items() if fits(column)), "whose {label} is {}")


def _negate_template(template: str) -> str:
    if template.startswith("whose "):
        return template.replace("{}", "not {}")
    if template.startswith("with "):
        return template.replace("with", "without", 1)
    return f"not {template}"
