"""The phrases about a catalog's columns: from their labels, and from data/words/columns.

data/words/columns/general.toml explains the keys of a table of words.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import takewhile
from typing import Any

from advisor.catalog import Attribute, Catalog, Column, Kind, Measure, NumberColumn
from advisor.catalog.cells.features import FeatureValues, split_feature_values
from advisor.catalog.cells.scales import scale_key
from advisor.catalog.data_files import word_list
from advisor.catalog.quantities.units import is_money, unit_named
from advisor.catalog.semantics.headers import phrases_in
from advisor.catalog.semantics.topics import topic_named, topic_of
from advisor.language.understanding.lexicon.cues import Cue, cue_phrases
from advisor.language.understanding.lexicon.phrases import (
    Phrase,
    PhraseTable,
    expand,
    expand_phrases,
    stems_of,
    word_lists,
)
from advisor.language.understanding.lexicon.senses import (
    ColumnName,
    Degree,
    Direction,
    Grade,
    Hint,
    Level,
    ValueSet,
)
from advisor.language.understanding.tokens.word_classes import stem_class

ColumnSense = ColumnName | Level | Degree | ValueSet | Hint
WordTable = Mapping[str, Any]
_Entry = tuple[str, ColumnSense]  # a word list, and the sense of its phrases

_DEGREES: dict[str, tuple[Direction, bool]] = {  # the direction, and whether it is the extreme
    "more": ("more", False),
    "less": ("less", False),
    "most": ("more", True),
    "least": ("less", True),
}
_NEVER_NAMES = {Cue.NOT, Cue.IN, Cue.OR, Cue.AND}  # as in "non-vegetarian" and "in-state fee"
_REAL_ZEROS_FROM = 0.01  # of the items; fewer zeros stand for blanks
_MOST_FEATURES = 300  # values in a list, for each of which other words are looked up


@cache
def column_tables() -> dict[str, WordTable]:
    """Return every table of words in data/words/columns, by its name."""
    return {name: table for tables in word_lists("columns") for name, table in tables.items()}


@cache
def extreme_phrases() -> PhraseTable[Direction]:
    """Return all superlatives, with the direction in which each points."""
    table = PhraseTable[Direction]()
    for words in (word_list("cues")["cues"], *column_tables().values()):
        table.add(expand_phrases(words.get("most", "")), "more")
        table.add(expand_phrases(words.get("least", "")), "less")
    return table


def tables_for(label: str, topic: str) -> list[WordTable]:
    """Return the tables of words that apply to a column with this label and topic."""
    in_label = phrases_in(label)
    return [
        table
        for name, table in column_tables().items()
        if (name == topic or not in_label.isdisjoint(_texts(table.get("labels", ""))))
        and in_label.isdisjoint(_texts(table.get("unless", "")))
    ]


_texts = cache(expand)


def feature_values(column: Column) -> FeatureValues | None:
    """Split a column's values, if it is something that an item has or lacks, such as parking."""
    attribute = column.attribute
    if attribute.kind is Kind.YES_NO:
        return split_feature_values(attribute)
    has_names = attribute.meaning.topic in ("brand", "place", "cuisine", "genre")
    if has_names or (split := split_feature_values(attribute)) is None:
        return None
    partial = _partial_values(attribute)
    having = tuple(value for value in split.having if value not in partial)
    return FeatureValues(split.lacking, having or ("yes",))


def values_ruled_out(attribute: Attribute, stems: Sequence[str]) -> set[str]:
    """Return a feature's values that some words of the line rule out: "cats only", for "dog"."""
    said = {tuple(stems[at : at + length]) for at in range(len(stems)) for length in (1, 2)}
    listed = {
        key
        for table in tables_for(attribute.label, attribute.meaning.topic)
        for words, keys in table.get("rules_out", {}).items()
        if not said.isdisjoint(expand_phrases(words))
        for key in _texts(keys)
    }
    return {value for value in attribute.values if scale_key(value) in listed}


def _partial_values(attribute: Attribute) -> tuple[str, ...]:
    """Return the values that neither lack a feature nor meet a wish for it: "limited" access."""
    tables = tables_for(attribute.label, attribute.meaning.topic)
    listed = {text for table in tables for text in _texts(table.get("falls_short", ""))}
    return tuple(v for v in attribute.values if not listed.isdisjoint(scale_key(v).split()))


