"""Looks up the values that a span stands for: by its own words, synonyms, or related concepts."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from advisor.catalog.data_files import word_list
from advisor.language.understanding.lexicon.lexicon import Lexicon
from advisor.language.understanding.lexicon.senses import ValueSet
from advisor.language.understanding.lexicon.thesaurus import Concept, concept_phrases
from advisor.language.understanding.lexicon.units import with_equal_amounts
from advisor.language.understanding.lexicon.value_finder import PROPER_NAME_TOPICS, Fit, ValueMatch
from advisor.language.understanding.readings.evidence import Evidence, evidence_where
from advisor.language.understanding.readings.utterance import Utterance
from advisor.language.understanding.tokens.tokenizer import Token
from advisor.language.understanding.tokens.word_classes import is_content, is_filler

Matches = dict[str, ValueMatch]  # by attribute
_LONGEST_INITIALS = 3
_MOST_PLACES = 200  # beyond these, initials could be anything
_SHORTEST_HALF = 3  # letters, of a word that the catalog writes as two
_CATCH_ALL_TOPICS = ("type", "tags", "")


def find_value_matches(
    utterance: Utterance, start: int, end: int
) -> Iterator[tuple[ValueMatch, tuple[Evidence, ...]]]:
    """Yield each column's best match for a span, with evidence of how the words lead to it.

    A match of the span's own words has no such evidence. The others are of a synonym, of narrower
    concepts (almonds for "nuts"), or of a broader one (Japanese for "sushi").
    """
    lexicon, tokens = utterance.lexicon, utterance.tokens[start:end]
    says_nothing = all(is_filler(token) and not token.is_capitalised for token in tokens)
    named = () if says_nothing else concept_phrases()[tuple(utterance.stems[start:end])]
    literal, direct = _direct_matches(utterance, start, end, named)
    narrower = {n: m for concept in named for n, m in narrower_matches(concept, lexicon).items()}
    for name, match in direct.items():
        is_synonym = name not in literal or literal[name].fit < match.fit
        is_partial = is_synonym and match.fit is Fit.PART
        if is_partial and lexicon.meaning(name).topic in PROPER_NAME_TOPICS:
            continue
        if name in narrower:
            match = match._replace(wider=(*match.wider, *narrower[name].codes))
        tests = {Evidence.SYNONYM: is_synonym, Evidence.SYNONYM_IN_PART: is_partial}
        yield match, evidence_where(tests)
    settled = {name for name, match in direct.items() if match.fit > Fit.PART}
    yield from ((m, (Evidence.NARROWER,)) for name, m in narrower.items() if name not in settled)
    settled.update(narrower)
    for concept in named:
        broader = _broader_matches(concept, lexicon)
        evidence = evidence_where({Evidence.BROADER: True, Evidence.LOOSE_LINK: not concept.topic})
        yield from ((match, evidence) for name, match in broader.items() if name not in settled)


def _direct_matches(
    utterance: Utterance, start: int, end: int, named: Sequence[Concept]
) -> tuple[Matches, Matches]:
    """Return the matches of a span's own words, and those of its words or synonyms for them."""
    lexicon, tokens = utterance.lexicon, utterance.tokens[start:end]
    texts = [
        utterance.text(start, end),
        *alternative_spellings(tokens),
        *_split_in_two(tokens, lexicon),
    ]
    texts += _names_without_the_noun(named, lexicon)
    literal = match_texts(texts, lexicon)
    direct = {} if utterance.typed(start, end).istitle() else _match_initials(tokens, lexicon)
    direct |= literal
    if named:
        synonyms = (name for concept in named for name in concept.names)
        direct |= match_texts([*texts, *synonyms], lexicon) | _match_place_codes(named, lexicon)
    # A value that is spelled out means itself, where an item can have only one.
    for name, match in literal.items():
        if match.fit is Fit.WHOLE and not lexicon.catalog.columns[name].holds_several:
            direct[name] = match
    return literal, direct


def _names_without_the_noun(named: Sequence[Concept], lexicon: Lexicon) -> list[str]:
    """Return every name of a sort of item, as a table of bikes has "MTB" beside "Mountain"."""
    noun = f" {lexicon.catalog.contents.schema.noun}"
    sorts = (c for c in named if any(name.endswith(noun) for name in c.names))
    return [text for c in sorts for name in c.names for text in (name, name.removesuffix(noun))]


def to_values(match: ValueMatch, lexicon: Lexicon) -> ValueSet:
    """Convert a match, which has the codes of values, to a sense, which has the values."""
    spelled = lexicon.catalog.columns[match.attribute].values
    wanted, wider = (tuple(spelled[code] for code in codes) for codes in (match.codes, match.wider))
    amounts = lexicon.amounts.get(match.attribute, [])
    return ValueSet(match.attribute, with_equal_amounts(wanted, amounts), wider)


