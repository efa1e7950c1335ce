"""Free text as descriptions: what filters, what only ranks, and what could not be found."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from advisor.catalog import Mask
from advisor.language.understanding.acts.parse import Parse
from advisor.language.understanding.acts.search_clauses import search_clauses
from advisor.language.understanding.acts.soft_descriptions import soft_description
from advisor.language.understanding.acts.text_wishes import TextWish, refused_text, wanted_text
from advisor.language.understanding.lexicon.cues import Cue
from advisor.language.understanding.lexicon.senses import ColumnName, FreeText
from advisor.language.understanding.readings.segments import Part
from advisor.language.understanding.scope.clauses import Clause
from advisor.language.understanding.scope.terms import GIVEN_UP, NEGATED, STATED, Stance, Term
from advisor.language.understanding.tokens.word_classes import is_content
from advisor.moves import AskBest, Describe, Problem, ProvideRelax, Unclear, UserMove
from advisor.moves.description import WORDS
from advisor.retrieval.descriptions import filter_by_descriptions
from advisor.retrieval.rules import share_a_phrase

_MOST_TERMS = 20  # of one utterance
_GENERIC_TOPICS = {"cuisine", "type", "place", "price", "address", "genre", "brand"}
_MOST_FILTERS = 2  # phrases; more make a description, which no item need have word for word
_LEAST_LEFT = 0.3  # of the items, by a refusal; else the words are too usual to mean much
_MOST_QUOTED = 5


@dataclass
class _Sorted:
    """The text wishes of an utterance, by what becomes of them."""

    wanted: list[TextWish]
    required: list[TextWish]  # of the wanted, those that filter
    missed: list[TextWish]  # of the wanted, those that no match has
    refused: list[TextWish]
    excluded: list[TextWish]  # of the refused, those that filter


def descriptions(parse: Parse) -> Iterator[UserMove]:
    """Filter by distinctive words that the catalog has; rank by the rest, or report them."""
    terms = _free_text_terms(parse)
    search = parse.context.search
    has_words = WORDS in search.descriptions or WORDS in search.soft_descriptions
    if has_words and any(term.stance in GIVEN_UP for term in terms):
        yield ProvideRelax(WORDS)
    wishes = _sort_wishes(terms, parse)
    lasting = [term for term, clause in terms.items() if clause.has(Cue.ALWAYS)]
    yield from _standing_rules(wishes, lasting, parse)
    yield from _filters(wishes, lasting, parse)
    yield from _rankings(wishes, parse)
    yield from _not_found(wishes)


def _free_text_terms(parse: Parse) -> dict[Term, Clause]:
    """Return the terms to search for, with their clauses. Unused names and hints join them."""
    terms = {term: clause for clause in search_clauses(parse) for term in clause.terms}
    for term in terms:
        if _came_to_nothing(term, parse):
            term.sense, term.reading = FreeText(parse.utterance.text(term.start, term.end)), None
            if parse.utterance.follows_cue(term.start, Cue.NOT):  # negations pass over loose names
                term.stance = Stance.REFUSE
    searched = [term for term in terms if term.is_free_text and term.part is not Part.STORY]
    return {term: terms[term] for term in searched[:_MOST_TERMS]}


def _came_to_nothing(term: Term, parse: Parse) -> bool:
    """Return whether a column's name or a hint made no move, so that its words are only words."""
    if term in parse.used or not term.is_requested or term.stance not in STATED:
        return False
    has_content = any(map(is_content, parse.utterance.tokens[term.start : term.end]))
    if not has_content or term.has(Cue.NOUN, Cue.ASKS, Cue.ANYWHERE):
        return False
    if isinstance(term.sense, ColumnName):
        return _is_stray_name(term.sense, parse)
    return term.sense is None and any(not isinstance(hint.wish, FreeText) for hint in term.hints)


def _is_stray_name(name: ColumnName, parse: Parse) -> bool:
    """Return whether a column's name belongs to no wish, and could describe an item instead."""
    if parse.context.has_item or parse.whole.has(Cue.KEEP):
        return False

    def topic(column: str) -> str:
        return parse.lexicon.meaning(column).topic or column

    in_moves = {getattr(move, "attribute", None) for move in parse.moves}
    discussed = {topic(column) for column in parse.catalog.contents.shown if column in in_moves}
    return topic(name.attribute) not in discussed | _GENERIC_TOPICS


