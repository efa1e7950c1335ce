"""Descriptions that rank by words and by meaning: mostly the user's own words."""

from collections.abc import Iterator

from advisor.catalog import Catalog
from advisor.catalog.schema import Role
from advisor.language.understanding.acts.parse import Parse
from advisor.language.understanding.acts.phrase_search import find_phrase
from advisor.language.understanding.acts.search_clauses import wanted_terms
from advisor.language.understanding.acts.text_wishes import TextWish
from advisor.language.understanding.lexicon.cues import Cue
from advisor.language.understanding.lexicon.senses import FreeText, ValueSet
from advisor.language.understanding.readings.evidence import Evidence
from advisor.language.understanding.readings.utterance import Utterance
from advisor.language.understanding.scope.clauses import Clause, join_clauses
from advisor.language.understanding.scope.terms import Stance, Term
from advisor.moves import AskBest, Describe, UserMove

_KNOWN_WORD_FROM = 1.5  # on the Zipf scale; the embedding model knows nothing of rarer words
_TOO_FEW, _ENOUGH_TO_FILTER = 0.01, 0.15  # of the matches
_PAIR_MARKS = (" & ", " and ", "/")
_CONJUNCTIONS = ("and", "but", "so", "because")
_MOST_HINTED_WORDS = 2


def soft_description(
    wanted: list[TextWish], refused: list[TextWish], parse: Parse
) -> Iterator[Describe]:
    """Yield one soft description for some wishes and for the words that hints suggest."""
    if parse.whole.entities:
        wanted = [wish for wish in wanted if wish.term.is_requested] or wanted
    if not _can_rank(wanted + refused, parse.catalog):
        wanted = refused = []
    quotes = list(_quotes({wish.term for wish in wanted}, parse))
    synonyms = [w.variants[0] for w in wanted if w.variants and w.variants[0] != w.phrases[0].text]
    hinted = _hinted_words(parse, has_quotes=bool(quotes))
    any_of = tuple(dict.fromkeys([*quotes, *synonyms, *hinted]))
    none_of = tuple(dict.fromkeys(wish.term.text for wish in refused))
    if any_of or none_of:
        also = bool(parse.context.search.soft_descriptions) and not parse.whole.has(Cue.CORRECTION)
        yield Describe(any_of, none_of=none_of, also=also, soft=True)


def _can_rank(wishes: list[TextWish], catalog: Catalog) -> bool:
    """Return whether some item has the words, or the embedding model can rank by their meaning."""
    if any(wish.variants for wish in wishes):
        return True
    is_english = any(wish.frequency >= _KNOWN_WORD_FROM for wish in wishes)
    return is_english and catalog.vectors is not None


def _quotes(terms: set[Term], parse: Parse) -> Iterator[str]:
    for clause in parse.clauses:
        if own := [term for term in clause.terms if term in terms]:
            yield _quote(own, clause, parse.utterance)


def _quote(terms: list[Term], clause: Clause, utterance: Utterance) -> str:
    """Return the text that spans the terms, or their whole clause if it has no other wish.

    A negation is never included, since a search would favour what it refuses.
    """
    negations = [term.start for term in clause.terms if term.has(Cue.NOT, Cue.INSTEAD_OF)]
    start, end = terms[0].start, terms[-1].end
    if any(start < at < end for at in negations):
        return ", ".join(term.text for term in terms)
    if not clause.entities:
        if all(at >= start for at in negations):
            start = _start_of(clause, utterance)
        if all(at < start for at in negations):
            end = clause.terms[-1].end
    return utterance.typed(start, end)


def _start_of(clause: Clause, utterance: Utterance) -> int:
    """Return the position of a clause's first token, after any hedge or conjunction."""
    first = next(term for term in clause.terms if not term.has(Cue.SOFT))
    start = first.start - len(first.fillers)
    return start + 1 if utterance[start].word in _CONJUNCTIONS else start


def _hinted_words(parse: Parse, *, has_quotes: bool) -> Iterator[str]:
    for term in wanted_terms(parse):
        if words := [hint.wish.text for hint in term.hints if isinstance(hint.wish, FreeText)]:
            parse.used.add(term)
            yield term.text
            if not has_quotes:
                yield from words[:_MOST_HINTED_WORDS]


def narrower_than_value(parse: Parse) -> Iterator[UserMove]:
    """Favour the items whose text has a word that is narrower than the value it was read as.

    Of the Japanese places, those named for sushi come first; of "Smoothies & Shakes", the shakes.
    """
    catalog = parse.catalog
    prose = (text.name for text in catalog.texts if text.meaning.topic == "description")
    columns = [*catalog.contents.schema.with_role(Role.NAME)[:1], *prose]
    is_outranked = parse.has_move(AskBest) or parse.has_constraint(soft=True)
    for term in filter(_is_narrower, wanted_terms(parse)):
        rows = parse.matching_rows()
        found = (find_phrase(term.text, catalog, column) for column in columns)
        best = max(found, key=lambda phrase: phrase.mask[rows].sum(), default=None)
        if best and _TOO_FEW * len(rows) < best.mask[rows].sum() < len(rows):
            filters = is_outranked and best.mask[rows].mean() >= _ENOUGH_TO_FILTER
            yield Describe(best.variants, attribute=best.attribute, soft=not filters)


def _is_narrower(term: Term) -> bool:
    if not isinstance(term.sense, ValueSet):
        return False
    are_pairs = all(any(mark in str(value) for mark in _PAIR_MARKS) for value in term.sense.values)
    is_half_a_value = are_pairs and Evidence.CORE_OF_VALUE in term.evidence
    return is_half_a_value or Evidence.BROADER in term.evidence


def refused_names(parse: Parse) -> Iterator[UserMove]:
    """Rank lower the items that are named for a refused value, such as boots of another type."""
    catalog = parse.catalog
    column = catalog.contents.schema.name_column
    for_today = join_clauses([clause for clause in parse.clauses if not clause.has(Cue.ALWAYS)])
    texts = [term.text for term in for_today.terms if column and _refuses_a_word(term, catalog)]
    if not texts:
        return
    rows = parse.matching_rows()
    in_names = [text for text in texts if find_phrase(text, catalog, column).mask[rows].sum() > 1]
    if in_names:
        yield Describe(none_of=tuple(in_names), attribute=column, also=True, soft=True)


def _refuses_a_word(term: Term, catalog: Catalog) -> bool:
    if term.stance is not Stance.REFUSE or not isinstance(term.sense, ValueSet):
        return False
    return catalog.columns[term.sense.attribute].has_words
