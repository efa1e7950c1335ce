"""A line whose terms have their stances."""

from dataclasses import dataclass, field
from functools import cached_property

from advisor.catalog import Catalog, Rows
from advisor.language.understanding.context import Context
from advisor.language.understanding.lexicon.cues import Cue
from advisor.language.understanding.lexicon.lexicon import Lexicon
from advisor.language.understanding.readings.reading import Reading
from advisor.language.understanding.readings.utterance import Utterance
from advisor.language.understanding.scope.clauses import Clause
from advisor.language.understanding.scope.remarks import is_question, mentions_item
from advisor.language.understanding.scope.term import APPROVING, Term
from advisor.moves import (
    AcceptItem,
    Constraint,
    ProvideRelax,
    RejectConstrain,
    SuggestConstraints,
    SuggestRelax,
    UserMove,
)

_ASIDES = (Cue.WAIT, Cue.THANKS, Cue.BYE, Cue.WHY, Cue.HELP, Cue.UNDO)
_OPENING = 7  # tokens, within which a line answers an offer
_SEARCHING = (Cue.WANT, Cue.SOMETHING, Cue.NOUN, Cue.NOT, Cue.ANOTHER, Cue.BUT)


@dataclass
class Turn:
    """`moves` are those found so far, and `used` the terms that one of them accounts for."""

    utterance: Utterance
    readings: list[Reading]  # all that were proposed
    clauses: list[Clause]
    moves: list[UserMove] = field(default_factory=list)
    used: set[Term] = field(default_factory=set)

    @property
    def lexicon(self) -> Lexicon:
        """The words for the catalog."""
        return self.utterance.lexicon

    @property
    def catalog(self) -> Catalog:
        """What the line is about."""
        return self.utterance.catalog

    @property
    def context(self) -> Context:
        """What the line answers."""
        return self.utterance.context

    @cached_property
    def whole(self) -> Clause:
        """All the terms."""
        return Clause([term for clause in self.clauses for term in clause.terms])

    @property
    def has_standard(self) -> bool:
        """Whether "cheaper" has an item to go by: one on show, or one that was turned down."""
        return self.context.has_item or bool(self.context.search.rejected)

    @property
    def is_parting(self) -> bool:
        """Whether the line opens or ends by leaving, and neither asks nor takes anything."""
        ends = Clause([*self.clauses[0].terms, *self.clauses[-1].terms] if self.clauses else [])
        goes_on = self.whole.has(Cue.WANT, Cue.SOMETHING, Cue.ANOTHER, Cue.LIST, Cue.BUT, Cue.WAIT)
        asks = any(clause.is_question for clause in self.clauses)
        is_undecided = self.whole.has(Cue.YES, Cue.GOOD) or self.whole.item is not None
        is_last = Clause(self.whole.terms[-2:]).has(Cue.PARTING)
        is_final = is_last or (ends.has(Cue.PARTING) and not self.whole.things)
        return is_final and not (goes_on or asks or is_undecided or self.said(AcceptItem))

    def said(self, *kinds: type[UserMove]) -> bool:
        """Whether a move of any of these kinds was found."""
        return any(isinstance(move, kinds) for move in self.moves)

    def is_searching(self, clause: Clause) -> bool:
        """Whether a clause says what is wanted, as against answering, asking or small talk."""
        if not clause.terms or self.whole.item or self.is_parting:
            return False
        if self._is_aside(clause) or self._is_remark(clause):
            return False
        if not (
            self.context.has_item
            or isinstance(self.context.open, SuggestRelax | SuggestConstraints)
        ):
            return True
        opening = Clause([term for term in self.whole.terms if term.start < _OPENING])
        if opening.has(*APPROVING, Cue.THANKS):
            is_objection = self.whole.has(Cue.BUT) and clause.has(Cue.WANT)
            return is_objection or clause.has(Cue.BUT, Cue.SOMETHING)
        asks = self.utterance.segment_at(clause.terms[0].start).rule == "asks"
        has_feature = any("with" in term.follows for term in clause.terms)
        is_wish = asks or has_feature or clause.has(*_SEARCHING) or len(clause.terms) == 1
        is_answer = Clause(opening.terms[:1]).has(Cue.NO) or self.whole.has(Cue.BYE, *APPROVING)
        return is_wish or not is_answer

    def _is_remark(self, clause: Clause) -> bool:
        """Whether it is about the item on offer, and wishes for nothing."""
        segment = self.utterance.segment_at(clause.terms[0].start)
        is_wish = clause.states_a_value or (
            segment.rule == "asks" and not is_question(segment, self.utterance)
        )
        return mentions_item(segment, clause.terms, self.utterance) and not is_wish

    def _is_aside(self, clause: Clause) -> bool:
        asks_about_it = self.context.has_item and (
            clause.asks_about_it or clause.has(Cue.ABOUT) or clause.asks_how_many
        )
        is_polite = self.whole.has(Cue.THANKS, Cue.BYE) and not self.said(Constraint)
        explains = is_polite and len(clause.terms) > 1 and clause.terms[0].follows[:1] == ("i",)
        pauses = Clause(self.whole.terms[:1]).has(Cue.WAIT) and not self.whole.has(Cue.CORRECTION)
        is_small_talk = clause.has(*_ASIDES) or explains or pauses
        return asks_about_it or (is_small_talk and not clause.has(Cue.WANT, Cue.SOMETHING))

    def matches(self) -> Rows:
        """The rows that meet the constraints so far, of this line and of earlier ones."""
        search = self.context.search
        constraints = dict(search.constraints)
        for move in self.moves:
            if isinstance(move, Constraint) and not move.soft:
                old = constraints.get(move.attribute)
                constraints[move.attribute] = move.added_to(old) if old and move.also else move
            elif isinstance(move, RejectConstrain | ProvideRelax):
                constraints.pop(move.attribute, None)
        return search.changed(descriptions={}).matching(constraints.values())