def column_phrases(
    catalog: Catalog, features: Mapping[str, FeatureValues]
) -> PhraseTable[ColumnSense]:
    """Return what each phrase can say about some column, with the likeliest sense first."""
    builder = _TableBuilder(catalog, features)
    for name, shown in catalog.contents.shown.items():
        builder.add_column(name, shown.attribute)
    builder.add_loose_names()
    for column in catalog.columns.values():
        builder.add_last_resorts(column)
    return builder.table


class _TableBuilder:
    """The steps of `column_phrases`. A sense that is added earlier is the likelier."""

    def __init__(self, catalog: Catalog, features: Mapping[str, FeatureValues]) -> None:
        self.table = PhraseTable[ColumnSense]()
        self._catalog, self._features = catalog, features
        self._schema = catalog.contents.schema
        self._loose_names: list[tuple[Phrase, str]] = []  # each with its column
        labels = (column.attribute.label for column in catalog.contents.columns.values())
        uses = Counter(stem for label in labels for stem in set(stems_of(label)))
        self._ambiguous = {stem for stem, count in uses.items() if count > 1}
        self._ambiguous.update(stems_of(self._schema.noun), stem_class("vague"))

    def add_column(self, name: str, attribute: Attribute) -> None:
        """Add a column's names and the phrases for its values. Its loose names are held back."""
        tables = tables_for(attribute.label, attribute.meaning.topic)
        self.table.add(map(stems_of, self._schema.columns[name].names), ColumnName(name))
        self._add_label(name, attribute, tables)
        for words in tables:
            self._add_listed_words(name, words)

    def _add_label(self, name: str, attribute: Attribute, tables: list[WordTable]) -> None:
        cues = cue_phrases()
        if name in self._features and (head := _head_word(attribute)) not in self._ambiguous:
            self.table.add([(head,)], ColumnName(name, loose=bool(cues[(head,)]), partial=True))
        loose = {phrase for words in tables for phrase in expand_phrases(words.get("loose", ""))}
        for phrase, is_fragment in _label_phrases(attribute):
            if not is_fragment:
                self.table.add(
                    [phrase], ColumnName(name, loose=phrase in loose or bool(cues[phrase]))
                )
            elif _NEVER_NAMES.isdisjoint(cues[phrase]):
                self._loose_names.append((phrase, name))

    def _add_listed_words(self, name: str, words: WordTable) -> None:
        column, feature = self._catalog.columns.get(name), self._features.get(name)
        if column and feature and column.code("free") is None:  # "free wifi" asks for wifi
            names = expand_phrases(words.get("names", ""))
            self.table.add((("free", *phrase) for phrase in names), ColumnName(name))
        for key in ("names", "asks", "any"):
            self.table.add(expand_phrases(words.get(key, "")), ColumnName(name))
        for key in ("units", "loose"):
            self._loose_names += [(phrase, name) for phrase in expand_phrases(words.get(key, ""))]
        if column and feature:
            self._add(_feature_entries(words, column, feature))
        elif column:
            self._add(_level_entries(words.get("levels", ()), column))
            self._add(_scale_entries(words, column))

    def add_loose_names(self) -> None:
        """Add the names held back, unless one is the full name of a column about something else.

        "Rating" is the rating before it is a word of "difficulty rating".
        """
        for phrase, name in self._loose_names:
            names = (sense for sense in self.table[phrase] if isinstance(sense, ColumnName))
            topics = {self._topic(s.attribute) for s in names if not (s.loose or s.partial)}
            if not topics or self._topic(name) in topics:
                self.table.add([phrase], ColumnName(name, loose=True))

    def add_last_resorts(self, column: Column) -> None:
        """Add the usual headers of a count of votes, and the words for the features in a list."""
        name = column.attribute.name
        if column.attribute.meaning.measure is Measure.VOTES:
            headers = topic_named(self._topic(name)).headers
            self.table.add(map(stems_of, headers), ColumnName(name, loose=True))
        self._add(_listed_feature_entries(column))

    def _add(self, entries: Iterable[_Entry]) -> None:
        for listed, sense in entries:
            self.table.add(expand_phrases(listed), sense)

    def _topic(self, name: str) -> str:
        return self._schema.columns[name].meaning.topic


