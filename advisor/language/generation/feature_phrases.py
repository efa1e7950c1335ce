"""Wording for what an item has or lacks, whatever part of speech its label is."""

import re
from functools import lru_cache
from typing import NamedTuple

from advisor.catalog import Attribute, Value
from advisor.catalog.cells.features import split_feature_values
from advisor.language.generation.labels import WORDING, label_words, with_article
from advisor.language.generation.noun_phrases import NounModifier

_FEATURES = WORDING["features"]
_FIRST_WORD = re.compile(r"[A-Za-z][a-z]*")
_FEW_VALUES = 40  # among more, "no" or "yes" is only a name
_ADJECTIVE_POSITION = 2
_PARTICIPLES = ("allowed", "included", "available", "provided")


class Feature(NamedTuple):
    """A verb phrase for a yes/no column: "have parking", "be vegan", "accept cards"."""

    verb: str
    rest: str

    def __str__(self) -> str:
        return f"{self.verb} {self.rest}".strip()

    def modifier(self, *, wanted: bool) -> NounModifier:
        """Return the words for items that have the feature if it is `wanted`, or else lack it."""
        if self.verb == "have":
            return NounModifier(after=(f"{'with' if wanted else 'without'} {self.rest}",))
        if self.verb == "be" and wanted and _can_precede_noun(self.rest):
            return NounModifier(self.rest.replace(" ", "-"), position=_ADJECTIVE_POSITION)
        denial = "" if wanted else "not "
        if self.verb != "be":
            phrase = f"{denial}{self.verb.removesuffix('e')}ing {self.rest}".strip()
        elif self.rest.partition(" ")[0] in _FEATURES["prepositions"]:
            phrase = f"{denial}{self.rest}"
        else:
            phrase = f"that are {denial}{self.rest}"
        return NounModifier(after=(phrase,))

    def statement(self, *, holds: bool) -> str:
        """Return what follows "it": "has parking" or, unless it `holds`, "is not vegan"."""
        if self.verb == "be":
            return f"is {self.rest}" if holds else f"is not {self.rest}"
        verb = "has" if self.verb == "have" else f"{self.verb}s"
        return f"{verb} {self.rest}".strip() if holds else f"does not {self}"


def feature_of(attribute: Attribute) -> Feature:
    """Return a column as a feature, restoring any verb that its header has and its label lacks."""
    first = _FIRST_WORD.match(attribute.name)
    verb = first[0].lower() if first else ""
    is_lost = (verb == "is" or _is_verb(verb)) and not attribute.label.startswith(f"{verb} ")
    is_whole = not is_lost or verb == attribute.label
    return _feature_from_label(attribute.label if is_whole else f"{verb} {attribute.label}")


@lru_cache(maxsize=1024)
def _feature_from_label(label: str) -> Feature:
    """Work out a feature's verb from its label.

    >>> [str(_feature_from_label(label)) for label in ("pool", "gluten free", "accepts cards")]
    ['have a pool', 'be gluten free', 'accept cards']
    """
    first, _, rest = label.partition(" ")
    if stated := _FEATURES["labels"].get(label):
        return Feature(*stated.split(" ", 1))
    if _is_verb(first):
        return Feature(first[:-1], label_words(rest))
    if rest and first in ("is", "can"):
        return Feature("be", rest if first == "is" else f"able to {rest}")
    if rest and first in ("has", "have", "with"):
        return _feature_from_noun(rest)
    return Feature("be", label) if _can_follow_be(label) else _feature_from_noun(label)


def _can_follow_be(label: str) -> bool:
    """Return whether a label reads like "on sale", "good for kids" or "gluten free"."""
    first, _, rest = label.partition(" ")
    last, prepositions = label.rpartition(" ")[2], _FEATURES["prepositions"]
    if first in prepositions:
        return True
    if _is_adjective(first) and not {"online", *prepositions}.isdisjoint(rest.split()):
        return True
    is_noun_and_participle = bool(rest) and last in _PARTICIPLES  # as in "pets allowed"
    return _is_adjective(last) and not is_noun_and_participle


def _can_precede_noun(phrase: str) -> bool:
    """Return whether a phrase is one adjective, such as "vegan" or "gluten free"."""
    first, *others = phrase.split(" ")
    if not others:
        return _is_adjective(first)
    return _is_adjective(others[-1]) and not _is_adjective(first)


def _feature_from_noun(noun: str) -> Feature:
    is_countable = noun.rpartition(" ")[2] in _FEATURES["countable"]
    return Feature("have", with_article(label_words(noun)) if is_countable else label_words(noun))


def _is_verb(word: str) -> bool:
    return word.endswith("s") and word[:-1] in _FEATURES["verbs"]


def _is_adjective(word: str) -> bool:
    has_ending = word.endswith(tuple(_FEATURES["adjective_endings"]))
    return word in _FEATURES["adjectives"] or (has_ending and word not in _FEATURES["nouns"])


def lacking_values(attribute: Attribute) -> set[Value] | None:
    """Return the values that mean that an item lacks the feature; None for any other column."""
    split = split_feature_values(attribute) if len(attribute.values) <= _FEW_VALUES else None
    return set(split.lacking) if split else None