def _sort_wishes(terms: dict[Term, Clause], parse: Parse) -> _Sorted:
    if not terms:
        return _Sorted([], [], [], [], [])
    matches = _matches(parse)
    refused = [refused_text(term, parse) for term in terms if term.stance in NEGATED]
    excluded = [wish for wish in refused if _can_exclude(wish, matches)]
    for wish in excluded:
        matches &= ~wish.mask
    asked_for = {term: clause for term, clause in terms.items() if term.stance is Stance.WANT}
    wanted = wanted_text(asked_for, parse, matches)
    required, missed = _required_and_missed(wanted, matches, parse)
    return _Sorted(wanted, required, missed, refused, excluded)


def _matches(parse: Parse) -> Mask:
    """Return a mask of the items that meet the other wishes; of all items, if none does."""
    described = [move for move in parse.moves if isinstance(move, Describe)]
    rows = filter_by_descriptions(parse.catalog, described, parse.matching_rows())
    mask = np.zeros(len(parse.catalog), np.bool_)
    mask[rows if len(rows) else slice(None)] = True
    return mask


def _can_exclude(wish: TextWish, matches: Mask) -> bool:
    least_left = 0 if wish.is_in_names else _LEAST_LEFT * matches.sum()
    return wish.can_filter and bool((matches & ~wish.mask).sum() > least_left)


def _required_and_missed(
    wanted: list[TextWish], matches: Mask, parse: Parse
) -> tuple[list[TextWish], list[TextWish]]:
    """Return the wishes that filter, and those that no item meets along with these."""
    met, unmet = _meet_greedily(wanted, matches)
    required = _choose_filters(wanted, met, parse)
    for wish in required:
        matches = matches & wish.mask
    # A name filters even if that leaves nothing, so that the advisor proposes a relaxation.
    names = [wish for wish in unmet if wish.is_name and wish.can_filter and wish.variants]
    # A wish is not missed if only words that rank stand in its way.
    missed = [wish for wish in unmet if wish.is_name or not (matches & wish.mask).any()]
    return required + names, [wish for wish in wanted if wish in missed and wish not in names]


def _meet_greedily(wanted: list[TextWish], matches: Mask) -> tuple[list[TextWish], list[TextWish]]:
    """Split wishes into those that some item meets together, the surest first, and the rest."""
    met, unmet = [], []
    for wish in sorted(wanted, key=lambda w: (not w.is_name, not w.can_filter, w.frequency)):
        if (narrowed := matches & wish.mask).any():
            met.append(wish)
            matches = narrowed
        else:
            unmet.append(wish)
    return met, unmet


def _choose_filters(wanted: list[TextWish], met: list[TextWish], parse: Parse) -> list[TextWish]:
    """Return those of the met wishes that filter.

    If some words of the request are not met, the items that have the others may not be what is
    meant either. Then only names filter, unless an order or a level would outrank the words.
    """
    able = [wish for wish in met if wish.can_filter]
    requested = [wish for wish in wanted if wish.term.is_requested and not wish.is_verb]
    is_short = len(requested) <= _MOST_FILTERS
    if is_short and all(wish in able for wish in requested):
        return able
    is_outranked = parse.has_move(AskBest) or (is_short and parse.has_constraint(soft=True))
    return [wish for wish in able if wish.is_name or (is_outranked and wish.term is able[0].term)]


def _standing_rules(wishes: _Sorted, lasting: list[Term], parse: Parse) -> Iterator[UserMove]:
    """Make a rule of words that come with "always" or "never", if they can filter."""
    for wish in wishes.required:
        if wish.term in lasting:
            yield Describe(any_of=wish.variants, attribute=wish.attribute, always=True)
    for wish in wishes.excluded:
        if wish.term in lasting:
            yield Describe(none_of=wish.variants, attribute=wish.attribute, always=True)
    kept = {wish.term for wish in wishes.required + wishes.excluded} | parse.used
    yield from _report(Problem.NOT_A_RULE, [term.text for term in lasting if term not in kept])


