"""Questions and critiques about a column, or about the item that is named or on offer."""

from collections.abc import Iterator

from advisor.language.understanding.acts.column_questions import column_question
from advisor.language.understanding.acts.critiques import degree_moves
from advisor.language.understanding.acts.parse import Parse
from advisor.language.understanding.lexicon.cues import Cue
from advisor.language.understanding.lexicon.senses import ColumnName, Degree
from advisor.language.understanding.scope.clauses import Clause
from advisor.language.understanding.scope.terms import GIVEN_UP, Stance, Term, column_of
from advisor.moves import AskDetail, Critique, Problem, RejectItem, Unclear, UserMove


def requests(parse: Parse) -> Iterator[UserMove]:
    """Read what each clause asks, term by term and then as a whole."""
    for clause in parse.clauses:
        named = clause.item or parse.whole.item
        item_id = named.item_id if named else parse.context.focus  # None means the offer
        moves = [m for term in clause.entities for m in _term_moves(term, clause, item_id, parse)]
        yield from moves
        if parse.context.has_item or item_id is not None:
            yield from _clause_moves(clause, item_id, has_moves=bool(moves))


def _term_moves(term: Term, clause: Clause, item_id: str | None, parse: Parse) -> list[UserMove]:
    if term.stance in GIVEN_UP:
        return []
    match term.sense:
        case Unclear() as unclear:
            is_detail = _asks_about(term, clause) and unclear.problem is not Problem.WHICH_ITEM
            if is_detail and (parse.context.has_item or item_id):
                return [AskDetail(unclear.attribute or term.text, item_id)]
            return [unclear]
        case ColumnName() as name:
            move = column_question(term, name, clause, item_id, parse)
            return [move] if move else []
        case Degree() as degree if term.stance is Stance.WANT:
            return degree_moves(degree, item_id, parse)
    if term.stance is Stance.INQUIRE and (attribute := column_of(term)):
        return [AskDetail(attribute, item_id)]
    return []


def _asks_about(term: Term, clause: Clause) -> bool:
    is_introduced = clause.before(term, 2).has(Cue.TELL, Cue.ITS)
    return term.stance is Stance.INQUIRE or term.has(Cue.ASKS) or is_introduced


def _clause_moves(clause: Clause, item_id: str | None, *, has_moves: bool) -> Iterator[UserMove]:
    text = " ".join(term.text for term in clause.free_text)
    if clause.has(Cue.SIMILAR) and (clause.item or not text):
        yield Critique(direction="similar", item_id=item_id)
    elif not has_moves and not _asks_for_other_items(clause):
        yield from _about_the_item(clause, text, item_id)


def _asks_for_other_items(clause: Clause) -> bool:
    return clause.has(Cue.ANOTHER) or (clause.states_a_value and not clause.item)


def _about_the_item(clause: Clause, text: str, item_id: str | None) -> Iterator[UserMove]:
    if clause.has(Cue.ABOUT):
        yield AskDetail(item_id=item_id)
    elif clause.asks_about_it or (clause.asks_how_many and text):
        yield AskDetail(text or None, item_id)  # "Do they have karaoke?", which no column says
    elif clause.has(Cue.BETTER) and not clause.has(Cue.THAN):
        yield RejectItem(item_id)
