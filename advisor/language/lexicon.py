"""Every phrase that means something for one catalog."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import takewhile
from typing import Literal

from advisor.catalog import Catalog, Column, Kind, NumberColumn
from advisor.catalog.scales import scale_key
from advisor.catalog.shipped import word_list
from advisor.catalog.topics import topic_of
from advisor.language.grades import HIGH, TOP, bands_of, level_span, praise_spans
from advisor.language.item_names import ItemNames
from advisor.language.senses import Degree, Name, Senses, Strength, Values
from advisor.language.units import CURRENCIES, units_of
from advisor.language.value_names import value_names
from advisor.language.wordlists import Phrase, english, naming, phrases, vocabularies
from advisor.language.words import stems

_DEGREES: dict[str, tuple[Literal["more", "less"], bool]] = {
    "more": ("more", False),
    "less": ("less", False),
    "most": ("more", True),
    "least": ("less", True),
}


class Lexicon:
    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog
        self.items = ItemNames(catalog)
        self._senses: dict[Phrase, Senses] = defaultdict(Senses)
        described = catalog.contents.schema.columns
        self.topics = {
            name: topic_of(described[name].label, described[name].kind)
            for name in (*catalog.columns, *catalog.contents.details)
        }
        # For each attribute that an item can simply have: the values for lacking and having it.
        self.features = {name: sides for name, c in catalog.columns.items() if (sides := _sides(c))}
        self.numeric = [
            n for n, c in catalog.columns.items() if isinstance(c, NumberColumn) or bands_of(c)
        ]

        self._add_cues()
        self._add_names()
        noun = set(stems(catalog.contents.schema.noun))
        for column in catalog.columns.values():
            for phrase, values in value_names(column.attribute, noun):
                self._add_values(phrase, values)
            self._add_synonyms(column)
            for word, span in praise_spans(column):
                if not (senses := self._senses[stems(word)]).values:
                    senses.spans.append(span)
        for topic in word_list("naming"):
            self._add_topic(topic)
        for phrase, units in units_of(catalog).items():
            self._senses[phrase].units = units
            self._cue("unit", [phrase])
        for currency in CURRENCIES:
            self._cue("money", phrases(word_list("units")[currency]["1"]))

        self.senses = {phrase: senses for phrase, senses in self._senses.items() if phrase}
        self.longest: dict[str, int] = {}
        for phrase in self.senses:
            self.longest[phrase[0]] = max(len(phrase), self.longest.get(phrase[0], 0))
        self.known = {word for phrase in self.senses for word in phrase} | english("fillers")
        self.proper = self.known | {w for v in vocabularies() for p in v.concept_of for w in p}
        # A slip must not turn "quiet" into "quit", so short cues are never the mended word.
        things = (phrase for phrase, senses in self.senses.items() if not senses.cues)
        mendable = {word for phrase in things for word in phrase} - english("fillers")
        self.spellings: dict[str, list[str]] = defaultdict(list)
        for word in sorted(mendable | {word for word in self.known if len(word) > 5}):
            self.spellings[word[0]].append(word)

    def is_about_features(self, attribute: str | None) -> bool:
        """Whether its values are things that an item has, like parking, and not what it is."""
        if attribute is None or attribute not in self.catalog.columns:
            return False
        is_list = self.catalog.columns[attribute].attribute.kind is Kind.LIST
        return attribute in self.features or (is_list and not self.topics[attribute].adjective)

    def _cue(self, cue: str, listed: Iterable[Phrase]) -> None:
        for phrase in listed:
            self._senses[phrase].cues |= {cue}

    def _add_cues(self) -> None:
        for cue, listed in word_list("cues")["cues"].items():
            self._cue(cue, phrases(listed))
        self._cue("comma", [(",",)])
        noun = stems(self.catalog.contents.schema.noun)
        self._cue("noun", [noun, noun[-1:]])
        *counted, last = word_list("cues")["positions"]["phrases"]
        for position, listed in [*enumerate(counted), (-1, last)]:
            for phrase in phrases(listed):
                self._senses[phrase].position = position

    def _add_names(self) -> None:
        """A column's label comes first, then its topic's words, then the label's single words."""
        labels = {
            name: stems(self.catalog.contents.schema.columns[name].label) for name in self.topics
        }
        for name, label in labels.items():
            vague = label in naming(self.topics[name].name, "loose") or label in self._senses
            self._name([label], Name(name, vague))
            self._name([stems(name)], Name(name, vague))
            self._name(map(stems, self.catalog.contents.schema.columns[name].names), Name(name))
        # "Where is it?" is best answered by an address, and "how much?" by a number.
        exact_first = sorted(
            self.topics,
            key=lambda name: (self.topics[name].name != "address", name not in self.numeric),
        )
        for key in ("names", "asks", "loose", "any"):
            for name in exact_first if key == "asks" else self.topics:
                topic = self.topics[name]
                self._name(naming(topic.name, key), Name(name, loose=key == "loose"))
        for name, label in labels.items():
            words = [word for word in label if word not in english("fillers") | english("generic")]
            self._name([tuple(words)], Name(name, tuple(words) in self._senses))
            head = takewhile(lambda word: word != "per", words)
            self._name([(word,) for word in head], Name(name, loose=True))

    def _name(self, listed: Iterable[Phrase], name: Name) -> None:
        for phrase in listed:
            names = self._senses[phrase].names
            if all(known.attribute != name.attribute for known in names):
                names.append(name)

    def _add_values(self, phrase: Phrase, new: Values) -> None:
        senses = self._senses[phrase]
        strongest = max((known.strength for known in senses.values), default=Strength.MISSING)
        means_more = senses.cues or senses.names or english("fillers").issuperset(phrase)
        if new.strength < strongest or (new.strength <= Strength.PART and means_more):
            return
        kept = {known.attribute: known for known in senses.values if known.strength == new.strength}
        if same := kept.get(new.attribute):
            new = new._replace(values=tuple(dict.fromkeys(same.values + new.values)))
        senses.values = list((kept | {new.attribute: new}).values())

    def _add_synonyms(self, column: Column) -> None:
        """The user's own words mean nothing else."""
        name = column.attribute.name
        for value, synonyms in self.catalog.contents.schema.columns[name].synonyms.items():
            for phrase in map(stems, synonyms):
                self._senses[phrase].cues = frozenset()
                self._add_values(phrase, Values(name, (column.values[column.code(value) or 0],)))

    def _add_topic(self, topic: str) -> None:
        named = [name for name, its in self.topics.items() if its.name == topic]
        self._cue("asks", naming(topic, "asks"))
        self._cue("anywhere", naming(topic, "any"))
        if named:
            self._cue("not", naming(topic, "opposite"))
        else:
            self._cue("lacking", naming(topic, "names") + naming(topic, "asks"))
        for name in set(named) & self.features.keys():
            for phrase in naming(topic, "absent"):
                self._add_values(phrase, Values(name, self.features[name][0]))
        columns = [self.catalog.columns[name] for name in named if name in self.catalog.columns]
        graded = [c for c in columns if c.attribute.kind in (Kind.ORDERED, Kind.NUMBER)]
        for key, (direction, extreme) in _DEGREES.items():
            for phrase in naming(topic, key):
                senses = self._senses[phrase]
                if not senses.degree or not senses.degree.attributes:
                    senses.degree = Degree(
                        tuple(c.attribute.name for c in graded), direction, extreme
                    )
        levels = [phrases(level) for level in word_list("naming")[topic].get("levels", ())]
        if levels and columns:
            # Of a price band and a cost, "cheap" is about the band.
            coarsest = min(graded or columns, key=lambda c: (isinstance(c, NumberColumn), c.size))
            self._add_levels(coarsest, levels)
        elif word_list("naming")[topic].get("noted"):
            self._cue("lacking", [p for level in levels for p in level if p not in self._senses])

    def _add_levels(self, column: Column, levels: list[tuple[Phrase, ...]]) -> None:
        """A level means the values that are words for it; if none are, its part of the scale."""
        name, values = column.attribute.name, column.attribute.values
        own = [tuple(v for v in values if stems(v) in level) for level in levels]
        own[TOP] = own[TOP] or own[HIGH]
        in_words = sum(map(bool, own)) > 1 or column.attribute.kind not in (
            Kind.ORDERED,
            Kind.NUMBER,
        )
        for level, listed in enumerate(levels):
            span = (
                None
                if in_words and (own[level] or not column.attribute.ranks)
                else level_span(column, level)
            )
            for phrase in listed:
                if span:
                    self._senses[phrase].spans.append(span)
                else:
                    self._add_values(
                        phrase,
                        Values(
                            name,
                            own[level],
                            Strength.PARAPHRASE if own[level] else Strength.MISSING,
                        ),
                    )


def _sides(column: Column) -> tuple[tuple[str, ...], tuple[str, ...]] | None:
    values = column.attribute.values
    if column.attribute.kind is Kind.YES_NO:
        return values[:1], values[1:]
    lacking = tuple(value for value in values if scale_key(value) in ("no", "none"))
    if lacking or "yes" in map(scale_key, values):
        return lacking, tuple(value for value in values if value not in lacking)
    return None
