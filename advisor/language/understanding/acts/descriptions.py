"""What no reading explained is searched for. Whatever cannot be found is named."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from advisor.catalog import Mask
from advisor.language.understanding.acts.turn import Turn
from advisor.language.understanding.acts.word_wishes import WordWish, refusal_in, wishes_in
from advisor.language.understanding.acts.wording import favoured_wording
from advisor.language.understanding.lexicon.cues import Cue
from advisor.language.understanding.lexicon.senses import Name, Words
from advisor.language.understanding.readings.story import Part
from advisor.language.understanding.scope.term import Stance, Term
from advisor.language.understanding.tokens.word_classes import is_content
from advisor.moves import AskBest, Constraint, Describe, Problem, ProvideRelax, Unclear, UserMove
from advisor.moves.description import WORDS
from advisor.retrieval.describing import fitting
from advisor.retrieval.rules import share_a_phrase

_MOST_TERMS = 20  # of one line
_SAYS_NOTHING = {"cuisine", "type", "place", "price", "address", "genre", "brand"}  # topics
_MOST_REQUIRED = 2  # phrases; more make a description, which no item need have word for word
_LEAST_LEFT = 0.3  # of the items, by a refusal; else the words are too usual to mean much
_MOST_NAMED = 5


def descriptions(turn: Turn) -> Iterator[UserMove]:
    """Words that the catalog has narrow the matches; the rest rank, or are named as unused."""
    clauses = list(filter(turn.is_searching, turn.clauses))
    for term in (term for clause in clauses for term in clause.terms if _is_idle(term, turn)):
        term.sense, term.reading = Words(turn.utterance.text(term.start, term.end)), None
    terms = [(t, c) for c in clauses for t in c.terms if t.is_words and t.part is not Part.STORY]
    terms, search = terms[:_MOST_TERMS], turn.context.search
    has_words = WORDS in search.descriptions or WORDS in search.soft_descriptions
    if has_words and any(term.stance in (Stance.WAIVE, Stance.DROP) for term, _ in terms):
        yield ProvideRelax(WORDS)
    left = _matches(turn) if terms else np.ones(len(turn.catalog), np.bool_)
    refusals = [
        refusal_in(t, turn) for t, _ in terms if t.stance in (Stance.REFUSE, Stance.REPLACE)
    ]
    ruled_out = [
        w
        for w in refusals
        if w.is_telling
        and (left & ~w.having).sum() > _LEAST_LEFT * left.sum() * (not w.phrases[0].is_in_names)
    ]
    for wish in ruled_out:
        left &= ~wish.having
    wishes = wishes_in([(t, c) for t, c in terms if t.stance is Stance.WANT], turn, left)
    required, missed = _required(wishes, turn, left)
    lasting = [term for term, clause in terms if clause.has(Cue.ALWAYS)]
    yield from _rules(required, ruled_out, lasting, turn)
    wanted, refused = ([w for w in own if w.term not in lasting] for own in (required, ruled_out))
    yield from _hard(wanted, refused, turn)
    # Words that are required one by one are still better in a row.
    parts = Counter(wish.term for wish in wishes)
    unsure = [
        w for w in wishes if w not in required or not w.fits_in(required) or parts[w.term] > 1
    ]
    disliked = [wish for wish in refusals if unsure or wish not in ruled_out or not wish.wordings]
    # What is reported as left out must not rank either.
    wishes, disliked = (_understood(own) for own in (wishes, disliked))
    yield from favoured_wording(turn, wishes if _understood(unsure) else [], disliked)
    guessed = [w.text for w in wishes if w not in required and w not in missed and w.is_weak]
    if guessed:
        yield Unclear(Problem.ONLY_RANKED, ", ".join(guessed[:_MOST_NAMED]))
    missed = [wish for wish in missed if wish.term.part is Part.REQUEST or not wish.is_verb]
    yield from _unfound([*missed, *(wish for wish in refusals if not wish.wordings)])


def _understood(wishes: list[WordWish]) -> list[WordWish]:
    return [wish for wish in wishes if wish.problem is not Problem.NOT_UNDERSTOOD]


def _is_idle(term: Term, turn: Turn) -> bool:
    """Whether a column's name or a hint came to nothing, so that its words are only words."""
    if (
        term in turn.used
        or term.part is not Part.REQUEST
        or term.stance not in (Stance.WANT, Stance.REFUSE)
    ):
        return False
    if not any(map(is_content, turn.utterance.tokens[term.start : term.end])) or term.has(
        Cue.NOUN, Cue.ASKS, Cue.ANYWHERE
    ):
        return False
    if isinstance(term.sense, Name):
        about = {getattr(move, "attribute", None) for move in turn.moves}
        topics = {
            turn.lexicon.meaning(name).topic or name
            for name in about
            if name in turn.catalog.contents.shown
        }
        own = turn.lexicon.meaning(term.sense.attribute).topic or term.sense.attribute
        return (
            own not in topics | _SAYS_NOTHING
            and not turn.context.has_item
            and not turn.whole.has(Cue.KEEP)
        )
    hints = term.reading.hints if term.reading and term.sense is None else ()
    return any(not isinstance(hint.wish, Words) for hint in hints)


