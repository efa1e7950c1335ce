"""What it means to name a column without a value: a question about it, a critique, or nothing."""

from advisor.language.understanding.acts.parse import Parse
from advisor.language.understanding.lexicon.cues import Cue
from advisor.language.understanding.lexicon.senses import ColumnName
from advisor.language.understanding.scope.clauses import Clause
from advisor.language.understanding.scope.terms import Stance, Term
from advisor.moves import AskDetail, Critique, QueryValues, UserMove


def column_question(
    term: Term, name: ColumnName, clause: Clause, item_id: str | None, parse: Parse
) -> UserMove | None:
    """Return the move that a column's name makes, if any. `item_id` is None for the offer."""
    if term.has(Cue.ANYWHERE) or term.stance is Stance.REFUSE:
        return None
    has_item = parse.context.has_item or item_id is not None
    if name.attribute in parse.catalog.columns:
        if clause.before(term, 1).has(Cue.ANOTHER):
            return _another_value(name, clause, item_id, has_item=has_item)
        if _asks_for_the_values(term, name, clause, has_item=has_item):
            return QueryValues(name.attribute)
    if _asks_for_a_detail(term, name, clause, parse, has_item=has_item):
        return AskDetail(name.attribute, item_id)
    return None


def _another_value(
    name: ColumnName, clause: Clause, item_id: str | None, *, has_item: bool
) -> UserMove | None:
    """Return a critique for "another cuisine", and a question for "what other cuisines?"."""
    if (name.loose and clause.has(Cue.NOUN)) or clause.states_a_value:
        return None
    if has_item and not clause.has(Cue.WHAT, Cue.OPTIONS):
        return Critique(attribute=name.attribute, direction="other", item_id=item_id)
    return QueryValues(name.attribute)


def _asks_for_the_values(term: Term, name: ColumnName, clause: Clause, *, has_item: bool) -> bool:
    """Return True for "what cuisines are there?", but not for "what cuisine?" about an offer."""
    if term.stance is Stance.INQUIRE or clause.states_a_value:
        return False
    follows_what = clause.before(term, 1).has(Cue.WHAT)
    if clause.has(Cue.OPTIONS, Cue.LIST):
        is_asked = clause.has(Cue.WHAT, Cue.TELL, Cue.LIST, Cue.SHOW)
        return is_asked and (follows_what or not name.loose)
    return follows_what and (not has_item or term.text.endswith("s"))


def _asks_for_a_detail(
    term: Term, name: ColumnName, clause: Clause, parse: Parse, *, has_item: bool
) -> bool:
    is_inquiry = term.stance is Stance.INQUIRE
    if term.has(Cue.ASKS):
        return is_inquiry or not clause.states_a_value
    # A column that is only shown, such as a phone number, cannot be wished for.
    cannot_be_a_wish = is_inquiry or name.attribute not in parse.catalog.columns
    if name.loose:
        return _is_asked_for(term, clause) and (has_item or cannot_be_a_wish)
    if cannot_be_a_wish:
        # "With notes of honey" describes an item, and does not ask for its notes.
        return not ("with" in term.fillers and parse.utterance[term.end].word == "of")
    if name.attribute in parse.lexicon.features or clause.states_a_value:
        return False
    is_asked = has_item or clause.has(Cue.TELL, Cue.ITS, Cue.ABOUT)
    return is_asked and not clause.has(Cue.ANOTHER, Cue.KEEP)


def _is_asked_for(term: Term, clause: Clause) -> bool:
    """Return whether a loose name follows "what is the", stands alone, or is in a list of names."""
    before = clause.before(term, 2)
    is_introduced = before.has(Cue.TELL, Cue.ITS, Cue.WHAT)
    is_alone = len(clause.terms) == 1 and clause.is_question
    is_listed = before.has(Cue.AND, Cue.COMMA) and any(t.is_column_name for t in before.terms)
    return (is_introduced or is_alone or is_listed) and not clause.states_a_value
