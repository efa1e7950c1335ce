"""The input of the act rules: an utterance's clauses, and the moves found so far."""

from dataclasses import dataclass, field
from functools import cached_property

from advisor.catalog import Catalog, Rows
from advisor.language.understanding.context import Context
from advisor.language.understanding.lexicon.cues import Cue
from advisor.language.understanding.lexicon.lexicon import Lexicon
from advisor.language.understanding.readings.reading import Reading
from advisor.language.understanding.readings.utterance import Utterance
from advisor.language.understanding.scope.clauses import Clause, join_clauses
from advisor.language.understanding.scope.terms import Term
from advisor.moves import AcceptItem, Constraint, ProvideRelax, RejectConstrain, UserMove

_STAYING = (Cue.WANT, Cue.SOMETHING, Cue.ANOTHER, Cue.LIST, Cue.BUT, Cue.WAIT, Cue.YES, Cue.GOOD)


@dataclass
class Parse:
    """An analysed utterance, and what the rules have made of it so far."""

    utterance: Utterance
    readings: list[Reading]  # all that were proposed, chosen or not
    clauses: list[Clause]
    moves: list[UserMove] = field(default_factory=list)  # of the rules that have run
    used: set[Term] = field(default_factory=set)  # the terms that some move accounts for

    @property
    def lexicon(self) -> Lexicon:
        """The catalog's lexicon."""
        return self.utterance.lexicon

    @property
    def catalog(self) -> Catalog:
        """The catalog being searched."""
        return self.utterance.catalog

    @property
    def context(self) -> Context:
        """The conversation so far."""
        return self.utterance.context

    @cached_property
    def whole(self) -> Clause:
        """The terms of all the clauses, as one sequence."""
        return join_clauses(self.clauses)

    @property
    def has_reference_item(self) -> bool:
        """Whether "cheaper" has an item to compare with: one at hand, or one turned down."""
        return self.context.has_item or bool(self.context.search.rejected)

    @property
    def has_question(self) -> bool:
        """Whether some sentence ends in a question mark."""
        return any(clause.is_question for clause in self.clauses)

    @property
    def is_farewell(self) -> bool:
        """Whether the utterance opens or ends with a goodbye, and asks and takes nothing."""
        whole = self.whole
        if whole.has(*_STAYING) or whole.item or self.has_question or self.has_move(AcceptItem):
            return False
        if Clause(whole.terms[-2:]).has(Cue.PARTING):
            return True
        ends = join_clauses(self.clauses[:1] + self.clauses[-1:])
        return ends.has(Cue.PARTING) and not whole.entities

    def has_move(self, *kinds: type[UserMove]) -> bool:
        """Return whether a move of any of these kinds has been found."""
        return any(isinstance(move, kinds) for move in self.moves)

    def has_constraint(self, *, soft: bool) -> bool:
        """Return whether a soft constraint has been found, or else a hard one."""
        return any(isinstance(move, Constraint) and move.soft == soft for move in self.moves)

    def matching_rows(self) -> Rows:
        """Return the rows that meet the hard constraints so far, of this turn and earlier ones."""
        search = self.context.search
        constraints = dict(search.constraints)
        for move in self.moves:
            if isinstance(move, Constraint) and not move.soft:
                old = constraints.get(move.attribute)
                constraints[move.attribute] = move.added_to(old) if old and move.also else move
            elif isinstance(move, RejectConstrain | ProvideRelax):
                constraints.pop(move.attribute, None)
        return search.changed(descriptions={}).matching(constraints.values())
