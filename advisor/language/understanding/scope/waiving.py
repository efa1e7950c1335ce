"""How far "I don't care", "forget" and "any" reach."""

from itertools import takewhile

from advisor.language.understanding.lexicon.cues import Cue
from advisor.language.understanding.lexicon.senses import Name, Named, Wish
from advisor.language.understanding.readings.utterance import Utterance
from advisor.language.understanding.scope.clauses import Clause
from advisor.language.understanding.scope.negation import LONGEST_REACH, take
from advisor.language.understanding.scope.term import APPROVING, Stance, Term


def waive(cue: Term, clause: Clause, utterance: Utterance) -> None:
    """It takes the names after it, or else those before it; failing those, the nearest value.

    "I don't care if it's cheap" waives the price, but "I don't mind Thai" asks for Thai.
    """
    later = clause.after(cue, LONGEST_REACH)
    for term in later.terms[:1]:
        term.cues.discard(Cue.ANOTHER)  # "no need for another"
    near = later.things or clause.before(cue).things[::-1]
    names = list(takewhile(lambda term: isinstance(term.sense, Name), near))
    drops = cue.has(Cue.DROP)
    is_wish = cue.has(Cue.TOLERANT) or (drops and not later.things)
    values = [] if is_wish else [term for term in near[:1] if isinstance(term.sense, Wish | Named)]
    stance = Stance.DROP if drops else Stance.WAIVE
    take(cue, names or values, stance, Cue.DROP if drops else Cue.INDIFFERENT)
    for term in clause.terms if not (names or values or cue.has(Cue.TOLERANT)) else ():
        term.stance = stance if term.is_words else term.stance


def waive_any(cue: Term, clause: Clause, utterance: Utterance) -> None:
    """Waives in "any price", asks in "any parking?", and answers in "any is fine"."""
    rest = clause.after(cue)
    if cue.words.lower() == "all" and cue.follows:
        return  # "we can all play"
    is_approved = clause.after(cue, 3).has(*APPROVING)
    if cue.has(Cue.ANYWHERE):
        vaguely = all(term.has(Cue.IN) or isinstance(term.sense, Name) for term in rest.terms[:2])
        cue.stance = Stance.WAIVE if is_approved or vaguely else cue.stance
        return
    run = takewhile(lambda t: isinstance(t.sense, Name) or t.has(Cue.OR, Cue.AND), rest.terms)
    features = utterance.lexicon.features
    names = [t for t in run if t.sense and (is_approved or t.attribute not in features)]
    if any(isinstance(term.sense, Wish) for term in rest.terms[1:2]):
        names = [term for term in names if not term.is_loose_name]  # "anything from Peru"
    stands_alone = all(term.has(*APPROVING, Cue.DOES, Cue.NOUN) for term in rest.terms)
    if names or (stands_alone and not clause.is_question):
        take(cue, names, Stance.WAIVE, Cue.INDIFFERENT)