def _filters(wishes: _Sorted, lasting: list[Term], parse: Parse) -> Iterator[Describe]:
    """Yield one hard description for each column."""
    required = [wish for wish in wishes.required if wish.term not in lasting]
    excluded = [wish for wish in wishes.excluded if wish.term not in lasting]
    by_column: dict[str | None, Describe] = {}
    for wish in required + excluded:
        old = by_column.get(wish.attribute, Describe(attribute=wish.attribute))
        if wish in excluded:
            by_column[wish.attribute] = replace(old, none_of=old.none_of + wish.variants)
        elif len(wish.variants) == 1:
            by_column[wish.attribute] = replace(old, all_of=old.all_of + wish.variants)
        elif wish.fits_in_a_move(required):
            by_column[wish.attribute] = replace(old, any_of=wish.variants)
    for new in by_column.values():
        if new.wanted or new.none_of:
            yield _with_earlier_words(new, parse)


def _with_earlier_words(new: Describe, parse: Parse) -> Describe:
    """Add to an earlier description, or replace its wanted words. What it ruled out stays out."""
    old = parse.context.search.descriptions.get(new.key)
    if old is None:
        return new
    if _can_add(new, old, parse):
        return replace(new, also=True)
    if share_a_phrase(old.none_of, new.wanted):
        return new
    kept = (phrase for phrase in old.none_of if not share_a_phrase((phrase,), new.none_of))
    return replace(new, none_of=(*kept, *new.none_of))


def _can_add(new: Describe, old: Describe, parse: Parse) -> bool:
    """Return whether earlier words stay: unless the user takes them back, or no item has both."""
    if not new.wanted:
        return True
    if parse.whole.has(Cue.CORRECTION) or (old.any_of and new.any_of):
        return False
    return len(filter_by_descriptions(parse.catalog, [old, new], parse.matching_rows())) > 0


def _rankings(wishes: _Sorted, parse: Parse) -> Iterator[UserMove]:
    """Rank by the user's words, if the filters do not say it all, and report the guesses."""
    unfiltered = [wish for wish in wishes.wanted if not _is_said_by_a_filter(wish, wishes)]
    wanted = _usable(wishes.wanted) if _usable(unfiltered) else []
    refused = wishes.refused
    if not unfiltered:
        refused = [wish for wish in refused if wish not in wishes.excluded or not wish.variants]
    yield from soft_description(wanted, _usable(refused), parse)
    settled = wishes.required + wishes.missed
    guessed = [wish.text for wish in wanted if wish.is_weak and wish not in settled]
    yield from _report(Problem.ONLY_RANKED, guessed)


def _is_said_by_a_filter(wish: TextWish, wishes: _Sorted) -> bool:
    # Words that are required one by one are still better in a row.
    is_whole_term = not any(other.term is wish.term for other in wishes.wanted if other is not wish)
    return is_whole_term and wish in wishes.required and wish.fits_in_a_move(wishes.required)


def _usable(wishes: list[TextWish]) -> list[TextWish]:
    """Drop the wishes that are reported as left out, which must not rank either."""
    return [wish for wish in wishes if wish.problem is not Problem.NOT_UNDERSTOOD]


def _not_found(wishes: _Sorted) -> Iterator[Unclear]:
    missed = [wish for wish in wishes.missed if wish.term.is_requested or not wish.is_verb]
    missed += [wish for wish in wishes.refused if not wish.variants]
    problems: dict[str, Problem] = {}
    for wish in missed:
        if _is_missed_whole(wish.term, missed):  # one warning, and not one for each word
            problems[wish.term.text] = Problem.NOT_FOUND
        else:
            problems[wish.text] = wish.problem
    for problem in (Problem.NOT_FOUND, Problem.NOT_TOGETHER, Problem.NOT_UNDERSTOOD):
        yield from _report(problem, [text for text, own in problems.items() if own is problem])


def _is_missed_whole(term: Term, missed: list[TextWish]) -> bool:
    """Return whether no match has any word of a term, and no item at all has one of them."""
    own = [wish for wish in missed if wish.term is term]
    is_whole = " ".join(wish.text for wish in own) == term.text
    return is_whole and any(wish.problem is Problem.NOT_FOUND for wish in own)


def _report(problem: Problem, texts: list[str]) -> Iterator[Unclear]:
    if texts:
        yield Unclear(problem, ", ".join(texts[:_MOST_QUOTED]))
