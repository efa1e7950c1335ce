"""Applying one turn's user moves to the search."""

from collections.abc import Iterable
from dataclasses import replace

from advisor.dialogue import machine
from advisor.dialogue.checking import SenselessError, checked, column_named, graded_column
from advisor.dialogue.critiques import as_constraint
from advisor.dialogue.situation import Situation
from advisor.moves import (
    AcceptItem,
    AcceptRelax,
    AcceptSuggestion,
    AskBest,
    AskDetail,
    AttemptConstrain,
    Constraint,
    Critique,
    Problem,
    ProvideRelax,
    QueryValues,
    Question,
    RejectConstrain,
    RejectItem,
    RejectRelax,
    RejectSuggestion,
    StartOver,
    SuggestConstraints,
    SuggestRelax,
    Unclear,
    Undo,
    UserMove,
)

# Within a turn: first go back, then answer the proposal, then amend it, and only then choose.
_ORDER = {
    "undo": 0,
    "start_over": 1,
    "accept_suggestion": 2,
    "reject_suggestion": 2,
    "accept_relax": 2,
    "reject_relax": 2,
    "accept_item": 4,
}


class Hearing:
    """What one turn did: the new search, the moves that were taken, and those that were not.

    A move is taken with its defaults filled in, so that the transcript can be read on its own.
    """

    def __init__(self, situation: Situation, moves: Iterable[UserMove]) -> None:
        self.situation = situation  # the one that the moves answer, after any undo
        self.search = situation.search
        self.taken: list[UserMove] = []
        self.problems: list[Unclear] = []
        self.changed = False
        for move in sorted(moves, key=lambda move: _ORDER.get(move.act, 3)):
            try:
                if not machine.allows(self.situation.state, move.act):
                    raise SenselessError(Problem.NOT_NOW)
                self.taken += self._take(move)
            except SenselessError as senseless:
                self.problems.append(senseless.unclear)
            else:
                self.changed = self.changed or not isinstance(move, Question | Undo)
        if self.changed:
            self._pass_over_proposal()

    def _take(self, move: UserMove) -> list[UserMove]:
        search, proposal = self.search, self.situation.open
        match move:
            case Constraint():
                move = checked(search.catalog, move)
                self._constrain(move)
            case RejectConstrain(attribute) | ProvideRelax(attribute):
                column_named(search.catalog, attribute)
                self._waive(attribute, withdraws=isinstance(move, ProvideRelax) and move.always)
            case AcceptItem(item_id):
                return [self._accept(item_id)]
            case RejectItem(item_id):
                shown = () if item_id else self.situation.on_show
                return [self._reject(one) for one in shown or [self._item(item_id)]]
            case Critique():
                return [self._critique(move)]
            case AcceptSuggestion() if isinstance(proposal, SuggestConstraints):
                for constraint in proposal.suggested:
                    self._constrain(constraint)
            case RejectSuggestion() if isinstance(proposal, SuggestConstraints):
                self.search = search.changed(refused=(*search.refused, proposal.suggested))
            case AcceptRelax() if isinstance(proposal, SuggestRelax):
                self._relax(proposal)
            case RejectRelax() if isinstance(proposal, SuggestRelax):
                self.search = search.changed(fixed=search.fixed | {proposal.attribute})
            case AskBest(attribute):
                graded_column(search.catalog, attribute)
                self.search = search.changed(ordering=move)
            case AskDetail():
                return [self._ask_detail(move)]
            case QueryValues(attribute):
                return [self._query_values(attribute)]
            case Unclear():
                self.problems.append(move)
                return []
            case Undo():
                self._undo()
            case StartOver():
                self.search = search.restarted()
        return [move]

    def _constrain(self, constraint: Constraint) -> None:
        if constraint.also and not constraint.always:
            old = self.search.constraints.get(constraint.attribute)
            constraint = constraint.added_to(old) if old else replace(constraint, also=False)
        self.search = self.search.constrained(constraint)

    def _waive(self, attribute: str, *, withdraws: bool) -> None:
        """A rule yields only if the user brings it up, and has no other wish to drop there."""
        search = self.search
        is_routine = attribute in search.constraints or self.situation.open == AttemptConstrain(
            attribute
        )
        if attribute in search.rules and (withdraws or not is_routine):
            search = search.without_rule(attribute)
        self.search = search.relaxed(attribute)

    def _relax(self, proposal: SuggestRelax) -> None:
        for attribute in (proposal.attribute, *proposal.along_with):
            self.search = self.search.relaxed(attribute)
        if proposal.widened:
            self._constrain(proposal.widened)

    def _item(self, item_id: str | None) -> str:
        """The item that a move names, or else the one on offer."""
        if item_id is not None:
            if self.search.catalog.row_of(item_id) is None:
                raise SenselessError(Problem.MISSING_ITEM, item_id)
            return item_id
        shown = self.situation.on_show
        if len(shown) != 1:
            raise SenselessError(Problem.WHICH_ITEM if shown else Problem.NO_OFFER)
        return shown[0]

    def _accept(self, item_id: str | None) -> AcceptItem:
        chosen = self._item(item_id)
        # "Yes, if it has parking" does not take an offer that has none.
        if self.changed and item_id is None and not self.search.includes(chosen):
            raise SenselessError(Problem.NO_OFFER)
        return AcceptItem(chosen)

    def _reject(self, item_id: str) -> RejectItem:
        self.search = self.search.without_item(item_id)
        return RejectItem(item_id)

    def _critique(self, critique: Critique) -> Critique:
        item_id = self._item(critique.item_id)
        critique = replace(critique, item_id=item_id)
        if critique.direction == "similar":
            self.search = self.search.changed(ordering=critique)
        elif (row := self.search.catalog.row_of(item_id)) is not None:
            self._constrain(as_constraint(critique, self.search, row))
        self._reject(item_id)
        return critique

    def _ask_detail(self, move: AskDetail) -> AskDetail:
        catalog = self.search.catalog
        if move.attribute is not None and move.attribute not in catalog.contents.details:
            column_named(catalog, move.attribute)
        if move.item_id is not None or self.situation.on_show:
            self._item(move.item_id)
        return move

    def _query_values(self, attribute: str | None) -> QueryValues:
        proposal, catalog = self.situation.open, self.search.catalog
        if attribute is None and isinstance(proposal, AttemptConstrain | SuggestRelax):
            attribute = proposal.attribute
        attribute = attribute or next(iter(self.search.unasked or catalog.columns), None)
        return QueryValues(column_named(catalog, attribute).attribute.name)

    def _undo(self) -> None:
        if self.situation.previous is None:
            raise SenselessError(Problem.NOTHING_TO_UNDO)
        self.situation = self.situation.previous
        self.search = self.situation.search

    def _pass_over_proposal(self) -> None:
        """Note the open question or suggestion, so that it is not put again."""
        search = self.search
        match self.situation.open:
            case SuggestConstraints(suggested):
                self.search = search.changed(suggestions=(*search.suggestions, suggested))
            case AttemptConstrain(attribute) if attribute not in search.settled:
                # People open with what they came to say, so the first question gets another chance.
                is_opening = self.situation.previous is None and attribute not in search.constraints
                if not is_opening and StartOver() not in self.taken:
                    self.search = search.changed(ignored=search.ignored | {attribute})
