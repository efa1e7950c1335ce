"""All that is known about the words for one catalog."""

from functools import cached_property

from advisor.catalog import Catalog, Column, Meaning
from advisor.catalog.shipped import word_list
from advisor.language.understanding.lexicon.column_words import (
    column_phrases,
    column_tables,
    sides_of,
    tables_for,
)
from advisor.language.understanding.lexicon.cues import Cue
from advisor.language.understanding.lexicon.item_names import ItemNames
from advisor.language.understanding.lexicon.phrases import PhraseTable, phrases, stems_of
from advisor.language.understanding.lexicon.senses import Values
from advisor.language.understanding.lexicon.units import amounts_in, unit_phrases
from advisor.language.understanding.lexicon.value_finder import ValueFinder
from advisor.language.understanding.lexicon.vocabulary import concepts

ALWAYS_SEARCHED_UP_TO = 50_000  # items
_WHAT_IT_IS = ("cuisine", "genre", "place", "brand", "colour", "size")  # topics


class Lexicon:
    """Built once for a catalog, when its first line is read."""

    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog
        self.items = ItemNames(catalog)
        self.values = ValueFinder(catalog)
        columns = catalog.columns.items()
        self.features = {name: sides for name, column in columns if (sides := sides_of(column))}
        self.amounts = {name: found for name, column in columns if (found := amounts_in(column))}
        self.columns = column_phrases(catalog, self.features)
        self.synonyms = _synonyms(catalog)
        self.noun = stems_of(catalog.contents.schema.noun)
        self.cues = self._own_cues()
        self._shown = {**catalog.contents.shown, **catalog.columns}

    def meaning(self, attribute: str) -> Meaning:
        """What a column means."""
        return self._shown[attribute].attribute.meaning

    def label(self, attribute: str) -> str:
        """A column's name in a sentence."""
        return self._shown[attribute].attribute.label

    def scale(self, attribute: str) -> Column | None:
        """The column, if it has more and less of something, and not just a yes and a no."""
        column = self.catalog.columns.get(attribute)
        return column if column and column.is_graded and attribute not in self.features else None

    def is_about_features(self, attribute: str | None) -> bool:
        """Whether its values are things that an item has, like parking, and not what it is."""
        if attribute is None or attribute not in self.catalog.columns:
            return False
        is_list = self.catalog.columns[attribute].holds_several
        return attribute in self.features or (
            is_list and self.meaning(attribute).topic not in _WHAT_IT_IS
        )

    def own_words(self) -> list[str]:
        """The words that a typo could stand for."""
        return self._own_words

    @cached_property
    def _own_words(self) -> list[str]:
        texts = self.short_texts if len(self.catalog) <= ALWAYS_SEARCHED_UP_TO else []
        in_texts = (word for name in texts for word in self.catalog.words.index(name).words)
        return [*self.values.words, *filter(str.isalpha, in_texts)]

    @cached_property
    def short_texts(self) -> list[str]:
        """The text columns other than descriptions, with the names."""
        words = self.catalog.words
        return [c for c in words.usual if c not in self.catalog.columns and not words.is_prose(c)]

    def is_known(self, word: str) -> bool:
        """Whether the word lists or the catalog have a word, so that it is no typo."""
        phrase = stems_of(word)
        is_listed = (
            unit_phrases()[phrase]
            or concepts()[phrase]
            or self.columns[phrase]
            or self.synonyms[phrase]
        )
        return bool(is_listed or self.values.find(word) or self.catalog.words.hits_by_column(word))

    def _own_cues(self) -> PhraseTable[Cue]:
        """The catalog's noun, and the cues that depend on which columns it has."""
        cues = PhraseTable[Cue]()
        noun = self.catalog.contents.schema.noun
        others = word_list("english")["nouns"].get(noun.split()[-1], "")
        cues.add([self.noun, self.noun[-1:], *phrases(others)], Cue.NOUN)
        cues.add([(first, *self.noun) for first in ("this", "that", "the")], Cue.THAT_ITEM)
        attributes = (column.attribute for column in self.catalog.contents.shown.values())
        own = [table for a in attributes for table in tables_for(a.label, a.meaning.topic)]
        for table in column_tables().values():
            cues.add(phrases(table.get("asks", "")), Cue.ASKS)
            cues.add(phrases(table.get("any", "")), Cue.ANYWHERE)
            if table in own:
                cues.add(phrases(table.get("opposite", "")), Cue.NOT)
        return cues


def _synonyms(catalog: Catalog) -> PhraseTable[Values]:
    """The schema's own words for values."""
    table = PhraseTable[Values]()
    for name, column in catalog.contents.columns.items():
        for value, words in catalog.contents.schema.columns[name].synonyms.items():
            table.add(map(stems_of, words), Values(name, (column.spelled(value) or value,)))
    return table