def _matches(turn: Turn) -> Mask:
    """The items that meet the line's other wishes; all, if none does."""
    described = [move for move in turn.moves if isinstance(move, Describe)]
    rows, left = (
        fitting(turn.catalog, described, turn.matches()),
        np.zeros(len(turn.catalog), np.bool_),
    )
    left[rows if len(rows) else slice(None)] = True
    return left


def _required(
    wishes: list[WordWish], turn: Turn, left: Mask
) -> tuple[list[WordWish], list[WordWish]]:
    """The wishes that filter, and those that no item meets along with the rest.

    If some words of the request are not met, the items that have the others may not be what is
    meant either. Then only names filter, unless an order or a level would outrank the words.
    """
    met, missed, allowed = [], [], left
    for wish in sorted(wishes, key=lambda w: (not w.is_certain, not w.is_telling, w.frequency)):
        if (left & wish.having).any():
            met.append(wish)
            left = left & wish.having
        else:
            missed.append(wish)
    requested = [wish for wish in wishes if wish.term.part is Part.REQUEST and not wish.is_verb]
    is_short = len(requested) <= _MOST_REQUIRED
    is_explained = is_short and all(wish.is_telling and wish in met for wish in requested)
    has_level = any(isinstance(move, Constraint) and move.soft for move in turn.moves)
    is_outranked = turn.said(AskBest) or (has_level and is_short)
    telling = [wish for wish in met if wish.is_telling]
    required = [
        wish
        for wish in telling
        if wish.is_certain or is_explained or (is_outranked and wish.term is telling[0].term)
    ]
    for wish in required:
        allowed = allowed & wish.having
    # What only words that rank stand in the way of is not missing.
    missed = [wish for wish in missed if wish.is_certain or not (allowed & wish.having).any()]
    certain = [wish for wish in missed if wish.is_certain and wish.is_telling and wish.wordings]
    return required + certain, [wish for wish in wishes if wish in missed and wish not in certain]


def _rules(
    required: list[WordWish], ruled_out: list[WordWish], lasting: list[Term], turn: Turn
) -> Iterator[UserMove]:
    """Words that come with "always" or "never" make a rule, if they are sure enough to filter."""
    for wish in (wish for wish in required if wish.term in lasting):
        yield Describe(any_of=wish.wordings, attribute=wish.attribute, always=True)
    for wish in (wish for wish in ruled_out if wish.term in lasting):
        yield Describe(none_of=wish.wordings, attribute=wish.attribute, always=True)
    kept = {wish.term for wish in (*required, *ruled_out)} | turn.used
    if unkept := [term.words for term in lasting if term not in kept]:
        yield Unclear(Problem.NOT_A_RULE, ", ".join(unkept[:_MOST_NAMED]))


def _hard(required: list[WordWish], ruled_out: list[WordWish], turn: Turn) -> Iterator[Describe]:
    """One move for each column."""
    by_column: dict[str | None, Describe] = {}
    for wish in (*required, *ruled_out):
        old = by_column.get(wish.attribute, Describe(attribute=wish.attribute))
        if wish in ruled_out:
            by_column[wish.attribute] = replace(old, none_of=old.none_of + wish.wordings)
        elif len(wish.wordings) == 1:
            by_column[wish.attribute] = replace(old, all_of=old.all_of + wish.wordings)
        elif wish.fits_in(required):
            by_column[wish.attribute] = replace(old, any_of=wish.wordings)
    yield from (
        replace(new, also=True) if _adds(new, turn) else _keeping_refusals(new, turn)
        for new in by_column.values()
        if new.wanted or new.none_of
    )


def _keeping_refusals(new: Describe, turn: Turn) -> Describe:
    """New words replace the wanted ones, but what was ruled out stays out, unless asked for."""
    old = turn.context.search.descriptions.get(new.key, Describe())
    if share_a_phrase(old.none_of, new.wanted):
        return new
    kept = (phrase for phrase in old.none_of if not share_a_phrase((phrase,), new.none_of))
    return replace(new, none_of=(*kept, *new.none_of))


def _adds(new: Describe, turn: Turn) -> bool:
    """Earlier words stay, unless the user takes them back or no item has both."""
    old = turn.context.search.descriptions.get(new.key)
    if (
        old is None
        or (new.wanted and turn.whole.has(Cue.CORRECTION))
        or (old.any_of and new.any_of)
    ):
        return False
    return not new.wanted or bool(len(fitting(turn.catalog, [old, new], turn.matches())))


def _unfound(missed: list[WordWish]) -> Iterator[Unclear]:
    for problem in (Problem.NOT_FOUND, Problem.NOT_TOGETHER, Problem.NOT_UNDERSTOOD):
        texts = dict.fromkeys(wish.text for wish in missed if wish.problem is problem)
        if texts:
            yield Unclear(problem, ", ".join(list(texts)[:_MOST_NAMED]))
