"""The phrases that stand for a column's values: as spelled, paraphrased, or in part."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from advisor.catalog import Attribute, Kind
from advisor.catalog.topics import topic_of
from advisor.language.senses import Strength, Values
from advisor.language.wordlists import Phrase, Vocabulary, english, naming, vocabularies
from advisor.language.words import stems

_PARTS = re.compile(r"[,/()]| - ")
_DENIALS = {"no", "not", "non"}


def value_names(attribute: Attribute, generic: set[str]) -> Iterator[tuple[Phrase, Values]]:
    """`generic` words, such as the noun for an item, may be left out of a value."""
    name, topic = attribute.name, topic_of(attribute.label, attribute.kind).name
    generic = generic | {*stems(attribute.label), *english("generic")}
    cores: dict[Phrase, list[str]] = defaultdict(list)
    for value in attribute.values if attribute.kind is not Kind.YES_NO else ():
        spelled = stems(value)
        yield spelled, Values(name, (value,))
        for core in _cores(value, spelled, generic):
            cores[core].append(value)
        for phrase in _fragments(spelled, topic):
            yield phrase, Values(name, (value,), Strength.PART)
        if attribute.kind is Kind.LIST and topic != "cuisine" and not _DENIALS & set(spelled):
            feature = topic_of(value.lower(), Kind.YES_NO).name
            for phrase in naming(feature, "names"):
                yield phrase, Values(name, (value,), Strength.PARAPHRASE)
    for core, values in cores.items():
        yield core, Values(name, tuple(values), Strength.PARAPHRASE)
    if attribute.kind in (Kind.CHOICE, Kind.LIST):
        for vocabulary in vocabularies():
            yield from _from_vocabulary(name, topic, cores, vocabulary)


def _cores(value: str, spelled: Phrase, generic: set[str]) -> Iterable[Phrase]:
    """The value, and its parts without generic words: "paris" and "france" of "Paris, France"."""
    pieces = [stems(part) for part in _PARTS.split(value.partition("(")[0])]
    if "(" in value:
        pieces.append(stems(value.partition("(")[2]) + pieces[0])
    if value.endswith('"'):
        pieces.append(stems(f"{value[:-1]} inch"))
    bare = [tuple(word for word in piece if word not in generic) for piece in pieces]
    whole = tuple(word for word in spelled if word not in ",/")
    return dict.fromkeys(filter(None, [whole, *pieces, *bare]))


def _fragments(spelled: Phrase, topic: str) -> Iterator[Phrase]:
    """A value of several words run together, its rare words, and a place's initials."""
    words = [word for word in spelled if word.isalpha()]
    if len(words) < 2 or _DENIALS & set(words):
        return
    yield stems("".join(words))
    if topic != "place":
        yield from ((word,) for word in words if len(word) > 3 and word not in english("common"))
    elif (initials := "".join(word[0] for word in words)) not in english("common") | english(
        "fillers"
    ):
        yield (initials,)


def _from_vocabulary(
    name: str, topic: str, cores: dict[Phrase, list[str]], vocabulary: Vocabulary
) -> Iterator[tuple[Phrase, Values]]:
    have: dict[Phrase, list[str]] = defaultdict(list)
    for core, values in cores.items():
        # A value may be two names for one thing: "asian oriental".
        concepts = {vocabulary.concept_of.get((word,)) for word in core}
        if concept := vocabulary.concept_of.get(
            core, concepts.pop() if len(concepts) == 1 else None
        ):
            have[concept] += values
    # A column of another name may hold cuisines too, but one chance match does not show that.
    is_about = topic == vocabulary.topic or len(have) >= max(3, len(cores) / 3)
    if vocabulary.topic and not is_about:
        return
    meanings = {c: _meaning(c, have, vocabulary) for c in set(vocabulary.concept_of.values())}
    for phrase, concept in vocabulary.concept_of.items():
        if values := meanings[concept]:
            yield phrase, Values(name, tuple(dict.fromkeys(values)), Strength.PARAPHRASE)
        elif vocabulary.topic:
            families = (
                family for family, members in vocabulary.covered.items() if concept in members
            )
            near = [value for family in families for value in meanings[family]]
            yield phrase, Values(name, tuple(dict.fromkeys(near)), Strength.MISSING)


def _meaning(concept: Phrase, have: dict[Phrase, list[str]], vocabulary: Vocabulary) -> list[str]:
    """The concept's own values, or else those that it covers, or else the first that it implies."""
    for links in (vocabulary.covered, vocabulary.implied):
        layer, seen = [concept], {concept}
        while layer:
            if found := [have[near] for near in layer if near in have]:
                return found[0] if links is vocabulary.implied else [v for f in found for v in f]
            layer = [far for near in layer for far in links.get(near, ()) if far not in seen]
            seen.update(layer)
    return []
