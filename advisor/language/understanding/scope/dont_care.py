"""The scope of "I don't care", "forget" and "any"."""

from itertools import takewhile

from advisor.language.understanding.lexicon.cues import Cue
from advisor.language.understanding.lexicon.lexicon import Lexicon
from advisor.language.understanding.lexicon.senses import ItemReference, Wish
from advisor.language.understanding.scope.clauses import Clause
from advisor.language.understanding.scope.negation import LONGEST_SCOPE, apply_cue
from advisor.language.understanding.scope.terms import APPROVING, Stance, Term


def waive(cue: Term, clause: Clause) -> None:
    """Mark what "I don't care" or "forget" is about.

    That is the column names after it, or else those before it; failing those, the nearest value.
    "I don't care if it's cheap" waives the price, but "I don't mind Thai" asks for Thai.
    """
    later = clause.after(cue, LONGEST_SCOPE)
    if later.terms:
        later.terms[0].cues.discard(Cue.ANOTHER)  # "no need for another"
    nearest_first = later.entities or clause.before(cue).entities[::-1]
    drops = cue.has(Cue.DROP)
    scope = list(takewhile(lambda term: term.is_column_name, nearest_first))
    value_is_wanted = cue.has(Cue.TOLERANT) or (drops and not later.entities)
    if not scope and not value_is_wanted:
        scope = [term for term in nearest_first[:1] if isinstance(term.sense, Wish | ItemReference)]
    stance, fallback = (Stance.DROP, Cue.DROP) if drops else (Stance.WAIVE, Cue.INDIFFERENT)
    apply_cue(cue, scope, stance, fallback)
    if not scope and not cue.has(Cue.TOLERANT):
        for term in clause.free_text:
            term.stance = stance


def waive_any(cue: Term, clause: Clause, lexicon: Lexicon) -> None:
    """Mark what "any" waives: the price in "any price", but nothing in "any parking?".

    On its own, as in "any is fine", it means "don't care".
    """
    if cue.text.lower() == "all" and cue.fillers:
        return  # "we can all play"
    rest = clause.after(cue).terms
    is_approved = clause.after(cue, 3).has(*APPROVING)
    if cue.has(Cue.ANYWHERE):
        if is_approved or all(term.has(Cue.IN) or term.is_column_name for term in rest[:2]):
            cue.stance = Stance.WAIVE
        return
    names = _leading_column_names(rest)
    if not is_approved:
        names = [term for term in names if term.attribute not in lexicon.features]
    stands_alone = all(term.has(*APPROVING, Cue.DOES, Cue.NOUN) for term in rest)
    if names or (stands_alone and not clause.is_question):
        apply_cue(cue, names, Stance.WAIVE, Cue.INDIFFERENT)


def _leading_column_names(terms: list[Term]) -> list[Term]:
    run = takewhile(lambda term: term.is_column_name or term.has(Cue.OR, Cue.AND), terms)
    names = [term for term in run if term.sense]
    if len(terms) > 1 and isinstance(terms[1].sense, Wish):  # "anything from Peru"
        return [term for term in names if not term.is_loose_name]
    return names
