"""A thesaurus of synonyms, and of broader and narrower terms, from data/words/values."""

from dataclasses import dataclass, field
from functools import cache
from typing import Any

from advisor.language.understanding.lexicon.phrases import (
    Phrase,
    PhraseTable,
    expand,
    expand_phrases,
    stems_of,
    word_lists,
)


@dataclass(eq=False)
class Concept:
    """One thing, with all its names. With a `topic`, it is a value of columns about that topic."""

    topic: str
    names: list[str]
    codes: list[str] = field(default_factory=list)  # in cells, but too like words to be typed: OR
    implied: list["Concept"] = field(default_factory=list)  # broader: sushi implies Japanese
    covered: list["Concept"] = field(default_factory=list)  # narrower: nuts cover almonds
    families: list["Concept"] = field(default_factory=list)  # those that cover it

    def layers(self, link: str) -> list[list["Concept"]]:
        """Return the concepts one step away along "implied" or "covered", then two, and so on."""
        layers, seen = [[self]], {self}
        while layer := [
            far for near in layers[-1] for far in getattr(near, link) if far not in seen
        ]:
            layers.append(layer)
            seen.update(layer)
        return layers[1:]


@cache
def concept_phrases() -> PhraseTable[Concept]:
    """Return the concepts that each phrase names."""
    table = PhraseTable[Concept]()
    for tables in word_lists("values"):
        for phrase, concept in _concepts_in(tables).items():
            table.add([phrase], concept)
    return table


@cache
def purpose_phrases() -> PhraseTable[tuple[str, ...]]:
    """Return, for each purpose or mood, the words for what suits it, the best first."""
    table = PhraseTable[tuple[str, ...]]()
    for tables in word_lists("values"):
        for suggested, listed in tables.get("suggests", {}).items():
            table.add(expand_phrases(listed), tuple(expand(suggested)))
    return table


def with_synonyms(text: str) -> list[str]:
    """Return a text, and then its synonyms."""
    named = concept_phrases()[stems_of(text)]
    return list(dict.fromkeys([text, *(name for concept in named for name in concept.names)]))


def place_names(text: str) -> list[str]:
    """Return a text, and then the other ways in which a column of places might write it."""
    named = (concept for concept in concept_phrases()[stems_of(text)] if concept.topic == "place")
    return [text, *(name for concept in named for name in concept.names + concept.codes)]


def narrower_names(text: str) -> list[str]:
    """Return the names of everything that a broad word covers: "almond" for "nut"."""
    layers = (
        layer
        for concept in concept_phrases()[stems_of(text)]
        for layer in concept.layers("covered")
    )
    return list(dict.fromkeys(name for layer in layers for one in layer for name in one.names))


def _concepts_in(tables: dict[str, Any]) -> dict[Phrase, Concept]:
    found: dict[Phrase, Concept] = {}
    topic = tables.get("topic", "")

    def concept(name: str) -> Concept:
        return found.setdefault(stems_of(name), Concept(topic, [name]))

    for key, others in tables.get("same", {}).items():
        named = concept(key)
        for name in expand(others):
            if found.setdefault(stems_of(name), named) is named:
                named.names.append(name)
    for key, code in tables.get("codes", {}).items():
        concept(key).codes.append(code)
    for key, narrower in tables.get("implies", {}).items():
        for name in expand(narrower):
            concept(name).implied.append(concept(key))
    for key, members in tables.get("covers", {}).items():
        for name in expand(members):
            concept(key).covered.append(concept(name))
            concept(name).families.append(concept(key))
    return found
