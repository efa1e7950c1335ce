"""Wording for what an item has or lacks, whatever part of speech its label is."""

import re
from functools import lru_cache
from typing import NamedTuple

from advisor.catalog import Attribute, Kind, Value
from advisor.language.generation.labels import WORDING, label_words, with_article
from advisor.language.generation.modifier import Modifier

_FEATURES = WORDING["features"]
_FIRST_WORD = re.compile(r"[A-Za-z][a-z]*")
_FEW_VALUES = 40  # among more, "no" or "yes" is only a name
_ADJECTIVE_POSITION = 2


class Feature(NamedTuple):
    """What follows "Should it": "have" and "parking", "be" and "vegan", "accept" and "cards"."""

    verb: str
    rest: str

    def __str__(self) -> str:
        return f"{self.verb} {self.rest}".strip()

    def modifier(self, *, wanted: bool) -> Modifier:
        """The words for items that have the feature, or for those that lack it."""
        if self.verb == "have":
            return Modifier(after=(f"{'with' if wanted else 'without'} {self.rest}",))
        if self.verb == "be" and wanted and _is_adjective(self.rest.rpartition(" ")[2]):
            is_whole = " " not in self.rest or not _is_adjective(self.rest.partition(" ")[0])
            if is_whole:
                return Modifier(self.rest.replace(" ", "-"), position=_ADJECTIVE_POSITION)
        denial = "" if wanted else "not "
        if self.verb != "be":
            phrase = f"{denial}{self.verb.removesuffix('e')}ing {self.rest}".strip()
        elif self.rest.partition(" ")[0] in _FEATURES["prepositions"]:
            phrase = f"{denial}{self.rest}"
        else:
            phrase = f"that are {denial}{self.rest}"
        return Modifier(after=(phrase,))

    def statement(self, *, holds: bool) -> str:
        """What follows "it": "has parking", "is not vegan"."""
        if self.verb == "be":
            return f"is {self.rest}" if holds else f"is not {self.rest}"
        verb = "has" if self.verb == "have" else f"{self.verb}s"
        return f"{verb} {self.rest}".strip() if holds else f"does not {self}"


def feature_of(attribute: Attribute) -> Feature:
    """A column as a feature. Its header may begin with a verb that its label has lost."""
    first = _FIRST_WORD.match(attribute.name)
    verb = first[0].lower() if first else ""
    is_lost = (verb == "is" or _is_verb(verb)) and not attribute.label.startswith(f"{verb} ")
    is_whole = not is_lost or verb == attribute.label
    return _labelled(attribute.label if is_whole else f"{verb} {attribute.label}")


@lru_cache(maxsize=1024)
def _labelled(label: str) -> Feature:
    """
    >>> [str(_labelled(label)) for label in ("pool", "gluten free", "accepts cards")]
    ['have a pool', 'be gluten free', 'accept cards']
    """
    first, _, rest = label.partition(" ")
    last = label.rpartition(" ")[2]
    if stated := _FEATURES["labels"].get(label):
        return Feature(*stated.split(" ", 1))
    if _is_verb(first):
        return Feature(first[:-1], label_words(rest))
    if rest and first in ("is", "can"):
        return Feature("be", rest if first == "is" else f"able to {rest}")
    if rest and first in ("has", "have", "with"):
        return _having(rest)
    is_participle_of_noun = bool(rest) and last in ("allowed", "included", "available", "provided")
    leads = first in _FEATURES["prepositions"] or (
        _is_adjective(first) and not {"online", *_FEATURES["prepositions"]}.isdisjoint(rest.split())
    )
    if leads or (_is_adjective(last) and not is_participle_of_noun):
        return Feature("be", label)
    return _having(label)


def _having(noun: str) -> Feature:
    is_countable = noun.rpartition(" ")[2] in _FEATURES["countable"]
    return Feature("have", with_article(label_words(noun)) if is_countable else label_words(noun))


def _is_verb(word: str) -> bool:
    return word.endswith("s") and word[:-1] in _FEATURES["verbs"]


def _is_adjective(word: str) -> bool:
    has_ending = word.endswith(tuple(_FEATURES["adjective_endings"]))
    return word in _FEATURES["adjectives"] or (has_ending and word not in _FEATURES["nouns"])


def lacking_values(attribute: Attribute) -> set[Value] | None:
    """The values that say that an item lacks the feature; None if the column is no feature."""
    if attribute.kind is Kind.YES_NO:
        return {attribute.values[0]}
    values = attribute.values if len(attribute.values) <= _FEW_VALUES else ()
    lacking: set[Value] = {value for value in values if value.lower() in ("no", "none")}
    return lacking if lacking or "yes" in map(str.lower, values) else None
