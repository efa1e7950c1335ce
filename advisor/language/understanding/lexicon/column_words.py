"""The phrases that speak of a catalog's columns: from their labels, and data/words/columns."""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cache
from itertools import takewhile
from typing import Any

from advisor.catalog import Attribute, Catalog, Column, Kind, Measure, NumberColumn
from advisor.catalog.figures.units import is_money, unit_named
from advisor.catalog.headers import phrases_in
from advisor.catalog.scales import scale_key
from advisor.catalog.shipped import word_list
from advisor.catalog.topics import topic_named, topic_of
from advisor.language.understanding.lexicon.cues import Cue, cue_phrases
from advisor.language.understanding.lexicon.phrases import (
    Phrase,
    PhraseTable,
    phrases,
    stems_of,
    word_lists,
    wordings,
)
from advisor.language.understanding.lexicon.senses import (
    Degree,
    Direction,
    Grade,
    Hint,
    Level,
    Name,
    Values,
)
from advisor.language.understanding.tokens.word_classes import stem_class

ColumnSense = Name | Level | Degree | Values | Hint
Sides = tuple[tuple[str, ...], tuple[str, ...]]  # the values for lacking a feature, and having it
_DEGREES: dict[str, tuple[Direction, bool]] = {
    "more": ("more", False),
    "less": ("less", False),
    "most": ("more", True),
    "least": ("less", True),
}
_SOME_ZEROS = 0.01  # of the items; fewer are stand-ins for a blank
_MOST_FEATURES = 300  # values in a list, for each of which other words are looked up


@cache
def column_tables() -> dict[str, Mapping[str, Any]]:
    """Every table of words, by its name."""
    return {name: table for tables in word_lists("columns") for name, table in tables.items()}


@cache
def extreme_phrases() -> PhraseTable[Direction]:
    """The superlatives of every table and of no column in particular, with the way each points."""
    table = PhraseTable[Direction]()
    for words in (word_list("cues")["cues"], *column_tables().values()):
        table.add(phrases(words.get("most", "")), "more")
        table.add(phrases(words.get("least", "")), "less")
    return table


def tables_for(label: str, topic: str) -> list[Mapping[str, Any]]:
    """The tables that speak of a column with this label and topic."""
    own = phrases_in(label)
    return [
        table
        for name, table in column_tables().items()
        if (not own.isdisjoint(_texts(table.get("labels", ""))) or name == topic)
        and own.isdisjoint(_texts(table.get("unless", "")))
    ]


@cache
def _texts(listed: str) -> list[str]:
    return wordings(listed)


def sides_of(column: Column) -> Sides | None:
    """None unless the column is something that an item simply has or lacks, such as parking."""
    values = column.attribute.values
    if column.attribute.kind is Kind.YES_NO:
        return values[:1], values[1:]
    if column.attribute.meaning.topic in ("brand", "place", "cuisine", "genre"):
        return None
    keys = dict(zip(values, map(scale_key, values), strict=True))
    lacking = tuple(value for value in values if keys[value] in ("no", "none"))
    if lacking or "yes" in keys.values():
        others = {*lacking, *_falling_short(column.attribute)}
        return lacking, tuple(value for value in values if value not in others) or ("yes",)
    return None


def _falling_short(attribute: Attribute) -> tuple[str, ...]:
    """The values that neither lack a feature nor meet a wish for it, as limited access does."""
    tables = tables_for(attribute.label, attribute.meaning.topic)
    listed = {text for table in tables for text in _texts(table.get("falls_short", ""))}
    return tuple(v for v in attribute.values if not listed.isdisjoint(scale_key(v).split()))


def column_phrases(catalog: Catalog, features: Mapping[str, Sides]) -> PhraseTable[ColumnSense]:
    """What each phrase can say about some column. Of several senses, the likeliest is first."""
    table, parts = PhraseTable[ColumnSense](), []
    labels = (column.attribute.label for column in catalog.contents.columns.values())
    uses = Counter(s for label in labels for s in set(stems_of(label)))
    shared = {stem for stem, count in uses.items() if count > 1}
    shared.update(stems_of(catalog.contents.schema.noun), stem_class("vague"))
    for name, shown in catalog.contents.shown.items():
        attribute = shown.attribute
        words = tables_for(attribute.label, attribute.meaning.topic)
        loose = {phrase for own in words for phrase in phrases(own.get("loose", ""))}
        table.add(map(stems_of, catalog.contents.schema.columns[name].names), Name(name))
        if name in features and (head := _head(attribute)) not in shared:
            table.add([(head,)], Name(name, loose=bool(cue_phrases()[(head,)]), partial=True))
        for phrase, is_part in _label_phrases(attribute):
            if not is_part:
                table.add([phrase], Name(name, phrase in loose or bool(cue_phrases()[phrase])))
            elif Cue.NOT not in cue_phrases()[phrase]:  # "no" never names "non-vegetarian"
                parts.append((phrase, name))
        for own in words:
            if (
                name in features and catalog.columns[name].code("free") is None
            ):  # "free wifi" asks for wifi
                table.add(
                    (("free", *phrase) for phrase in phrases(own.get("names", ""))), Name(name)
                )
            for key in ("names", "asks", "any"):
                table.add(phrases(own.get(key, "")), Name(name))
            parts += [(p, name) for key in ("units", "loose") for p in phrases(own.get(key, ""))]
            if name in catalog.columns:
                for listed, sense in _wishes(own, catalog.columns[name], features.get(name)):
                    table.add(phrases(listed), sense)
    # "Rating" is the rating before it is a word of "difficulty rating".
    for phrase, name in parts:
        rivals = [s for s in table[phrase] if isinstance(s, Name) and not (s.loose or s.partial)]
        is_alike = any(
            _topic(catalog, rival.attribute) == _topic(catalog, name) for rival in rivals
        )
        if not rivals or is_alike:
            table.add([phrase], Name(name, loose=True))
    for name, column in catalog.columns.items():
        headers = (
            topic_named(_topic(catalog, name)).headers
            if column.attribute.meaning.measure is Measure.VOTES
            else ()
        )
        table.add(
            map(stems_of, headers),
            Name(name, loose=True),
        )
        for listed, sense in _listed_features(column):
            table.add(phrases(listed), sense)
    return table


