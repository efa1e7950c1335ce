"""The values that a span stands for: its own words, their synonyms, or what they imply."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from advisor.catalog.shipped import word_list
from advisor.language.understanding.lexicon.lexicon import Lexicon
from advisor.language.understanding.lexicon.senses import Values
from advisor.language.understanding.lexicon.value_finder import PROPER_NAMES, Fit, ValueMatch
from advisor.language.understanding.lexicon.vocabulary import Concept, concepts
from advisor.language.understanding.readings.evidence import Evidence
from advisor.language.understanding.readings.reading import holding
from advisor.language.understanding.readings.utterance import Utterance
from advisor.language.understanding.tokens.tokenizer import Token
from advisor.language.understanding.tokens.word_classes import is_content, is_filler

Matches = dict[str, ValueMatch]  # by attribute
_LONGEST_INITIALS = 3
_MOST_PLACES = 200  # beyond these, initials could be anything
_SHORTEST_HALF = 3  # letters, of a word that the catalog writes as two
_OF_ANY_TOPIC = ("type", "tags", "")


def matches_for(
    utterance: Utterance, start: int, end: int
) -> Iterator[tuple[ValueMatch, tuple[Evidence, ...]]]:
    """Each column's best match, with how it was reached."""
    lexicon, tokens = utterance.lexicon, utterance.tokens[start:end]
    says_nothing = all(is_filler(token) and not token.is_capitalised for token in tokens)
    named = () if says_nothing else concepts()[tuple(utterance.stems[start:end])]
    texts = [utterance.text(start, end), *spellings_of(tokens), *_halved(tokens, lexicon)]
    own = matches_of(texts, lexicon)
    same = (
        matches_of([*texts, *(name for one in named for name in one.names)], lexicon)
        if named
        else {}
    )
    found = (
        ({} if utterance.typed(start, end).istitle() else _initials(tokens, lexicon))
        | own
        | same
        | _by_code(named, lexicon)
    )
    # A value that is spelled out means itself, where an item can have only one.
    found |= {
        n: m
        for n, m in own.items()
        if m.fit is Fit.WHOLE and not lexicon.catalog.columns[n].holds_several
    }
    covered = _covered(named, lexicon)
    for name, match in found.items():
        is_own = name in own and own[name].fit >= match.fit
        if not is_own and match.fit is Fit.PART and lexicon.meaning(name).topic in PROPER_NAMES:
            continue
        wider = (*match.wider, *covered[name].codes) if name in covered else match.wider
        yield (
            match._replace(wider=wider),
            holding(
                {
                    Evidence.SYNONYM: not is_own,
                    Evidence.SYNONYM_IN_PART: not is_own and match.fit is Fit.PART,
                }
            ),
        )
    firm = {name for name, match in found.items() if match.fit > Fit.PART}
    yield from ((m, (Evidence.NARROWER,)) for name, m in covered.items() if name not in firm)
    for concept in named:
        implied = _implied(concept, lexicon).items()
        how = holding({Evidence.BROADER: True, Evidence.LOOSE_LINK: not concept.topic})
        yield from ((m, how) for name, m in implied if name not in firm and name not in covered)


def values_of(match: ValueMatch, lexicon: Lexicon) -> Values:
    """A match as a sense."""
    spelled = lexicon.catalog.columns[match.attribute].values
    wanted, wider = (tuple(spelled[code] for code in codes) for codes in (match.codes, match.wider))
    return Values(match.attribute, wanted, wider)


def spellings_of(tokens: list[Token]) -> list[str]:
    """Other ways to write the same words: run together, in digits, shortened or in full."""
    short, full = _short_forms(with_abbreviations=len(tokens) > 1)
    texts = [token.text for token in tokens]
    swapped = (" ".join(table.get(text, text) for text in texts) for table in (short, full))
    is_compound = len(tokens) == 2 and all(len(text) > 1 and text.isalpha() for text in texts)
    return [*filter(" ".join(texts).__ne__, swapped), *(["".join(texts)] if is_compound else [])]


@cache
def _short_forms(*, with_abbreviations: bool) -> tuple[dict[str, str], dict[str, str]]:
    """Each word's short form, and each short form's word."""
    english = word_list("english")
    pairs = english["numbers"] | (english["abbreviations"] if with_abbreviations else {})
    short = {word: str(brief) for word, brief in pairs.items()}
    return short, {brief: word for word, brief in reversed(short.items())}


def _by_code(named: Sequence[Concept], lexicon: Lexicon) -> Matches:
    """The places that are written as a code: OR for Oregon."""
    matches = matches_of((code for concept in named for code in concept.codes), lexicon).items()
    return {n: m for n, m in matches if lexicon.meaning(n).topic == "place" and m.fit > Fit.PART}


def _halved(tokens: list[Token], lexicon: Lexicon) -> list[str]:
    """A word that the catalog writes as two: "Lakeview" for Lake View."""
    word = tokens[0].text if len(tokens) == 1 else ""
    cuts = range(_SHORTEST_HALF, len(word) - _SHORTEST_HALF + 1)
    return [f"{word[:at]} {word[at:]}" for at in cuts if lexicon.values.has(word[:at], word[at:])]


def matches_of(texts: Iterable[str], lexicon: Lexicon) -> Matches:
    """For each column, the values that have any of the texts; in part only, if none is whole."""
    by_column: dict[str, list[ValueMatch]] = {}
    for text in texts:
        for match in lexicon.values.find(text):
            by_column.setdefault(match.attribute, []).append(match)
    return {name: _joined(matches) for name, matches in by_column.items()}


def _joined(matches: list[ValueMatch]) -> ValueMatch:
    close = [match for match in matches if not match.is_distant] or matches
    best = max(close, key=lambda match: match.fit)
    kept = [match for match in close if match.fit >= min(best.fit, Fit.CORE)]
    codes = tuple(sorted({code for match in kept for code in match.codes}))
    return best._replace(codes=codes, wider=tuple(code for match in close for code in match.wider))


def covered_by(concept: Concept, lexicon: Lexicon) -> Matches:
    """The values of all that a concept covers."""
    return _matches_of_all(
        [one for layer in concept.layers("covered") for one in layer], concept, lexicon
    )


def _covered(named: Sequence[Concept], lexicon: Lexicon) -> Matches:
    return {name: match for one in named for name, match in covered_by(one, lexicon).items()}


def _implied(concept: Concept, lexicon: Lexicon) -> Matches:
    """The values of the nearest concept that this one implies."""
    implied = (one for layer in concept.layers("implied") for one in layer)
    return next(filter(None, (_matches_of_all([one], concept, lexicon) for one in implied)), {})


def _matches_of_all(related: list[Concept], concept: Concept, lexicon: Lexicon) -> Matches:
    """Curry implies Indian among cuisines, but not India among countries."""
    matches = matches_of((name for one in related for name in one.names), lexicon)
    return {
        name: match
        for name, match in matches.items()
        if match.fit > Fit.PART
        and not match.is_distant
        and (not concept.topic or lexicon.meaning(name).topic in (concept.topic, *_OF_ANY_TOPIC))
    }


def _initials(tokens: list[Token], lexicon: Lexicon) -> Matches:
    """A place by its initials: "SF" for San Francisco."""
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
