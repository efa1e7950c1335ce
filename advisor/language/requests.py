"""Step 6: the questions and critiques in a turn, and what it does with the items that it names."""

from dataclasses import dataclass, replace

import numpy as np

from advisor.catalog import NumberColumn
from advisor.language.clauses import Clause
from advisor.language.lexicon import Lexicon
from advisor.language.senses import Degree, Name, Named
from advisor.language.setting import Setting
from advisor.language.term import APPROVING, Stance, Term
from advisor.moves import (
    AcceptItem,
    AskBest,
    AskDetail,
    Constraint,
    Critique,
    Problem,
    QueryValues,
    RejectItem,
    Unclear,
    UserMove,
)


def requests(
    clauses: list[Clause], turn: Clause, lexicon: Lexicon, setting: Setting
) -> list[UserMove]:
    moves: list[UserMove] = []
    for clause in clauses:
        named = clause.item or turn.item
        moves += _Requests(
            clause, lexicon, setting, named.item_id if named else setting.focus
        ).moves()
    discussed = {move.item_id for move in moves if isinstance(move, AskDetail | Critique)}
    for clause in clauses:
        for term in clause.terms:
            if isinstance(term.sense, Named) and term.sense.item_id not in discussed:
                moves.append(_choice(term, term.sense.item_id, clause, turn, setting))
    return moves


def _choice(term: Term, item_id: str, clause: Clause, turn: Clause, setting: Setting) -> UserMove:
    """What naming an item means when nothing is asked about it."""
    if term.stance in (Stance.REFUSE, Stance.REPLACE):
        return RejectItem(item_id)
    is_picked = item_id in setting.on_show and (turn.has(*APPROVING) or len(setting.on_show) > 1)
    if item_id in setting.earlier.passed and not clause.has("than"):
        is_picked = clause.has(*APPROVING) or (len(clause.terms) == 1 and turn.has(*APPROVING))
    if clause.has("take") or (is_picked and not clause.is_question and not clause.has("about")):
        return AcceptItem(item_id)
    return RejectItem(item_id) if turn.has("another") else AskDetail(item_id=item_id)