def _head(attribute: Attribute) -> str:
    """The last telling word of a label, which may stand for a feature if no other label has it."""
    label = takewhile(lambda stem: stem not in ("per", "for"), stems_of(attribute.label))
    idle = stem_class("fillers") | stem_class("generic")
    return "".join([stem for stem in label if stem.isalpha() and stem not in idle][-1:])


def _topic(catalog: Catalog, name: str) -> str:
    return catalog.contents.schema.columns[name].meaning.topic


def _label_phrases(attribute: Attribute) -> Iterator[tuple[Phrase, bool]]:
    """The label, and its telling words; each with whether it is too small a part to be a name."""
    label = stems_of(attribute.label)
    telling = tuple(s for s in label if s not in stem_class("fillers") | stem_class("generic"))
    yield from ((phrase, False) for phrase in (label, stems_of(attribute.name)))
    yield telling, attribute.meaning.measure is Measure.VOTES  # "number of ratings" is no rating
    head = list(takewhile(lambda stem: stem not in ("per", "for"), label))
    yield from (((stem,), True) for stem in head if stem in telling and stem.isalpha())
    if len(telling) > 2:  # "deer resistant" of "Traits Deer Resistant"
        yield telling[-2:], False
    if (
        attribute.unit.isalpha()
        and not unit_named(attribute.unit).is_physical
        and not is_money(attribute.unit)
    ):
        yield (
            stems_of(attribute.unit),
            attribute.meaning.measure is not Measure.COUNT,
        )  # "seasons", "nights"


def _wishes(
    words: Mapping[str, Any], column: Column, sides: Sides | None
) -> Iterator[tuple[str, ColumnSense]]:
    name = column.attribute.name
    if sides:
        lacking, having = (Values(name, side) for side in sides)
        yield from [(words.get("suggests_high", ""), Hint(having))]
        yield words.get("partly", ""), Values(name, (*sides[1], *_falling_short(column.attribute)))
        if lacking.values:
            yield words.get("absent", ""), lacking
            yield words.get("suggests_low", ""), Hint(lacking)
        return
    yield from _own_levels(words.get("levels", ()), column)
    if column.is_graded:
        if isinstance(column, NumberColumn) and (column.numbers == 0).mean() >= _SOME_ZEROS:
            yield words.get("absent", ""), Values(name, (0,))
        elif column.attribute.meaning.measure is not Measure.MONEY:
            yield words.get("absent", ""), Level(name, Grade.LOW)
        yield words.get("suggests_low", ""), Hint(Level(name, Grade.LOW))
        yield words.get("suggests_high", ""), Hint(Level(name, Grade.HIGH))
        yield from ((words.get(key, ""), Degree(name, *way)) for key, way in _DEGREES.items())


def _own_levels(levels: list[str], column: Column) -> Iterator[tuple[str, ColumnSense]]:
    """A level means the values that are words for it; if none are, its part of the scale."""
    name, values = column.attribute.name, column.attribute.values if levels else ()
    own = [tuple(v for v in values if stems_of(v) in phrases(level)) for level in levels]
    is_in_words = sum(map(bool, own)) > 1 or not column.is_graded
    for grade, listed in zip(Grade, levels, strict=False):
        spelled = own[grade] or (own[Grade.HIGH] if grade is Grade.TOP else ())
        if is_in_words and spelled:
            yield listed, Values(name, spelled)
        elif column.is_graded:
            yield listed, Level(name, grade)


def _listed_features(column: Column) -> Iterator[tuple[str, ColumnSense]]:
    """A list's value "Dining Outdoors" is asked for as a column of that name would be."""
    attribute = column.attribute
    is_features = column.holds_several and attribute.meaning.topic not in ("cuisine", "place")
    if not is_features or column.size > _MOST_FEATURES:
        return
    by_topic: dict[str, list[str]] = {}
    for value in attribute.values:
        label, topic = scale_key(value), topic_of(scale_key(value), Kind.YES_NO)
        if not (topic.kinds or topic.only_shown or {"no", "not", "non"} & set(label.split())):
            by_topic.setdefault(topic.name, []).append(value)
    for name in by_topic.keys() & column_tables().keys():
        values = Values(attribute.name, tuple(by_topic[name]))
        yield column_tables()[name].get("names", ""), values
        yield column_tables()[name].get("suggests_high", ""), Hint(values)
