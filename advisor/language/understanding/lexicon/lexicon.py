"""The tables of words for one catalog, in one object."""

from functools import cached_property

from advisor.catalog import Catalog, Column, Meaning, Measure
from advisor.catalog.data_files import word_list
from advisor.language.understanding.lexicon.column_words import (
    column_phrases,
    column_tables,
    feature_values,
    tables_for,
)
from advisor.language.understanding.lexicon.cues import Cue
from advisor.language.understanding.lexicon.item_names import ItemNames
from advisor.language.understanding.lexicon.phrases import PhraseTable, expand_phrases, stems_of
from advisor.language.understanding.lexicon.senses import Direction, ValueSet, opposite_direction
from advisor.language.understanding.lexicon.thesaurus import concept_phrases
from advisor.language.understanding.lexicon.units import amounts_in, unit_phrases
from advisor.language.understanding.lexicon.value_finder import ValueFinder

ALWAYS_SEARCHED_UP_TO = 50_000  # items
_IDENTITY_TOPICS = ("cuisine", "genre", "place", "brand", "colour", "size")


class Lexicon:
    """What words can mean in one catalog.

    Attributes:
        items: Finds items by name.
        values: Finds the values of columns by their words.
        features: For each column that an item simply has or lacks, the values on either side.
        amounts: For each column whose values have numbers inside, those amounts.
        columns: The phrases that name a column, or that mean a level of it.
        synonyms: The schema's own words for values.
        noun: What the catalog calls an item.
        cues: The cues that depend on the catalog.
    """

    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog
        self.items = ItemNames(catalog)
        self.values = ValueFinder(catalog)
        columns = catalog.columns.items()
        self.features = {
            name: split for name, column in columns if (split := feature_values(column))
        }
        self.amounts = {name: found for name, column in columns if (found := amounts_in(column))}
        self.columns = column_phrases(catalog, self.features)
        self.synonyms = _synonyms(catalog)
        self.noun = stems_of(catalog.contents.schema.noun)
        self.cues = self._own_cues()
        self._shown = {**catalog.contents.shown, **catalog.columns}

    def meaning(self, attribute: str) -> Meaning:
        """Return what a column means."""
        return self._shown[attribute].attribute.meaning

    def label(self, attribute: str) -> str:
        """Return a column's name as it is written in a sentence."""
        return self._shown[attribute].attribute.label

    def scale(self, attribute: str) -> Column | None:
        """Return the column if it has more and less of something, and not just a yes and a no."""
        column = self.catalog.columns.get(attribute)
        return column if column and column.is_graded and attribute not in self.features else None

    def direction_in(self, attribute: str, said: Direction) -> Direction:
        """Return which way a column's numbers go for "more" or "less": the highest rank is 1."""
        is_rank = self.meaning(attribute).measure is Measure.RANK
        return opposite_direction(said) if is_rank else said

    def is_about_features(self, attribute: str | None) -> bool:
        """Return whether a column says what an item has, like parking, and not what it is."""
        if attribute is None or attribute not in self.catalog.columns:
            return False
        if attribute in self.features:
            return True
        is_list = self.catalog.columns[attribute].holds_several
        return is_list and self.meaning(attribute).topic not in _IDENTITY_TOPICS

    def catalog_words(self) -> list[str]:
        """Return the catalog's words, which a typo could stand for."""
        return self._own_words

    @cached_property
    def _own_words(self) -> list[str]:
        texts = self.short_text_columns if len(self.catalog) <= ALWAYS_SEARCHED_UP_TO else []
        in_texts = (word for name in texts for word in self.catalog.words.index(name).words)
        return [*self.values.words, *filter(str.isalpha, in_texts)]

    @cached_property
    def short_text_columns(self) -> list[str]:
        """The searched text columns that are not prose, the items' names among them."""
        words = self.catalog.words
        return [c for c in words.usual if c not in self.catalog.columns and not words.is_prose(c)]

    def is_known(self, word: str) -> bool:
        """Return whether the word lists or the catalog have a word, so that it is no typo."""
        phrase = stems_of(word)
        tables = (unit_phrases(), concept_phrases(), self.columns, self.synonyms)
        is_listed = any(table[phrase] for table in tables)
        return bool(is_listed or self.values.find(word) or self.catalog.words.hits_by_column(word))

    def _own_cues(self) -> PhraseTable[Cue]:
        """Return the cues that depend on the catalog's noun and on which columns it has."""
        cues = PhraseTable[Cue]()
        noun = self.catalog.contents.schema.noun
        others = word_list("english")["nouns"].get(noun.split()[-1], "")
        cues.add([self.noun, self.noun[-1:], *expand_phrases(others)], Cue.NOUN)
        cues.add([(first, *self.noun) for first in ("this", "that", "the")], Cue.THAT_ITEM)
        attributes = (column.attribute for column in self.catalog.contents.shown.values())
        own = [table for a in attributes for table in tables_for(a.label, a.meaning.topic)]
        for table in column_tables().values():
            cues.add(expand_phrases(table.get("asks", "")), Cue.ASKS)
            cues.add(expand_phrases(table.get("any", "")), Cue.ANYWHERE)
            cues.add(expand_phrases(table.get("origin", "")), Cue.ORIGIN)
            if table in own:
                cues.add(expand_phrases(table.get("opposite", "")), Cue.NOT)
        return cues


def _synonyms(catalog: Catalog) -> PhraseTable[ValueSet]:
    """Return the schema's own words for values."""
    table = PhraseTable[ValueSet]()
    for name, column in catalog.contents.columns.items():
        for value, words in catalog.contents.schema.columns[name].synonyms.items():
            table.add(
                map(stems_of, words), ValueSet(name, (column.canonical_value(value) or value,))
            )
    return table
