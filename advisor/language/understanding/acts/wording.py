"""The user's own wording, as a soft description that ranks by words and by meaning."""

from collections.abc import Iterator

from advisor.catalog.schema import Role
from advisor.language.understanding.acts.phrases import phrase_of
from advisor.language.understanding.acts.turn import Turn
from advisor.language.understanding.acts.word_wishes import WordWish
from advisor.language.understanding.lexicon.cues import Cue
from advisor.language.understanding.lexicon.senses import Values, Words
from advisor.language.understanding.readings.evidence import Evidence
from advisor.language.understanding.readings.story import Part
from advisor.language.understanding.scope.clauses import Clause
from advisor.language.understanding.scope.term import Stance, Term
from advisor.moves import AskBest, Constraint, Describe, UserMove

_A_WORD_FROM = 1.5  # on the Zipf scale; the model knows nothing of anything rarer
_TOO_FEW, _SOME = 0.01, 0.15  # of the matches
_PAIRED = (" & ", " and ", "/")


def favoured_wording(
    turn: Turn, wanted: list[WordWish], disliked: list[WordWish]
) -> Iterator[Describe]:
    """Nothing if neither the words nor their meaning could rank the items."""
    if turn.whole.things:
        wanted = [wish for wish in wanted if wish.term.part is Part.REQUEST] or wanted
    if not any(wish.wordings for wish in wanted + disliked):
        is_english = any(wish.frequency >= _A_WORD_FROM for wish in wanted + disliked)
        if not is_english or turn.catalog.vectors is None:
            wanted = disliked = []
    terms = {wish.term for wish in wanted}
    by_clause = ((clause, [t for t in clause.terms if t in terms]) for clause in turn.clauses)
    wordings = [_wording(clause, own, turn) for clause, own in by_clause if own]
    unsaid = (wish for wish in wanted if wish.wordings and wish.wordings[0] != wish.phrases[0].text)
    synonyms = [wish.wordings[0] for wish in unsaid]
    any_of = dict.fromkeys([*wordings, *synonyms, *_hinted_words(turn, has_wording=bool(wordings))])
    none_of = dict.fromkeys(wish.term.words for wish in disliked)
    if any_of or none_of:
        also = bool(turn.context.search.soft_descriptions) and not turn.whole.has(Cue.CORRECTION)
        yield Describe(tuple(any_of), none_of=tuple(none_of), also=also, soft=True)


def _wording(clause: Clause, terms: list[Term], turn: Turn) -> str:
    """From the first of the terms to the last; the whole clause if it has no other wish."""
    refusals = [term for term in clause.terms if term.has(Cue.NOT, Cue.INSTEAD_OF)]
    start, end = terms[0].start, terms[-1].end
    if any(start < refusal.start < end for refusal in refusals):
        return ", ".join(term.words for term in terms)
    if not clause.things:
        first = next(term for term in clause.terms if not term.has(Cue.SOFT))
        if not any(refusal.start < start for refusal in refusals):
            start = first.start - len(first.follows)
            start += turn.utterance[start].word in ("and", "but", "so", "because")
        end = clause.terms[-1].end if all(refusal.start < start for refusal in refusals) else end
    return turn.utterance.typed(start, end)


def _hinted_words(turn: Turn, *, has_wording: bool) -> Iterator[str]:
    for term in _wanted_terms(turn):
        hints = term.reading.hints if term.reading else ()
        if words := [hint.wish.text for hint in hints if isinstance(hint.wish, Words)]:
            turn.used.add(term)
            yield from [term.words] if has_wording else [term.words, *words[:2]]


def finer_points(turn: Turn) -> Iterator[UserMove]:
    """Of the Japanese places, those named for sushi come first; of "Smoothies & Shakes", shakes."""
    catalog, names = turn.catalog, turn.catalog.contents.schema.with_role(Role.NAME)[:1]
    columns = [
        *names,
        *(
            attribute.name
            for attribute in catalog.texts
            if attribute.meaning.topic == "description"
        ),
    ]
    is_outranked = turn.said(AskBest) or any(
        isinstance(m, Constraint) and m.soft for m in turn.moves
    )
    for term in filter(_says_more, _wanted_terms(turn)):
        rows, found = turn.matches(), (phrase_of(term.words, catalog, column) for column in columns)
        best = max(found, key=lambda phrase: phrase.having[rows].sum(), default=None)
        if best and _TOO_FEW * len(rows) < best.having[rows].sum() < len(rows):
            yield Describe(
                best.wordings,
                attribute=best.attribute,
                soft=not (is_outranked and best.having[rows].mean() >= _SOME),
            )


def refused_names(turn: Turn) -> Iterator[UserMove]:
    """Whoever refuses the type "boots" would rather not see what is only called a boot."""
    column = next(iter(turn.catalog.contents.schema.with_role(Role.NAME)), None)
    refused = (
        t for t in turn.whole.things if t.stance is Stance.REFUSE and isinstance(t.sense, Values)
    )
    words = [
        term.words
        for term in refused
        if column and turn.catalog.columns[term.attribute or ""].has_words
    ]
    rows = turn.matches() if words else turn.catalog.rows[:0]
    named = tuple(
        text for text in words if phrase_of(text, turn.catalog, column).having[rows].sum() > 1
    )
    if named:
        yield Describe(none_of=named, attribute=column, also=True, soft=True)


def _says_more(term: Term) -> bool:
    if term.reading is None or not isinstance(term.sense, Values):
        return False
    is_half = all(any(mark in str(value) for mark in _PAIRED) for value in term.sense.values)
    evidence = term.reading.evidence
    return Evidence.BROADER in evidence or (is_half and Evidence.CORE_OF_VALUE in evidence)


def _wanted_terms(turn: Turn) -> Iterator[Term]:
    clauses = filter(turn.is_searching, turn.clauses)
    return (term for clause in clauses for term in clause.terms if term.stance is Stance.WANT)
