"""What it means to mention an item, by name or by position, without asking about a column."""

from collections.abc import Iterator

from advisor.language.understanding.acts.acceptance import (
    accept_named,
    is_acceptance,
    unsure_choice,
)
from advisor.language.understanding.acts.parse import Parse
from advisor.language.understanding.lexicon.cues import Cue
from advisor.language.understanding.lexicon.senses import ItemReference
from advisor.language.understanding.scope.clauses import Clause
from advisor.language.understanding.scope.segments import is_question
from advisor.language.understanding.scope.terms import APPROVING, GIVEN_UP, NEGATED, Term
from advisor.moves import AskCompare, AskDetail, Critique, RejectItem, UserMove


def named_items(parse: Parse) -> Iterator[UserMove]:
    """Accept, reject, compare or ask about each item that no earlier move is about."""
    discussed = {move.item_id for move in parse.moves if isinstance(move, AskDetail | Critique)}
    for clause in parse.clauses:
        for term in clause.terms:
            if term.item and term.item.item_id not in discussed:
                yield from _moves_about(term, term.item, clause, parse)


def _moves_about(term: Term, named: ItemReference, clause: Clause, parse: Parse) -> list[UserMove]:
    if term.stance in NEGATED + GIVEN_UP:
        return list(map(RejectItem, named.item_ids))
    if named.others:
        return [AskCompare(named.item_ids)]
    if not parse.moves and is_acceptance(parse, term):
        return [accept_named(named, parse)]
    if parse.whole.has(Cue.ANOTHER) and not clause.has(*APPROVING):
        return [RejectItem(named.item_id)]
    if not parse.moves and _is_favoured(term, parse):
        return [unsure_choice(named.item_id)]
    return [AskDetail(item_id=named.item_id)]


def _is_favoured(term: Term, parse: Parse) -> bool:
    is_asked = is_question(parse.utterance.segment_at(term.start), parse.utterance)
    return parse.whole.has(Cue.TAKE, Cue.GOOD, Cue.YES, Cue.WANT) and not is_asked