@dataclass
class _Requests:
    clause: Clause
    lexicon: Lexicon
    setting: Setting
    item_id: str | None  # the item that the clause is about, unless it is the one on offer

    @property
    def _has_item(self) -> bool:
        return self.setting.has_item or self.item_id is not None

    def moves(self) -> list[UserMove]:
        clause = self.clause
        moves = [move for term in clause.things for move in self._of(term)]
        if not self._has_item:
            return moves
        if clause.has("similar"):
            return [*moves, Critique(direction="similar", item_id=self.item_id)]
        if moves or clause.has("another") or (clause.states_a_value and not clause.item):
            return moves
        if clause.has("about"):
            return [AskDetail(item_id=self.item_id)]
        # "Do they have karaoke?" asks for a detail that the catalog lacks.
        unknown = " ".join(term.words for term in clause.terms if term.is_unknown)
        asks = clause.has("is_it", "do_they") and (
            clause.is_question or Clause(clause.terms[:1]).has("is_it", "do_they")
        )
        return [AskDetail(unknown or None, self.item_id)] if asks else []

    def _of(self, term: Term) -> list[UserMove]:
        move: UserMove | None = None
        match term.sense:
            case _ if term.stance in (Stance.WAIVE, Stance.DROP):
                pass
            case Unclear() as unclear:
                return self._of_unclear(term, unclear)
            case Degree() as degree:
                move = self._of_degree(term, degree)
            case Name() as name:
                move = self._of_name(term, name)
            case _ if term.stance is Stance.INQUIRE and term.attribute:
                move = AskDetail(term.attribute, self.item_id)
        return [move] if move else []

    def _of_unclear(self, term: Term, unclear: Unclear) -> list[UserMove]:
        is_asked = (
            term.stance is Stance.INQUIRE
            or term.has("asks")
            or (term.has("lacking") and self.clause.before(term, 2).has("tell", "its"))
        )
        if is_asked and unclear.problem is not Problem.WHICH_ITEM:
            about = dict.fromkeys(choice.attribute for choice in unclear.choices)
            return [
                AskDetail(name, self.item_id) for name in about or [unclear.attribute or term.words]
            ]
        if term.stance is Stance.WANT:
            return [unclear]
        if unclear.problem is Problem.AMBIGUOUS:
            refusals = (
                Constraint(c.attribute, none_of=c.any_of) if c.any_of else c
                for c in unclear.choices
            )
            return [replace(unclear, choices=tuple(refusals))]
        return [unclear]

    def _of_name(self, term: Term, name: Name) -> UserMove | None:
        clause, attribute = self.clause, name.attribute
        just_before = clause.before(term, 2)
        is_shown_only = attribute not in self.lexicon.catalog.columns
        if term.stance is Stance.REFUSE and (qualifier := clause.qualifier_of(term)):
            return Unclear(Problem.NOT_UNDERSTOOD, f"{qualifier.words} {term.words}")
        if term.has("anywhere") or term.stance is Stance.REFUSE:
            return None
        if clause.before(term, 1).has("another") and not is_shown_only:
            if (name.loose and clause.has("noun")) or clause.states_a_value:
                return None
            if self._has_item and not clause.has("what", "options"):
                return Critique(attribute=attribute, direction="other", item_id=self.item_id)
            return QueryValues(attribute)
        if term.stance is not Stance.INQUIRE and not is_shown_only and self._asks_which(term, name):
            return QueryValues(attribute)
        return (
            AskDetail(attribute, self.item_id) if self._asks_for(term, name, just_before) else None
        )

    def _asks_which(self, term: Term, name: Name) -> bool:
        """True of "what cuisines are there?", but not of "what cuisine?" about an offer."""
        clause = self.clause
        if clause.has("options", "list") and not clause.states_a_value:
            return clause.has("what", "tell", "list", "show") and (
                not name.loose or clause.before(term, 1).has("what")
            )
        return clause.before(term, 1).has("what") and (
            not self._has_item or term.words.endswith("s")
        )

    def _asks_for(self, term: Term, name: Name, just_before: Clause) -> bool:
        """Whether a bare name asks for the item's value."""
        clause, is_inquiry = self.clause, term.stance is Stance.INQUIRE
        if term.has("asks"):
            return is_inquiry or not clause.states_a_value
        if name.loose:
            is_pointed_at = just_before.has("tell", "its", "what") or (
                len(clause.terms) == 1 and clause.is_question
            )
            is_listed = just_before.has("and", "comma") and any(
                isinstance(t.sense, Name) for t in just_before.terms
            )
            is_detail = (
                name.attribute not in self.lexicon.catalog.columns or self._has_item or is_inquiry
            )
            return (is_pointed_at or is_listed) and is_detail and not clause.states_a_value
        if is_inquiry or name.attribute not in self.lexicon.catalog.columns:
            return True
        is_wish = (
            name.attribute in self.lexicon.features
            or clause.states_a_value
            or clause.has("another", "keep")
        )
        return not is_wish and (self._has_item or clause.has("tell", "its", "about"))

    def _of_degree(self, term: Term, degree: Degree) -> UserMove | None:
        if not degree.attributes:
            if term.has("better"):
                return RejectItem(self.item_id) if self._has_item else None
            return None if term.cues else Unclear(Problem.MISSING_ATTRIBUTE, term.words)
        if term.stance is Stance.INQUIRE:
            return AskDetail(degree.attributes[0], self.item_id)
        if degree.extreme:
            columns = self.lexicon.catalog.columns
            finest = max(
                degree.attributes, key=lambda name: isinstance(columns[name], NumberColumn)
            )
            return AskBest(finest, degree.direction)
        if term.stance is Stance.WANT and self._has_item:
            return Critique(
                attribute=self._with_room(degree), direction=degree.direction, item_id=self.item_id
            )
        return None

    def _with_room(self, degree: Degree) -> str:
        """Of price band and cost, say, the first on which the item is not already at the end."""
        catalog = self.lexicon.catalog
        row = catalog.row_of(self.item_id or self.setting.on_show[0])
        beyond = np.greater if degree.direction == "more" else np.less
        for name in degree.attributes[:-1] if row is not None else ():
            heights = catalog.columns[name].heights(catalog.rows)
            if beyond(heights, heights[row]).any():
                return name
        return degree.attributes[-1]