def _content_stems(label: Iterable[str]) -> Phrase:
    stop_words = stem_class("fillers") | stem_class("generic")
    return tuple(stem for stem in label if stem not in stop_words)


def main_stems(label: str) -> list[str]:
    """Return the content words of a label, up to any "per" or "for"."""
    main = takewhile(lambda stem: stem not in ("per", "for"), stems_of(label))
    return list(filter(str.isalpha, _content_stems(main)))


def _head_word(attribute: Attribute) -> str:
    """Return the word that may stand for a whole label: the last of its main words, if any."""
    return "".join(main_stems(attribute.label)[-1:])


def _label_phrases(attribute: Attribute) -> Iterator[tuple[Phrase, bool]]:
    """Yield a label and its parts, each with whether it is too small a fragment to be a name."""
    label, measure, unit = stems_of(attribute.label), attribute.meaning.measure, attribute.unit
    content = _content_stems(label)
    yield label, False
    yield stems_of(attribute.name), False
    yield content, measure is Measure.VOTES  # "number of ratings" is no rating
    yield from (((stem,), True) for stem in main_stems(attribute.label))
    if len(content) > 2:  # "deer resistant" of "Traits Deer Resistant"
        yield content[-2:], False
    if unit.isalpha() and not unit_named(unit).is_physical and not is_money(unit):
        yield stems_of(unit), measure is not Measure.COUNT  # "seasons", "nights"


def _feature_entries(words: WordTable, column: Column, feature: FeatureValues) -> Iterator[_Entry]:
    name = column.attribute.name
    lacking, having = ValueSet(name, feature.lacking), ValueSet(name, feature.having)
    yield words.get("suggests_high", ""), Hint(having)
    yield (
        words.get("partly", ""),
        ValueSet(name, feature.having + _partial_values(column.attribute)),
    )
    if feature.lacking:
        yield words.get("absent", ""), lacking
        yield words.get("suggests_low", ""), Hint(lacking)


def _scale_entries(words: WordTable, column: Column) -> Iterator[_Entry]:
    if not column.is_graded:
        return
    name = column.attribute.name
    if isinstance(column, NumberColumn) and (column.numbers == 0).mean() >= _REAL_ZEROS_FROM:
        yield words.get("absent", ""), ValueSet(name, (0,))
    elif column.attribute.meaning.measure is not Measure.MONEY:
        yield words.get("absent", ""), Level(name, Grade.LOW)
    yield words.get("suggests_low", ""), Hint(Level(name, Grade.LOW))
    yield words.get("suggests_high", ""), Hint(Level(name, Grade.HIGH))
    yield from ((words.get(key, ""), Degree(name, *degree)) for key, degree in _DEGREES.items())


def _level_entries(levels: list[str], column: Column) -> Iterator[_Entry]:
    """Read each level as the values that are words for it, or else as its part of the scale."""
    name, values = column.attribute.name, column.attribute.values if levels else ()
    by_grade = [
        tuple(v for v in values if stems_of(v) in expand_phrases(level)) for level in levels
    ]
    is_in_words = sum(map(bool, by_grade)) > 1 or not column.is_graded
    for grade, listed in zip(Grade, levels, strict=False):
        spelled = by_grade[grade] or (by_grade[Grade.HIGH] if grade is Grade.TOP else ())
        if is_in_words and spelled:
            yield listed, ValueSet(name, spelled)
        elif column.is_graded:
            yield listed, Level(name, grade)


def _listed_feature_entries(column: Column) -> Iterator[_Entry]:
    """Give a list's value, such as "Dining Outdoors", the words of a column of that name."""
    attribute = column.attribute
    lists_features = column.holds_several and attribute.meaning.topic not in ("cuisine", "place")
    if not lists_features or column.size > _MOST_FEATURES:
        return
    by_topic: dict[str, list[str]] = {}
    for value in attribute.values:
        label = scale_key(value)
        topic = topic_of(label, Kind.YES_NO)
        is_negated = not {"no", "not", "non"}.isdisjoint(label.split())
        if not (topic.kinds or topic.only_shown or is_negated):
            by_topic.setdefault(topic.name, []).append(value)
    for name in by_topic.keys() & column_tables().keys():
        values = ValueSet(attribute.name, tuple(by_topic[name]))
        yield column_tables()[name].get("names", ""), values
        yield column_tables()[name].get("suggests_high", ""), Hint(values)
