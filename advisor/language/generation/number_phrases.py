"""Wording for wishes about numbers, from what their column means."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace

from advisor.catalog import Attribute, Measure
from advisor.catalog.data_files import word_list
from advisor.language.generation.labels import (
    WORDING,
    is_plural,
    label_words,
    plural,
    range_label,
    singular,
    with_article,
)
from advisor.language.generation.phrases import any_of_words, range_words, value_words
from advisor.moves import Constraint

_COUNTING = re.compile(r"^(total )?(number|num|no|count)\b( of\b)?|\b(count|number)$")
_SUBSTANCES = ("memory", "storage", "nutrient")
_NEVER_COUNTED = (Measure.MONEY, Measure.RATING, Measure.RANK, Measure.YEAR)
_ENDS_IN_ONE = re.compile(r"(^| )1$")


def _is_party(attribute: Attribute) -> bool:
    is_people = attribute.meaning.measure is Measure.PEOPLE
    return is_people and _counted_noun(attribute) not in WORDING["places"]


def _is_counted(attribute: Attribute) -> bool:
    """Return whether the unit, or failing that the label, names things that the number counts."""
    measure, unit, words = attribute.meaning.measure, attribute.unit, attribute.label.split()
    if measure in (Measure.COUNT, Measure.PEOPLE):
        return True
    if unit:
        return is_plural(unit) and (measure is Measure.RATING or unit.lower() in words)
    return measure not in _NEVER_COUNTED and any(map(is_plural, words))


# The first rule that fits a column names its table in data/words/wording.toml.
_STYLES: dict[str, Callable[[Attribute], bool]] = {
    "smallest_party": lambda a: _is_party(a) and a.meaning.limit == "min",
    "largest_party": lambda a: _is_party(a) and bool(a.meaning.pair),
    "party": _is_party,
    "minimum_age": lambda a: a.meaning.measure is Measure.AGE and a.meaning.limit == "min",
    "minimum_stay": lambda a: a.meaning.topic == "stay" and a.meaning.limit == "min",
    "floor": lambda a: a.label in word_list("figures")["floors"]["labels"],
    "counted": _is_counted,
    "price": lambda a: a.meaning.topic == "price" and a.meaning.main and "range" not in a.label,
    "rating": lambda a: a.meaning.measure is Measure.RATING and a.meaning.main,
    "rank": lambda a: a.meaning.measure is Measure.RANK and a.meaning.main,
    "year": lambda a: a.meaning.measure is Measure.YEAR and a.meaning.main,
    "odometer": lambda a: a.meaning.topic == "odometer" and bool(a.unit),
    "distance": lambda a: a.label == "distance" and a.meaning.better == "less",
    "substance": lambda a: a.unit not in ("", "%") and a.meaning.topic in _SUBSTANCES,
    "content": lambda a: not a.unit and a.meaning.topic == "nutrient",
}


def _templates(attribute: Attribute) -> Mapping[str, str]:
    style = next((name for name, fits in _STYLES.items() if fits(attribute)), "plain")
    return {**WORDING["numbers"]["plain"], **WORDING["numbers"][style]}


def _counted_noun(attribute: Attribute) -> str:
    """Return what a column counts, in the plural."""
    things = _COUNTING.sub("", attribute.label).strip()
    if attribute.meaning.measure is Measure.PEOPLE:
        known = (*WORDING["people"], *WORDING["places"])
        return next((word for word in things.split() if word in known), "people")
    things = attribute.unit.lower() or things or attribute.label
    is_ready = things.lower() in WORDING["acronyms"] or any(map(is_plural, things.split()))
    return label_words(things if is_ready else plural(things))


def _fill_template(template: str, amount: str, attribute: Attribute) -> str:
    label, things = label_words(attribute.label), _counted_noun(attribute)
    return template.format(
        amount,
        label=label,
        a_label=label if is_plural(label) else with_article(label),
        things=singular(things) if _ENDS_IN_ONE.search(amount) else things,
        examples="{examples}",
    )


def number_phrases(wish: Constraint, attribute: Attribute) -> tuple[str, ...]:
    """Return a wish about a number as phrases for after the noun: "with at least 7 seats"."""
    templates, phrases = _templates(attribute), []
    if "{things}" in templates["any"]:
        attribute = replace(attribute, label=_counted_noun(attribute), unit="")
    if not wish.is_exclusion:
        shape, bare = _shape(wish, attribute)
        amount = bare if shape in templates else range_words(wish, attribute)
        phrases.append(_fill_template(templates.get(shape, templates["any"]), amount, attribute))
    if wish.none_of:
        template = templates.get("exact", templates["any"])
        refused = _fill_template(template, any_of_words(wish.none_of, attribute), attribute)
        phrases.append(f"not {refused}")
    return tuple(phrases)


def _shape(wish: Constraint, attribute: Attribute) -> tuple[str, str]:
    """Return which ends a wish has ("exact", "min", "max" or "between"), and its numbers."""
    if wish.wanted or wish.min == wish.max:
        return "exact", range_words(wish, attribute)
    if wish.min is None and wish.max is not None:
        return "max", value_words(wish.max, attribute)
    if wish.max is None and wish.min is not None:
        return "min", value_words(wish.min, attribute)
    return "between", range_words(wish, attribute)


def span_phrase(low: float, high: float, attribute: Attribute) -> str:
    """Return a wish about both columns of a range as one phrase: "for 2 players"."""
    whole = _whole_range(attribute)
    amount = range_words(Constraint(whole.name, min=low, max=high), whole)
    return _fill_template(_templates(whole)["any"], amount, whole)


def _whole_range(attribute: Attribute) -> Attribute:
    meaning = replace(attribute.meaning, pair="", limit="")
    return replace(attribute, label=range_label(attribute.label), meaning=meaning)


def number_question(attribute: Attribute) -> str:
    """Return the question that asks for a number, with {examples} for the likely answers."""
    return _fill_template(_templates(attribute)["question"], "", attribute)


def number_subject(attribute: Attribute) -> str:
    """Return what a question about a number column is about: "number of players", "price"."""
    templates = _templates(attribute)
    if "{things}" in templates["question"]:
        return f"number of {_counted_noun(attribute)}"
    names = {"odometer": "mileage", "year": "year", "age": "age", "stay": "stay"}
    if "price" in attribute.label:
        names["price"] = "price"
    is_usual = templates["any"] != WORDING["numbers"]["plain"]["any"]
    label = label_words(range_label(attribute.label) if attribute.meaning.pair else attribute.label)
    return names.get(attribute.meaning.topic, label) if is_usual else label
