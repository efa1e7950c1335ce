"""What it means to name a column with no value: a question about it, or nothing."""

from advisor.language.understanding.acts.turn import Turn
from advisor.language.understanding.lexicon.cues import Cue
from advisor.language.understanding.lexicon.senses import Name
from advisor.language.understanding.scope.clauses import Clause
from advisor.language.understanding.scope.term import Stance, Term
from advisor.moves import AskDetail, Critique, QueryValues, UserMove


def of_name(
    term: Term, name: Name, clause: Clause, item_id: str | None, turn: Turn
) -> UserMove | None:
    """The move that a bare name makes, if any. `item_id` is an item other than the offer."""
    has_item = turn.context.has_item or item_id is not None
    attribute, has_values = name.attribute, name.attribute in turn.catalog.columns
    if term.has(Cue.ANYWHERE) or term.stance is Stance.REFUSE:
        return None
    if clause.before(term, 1).has(Cue.ANOTHER) and has_values:
        return _another(name, clause, item_id, has_item=has_item)
    if (
        term.stance is not Stance.INQUIRE
        and has_values
        and _asks_which(term, name, clause, has_item=has_item)
    ):
        return QueryValues(attribute)
    if term.has(Cue.ASKS):
        asks = term.stance is Stance.INQUIRE or not clause.states_a_value
    elif name.loose:
        asks = _is_pointed_at(term, clause) and (
            has_item or not has_values or term.stance is Stance.INQUIRE
        )
    else:
        asks = (
            term.stance is Stance.INQUIRE
            or not has_values
            or _is_no_wish(name, clause, turn, has_item=has_item)
        )
    return AskDetail(attribute, item_id) if asks else None


def _another(name: Name, clause: Clause, item_id: str | None, *, has_item: bool) -> UserMove | None:
    """A critique for "another cuisine", and the values for "what other cuisines?"."""
    if (name.loose and clause.has(Cue.NOUN)) or clause.states_a_value:
        return None
    if has_item and not clause.has(Cue.WHAT, Cue.OPTIONS):
        return Critique(attribute=name.attribute, direction="other", item_id=item_id)
    return QueryValues(name.attribute)


def _asks_which(term: Term, name: Name, clause: Clause, *, has_item: bool) -> bool:
    """True of "what cuisines are there?", but not of "what cuisine?" about an offer."""
    follows_what = clause.before(term, 1).has(Cue.WHAT)
    if clause.states_a_value:
        return False
    if clause.has(Cue.OPTIONS, Cue.LIST):
        return clause.has(Cue.WHAT, Cue.TELL, Cue.LIST, Cue.SHOW) and (
            follows_what or not name.loose
        )
    return follows_what and (not has_item or term.words.endswith("s"))


def _is_pointed_at(term: Term, clause: Clause) -> bool:
    """A loose name asks only after "what is the", on its own, or in a list of names."""
    before = clause.before(term, 2)
    is_alone = len(clause.terms) == 1 and clause.is_question
    is_listed = before.has(Cue.AND, Cue.COMMA) and any(
        isinstance(t.sense, Name) for t in before.terms
    )
    is_asked = before.has(Cue.TELL, Cue.ITS, Cue.WHAT)
    return (is_asked or is_alone or is_listed) and not clause.states_a_value


def _is_no_wish(name: Name, clause: Clause, turn: Turn, *, has_item: bool) -> bool:
    is_wish = name.attribute in turn.lexicon.features or clause.states_a_value
    is_asked = has_item or clause.has(Cue.TELL, Cue.ITS, Cue.ABOUT)
    return is_asked and not is_wish and not clause.has(Cue.ANOTHER, Cue.KEEP)