def alternative_spellings(tokens: list[Token]) -> list[str]:
    """Return other ways to write some words: run together, in digits, shortened or in full."""
    texts = [token.text for token in tokens]
    tables = _short_forms(with_abbreviations=len(tokens) > 1)
    swapped = (" ".join(table.get(text, text) for text in texts) for table in tables)
    spellings = [spelling for spelling in swapped if spelling != " ".join(texts)]
    if len(texts) == 2 and all(len(text) > 1 and text.isalpha() for text in texts):
        spellings.append("".join(texts))
    return spellings


@cache
def _short_forms(*, with_abbreviations: bool) -> tuple[dict[str, str], dict[str, str]]:
    """Return each word's short form, and each short form's word."""
    english = word_list("english")
    pairs = english["numbers"] | (english["abbreviations"] if with_abbreviations else {})
    short = {word: str(brief) for word, brief in pairs.items()}
    return short, {brief: word for word, brief in reversed(short.items())}


def _split_in_two(tokens: list[Token], lexicon: Lexicon) -> list[str]:
    """Respell a word that the catalog writes as two: "Lakeview" as Lake View."""
    word = tokens[0].text if len(tokens) == 1 else ""
    return [" ".join(halves) for halves in halves_of(word) if lexicon.values.has(*halves)]


def halves_of(word: str) -> list[tuple[str, str]]:
    """Return each way to cut a word in two."""
    cuts = range(_SHORTEST_HALF, len(word) - _SHORTEST_HALF + 1)
    return [(word[:at], word[at:]) for at in cuts]


def match_texts(texts: Iterable[str], lexicon: Lexicon) -> Matches:
    """Return each column's values that have any of the texts; in part only, if none is whole."""
    by_column: dict[str, list[ValueMatch]] = {}
    for text in texts:
        for match in lexicon.values.find(text):
            by_column.setdefault(match.attribute, []).append(match)
    return {name: _merge_matches(matches) for name, matches in by_column.items()}


def _merge_matches(matches: list[ValueMatch]) -> ValueMatch:
    close = [match for match in matches if not match.is_distant] or matches
    best = max(close, key=lambda match: match.fit)
    kept = [match for match in close if match.fit >= min(best.fit, Fit.CORE)]
    codes = tuple(sorted({code for match in kept for code in match.codes}))
    return best._replace(codes=codes, wider=tuple(code for match in close for code in match.wider))


def _match_place_codes(named: Sequence[Concept], lexicon: Lexicon) -> Matches:
    """Match the places that the catalog writes as a code: OR for "Oregon"."""
    matches = match_texts((code for concept in named for code in concept.codes), lexicon).items()
    return {n: m for n, m in matches if lexicon.meaning(n).topic == "place" and m.fit > Fit.PART}


def _match_initials(tokens: list[Token], lexicon: Lexicon) -> Matches:
    """Match a place by its initials: San Francisco for "SF"."""
    word = tokens[0].text
    if len(tokens) > 1 or not 1 < len(word) <= _LONGEST_INITIALS or not is_content(tokens[0]):
        return {}
    found = {}
    for name, column in lexicon.catalog.columns.items():
        if column.attribute.meaning.topic == "place" and column.size <= _MOST_PLACES:
            initials = ["".join(w[0] for w in v.lower().split()) for v in column.attribute.values]
            if initials.count(word) == 1:
                found[name] = ValueMatch(name, (initials.index(word),), Fit.CORE)
    return found


def narrower_matches(concept: Concept, lexicon: Lexicon) -> Matches:
    """Return the values of all the concepts that this one covers."""
    covered = [one for layer in concept.layers("covered") for one in layer]
    return _match_related(covered, concept, lexicon)


def _broader_matches(concept: Concept, lexicon: Lexicon) -> Matches:
    """Return the values of the nearest concept that this one implies."""
    implied = (one for layer in concept.layers("implied") for one in layer)
    return next(filter(None, (_match_related([one], concept, lexicon) for one in implied)), {})


def _match_related(related: list[Concept], concept: Concept, lexicon: Lexicon) -> Matches:
    """Match related concepts within the topic: curry implies Indian food, and not India."""
    matches = match_texts((name for one in related for name in one.names), lexicon)
    topics = (concept.topic, *_CATCH_ALL_TOPICS)
    return {
        name: match
        for name, match in matches.items()
        if match.fit > Fit.PART and not match.is_distant
        if not concept.topic or lexicon.meaning(name).topic in topics
    }
