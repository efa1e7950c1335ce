"""What the advisor's last move leaves open, as far as reading the reply goes."""

from dataclasses import dataclass

from advisor.language.context import Earlier
from advisor.moves import (
    AttemptConstrain,
    Clarify,
    Constraint,
    ListItems,
    Problem,
    ProvideDetail,
    ProvideValues,
    RecommendItem,
    SuggestRelax,
    SystemMove,
)


@dataclass(frozen=True)
class Setting:
    open: SystemMove | None
    asked: str | None  # the attribute under discussion
    on_show: tuple[str, ...]
    focus: str | None  # the item last described, if it is not simply the one on offer
    choices: tuple[Constraint, ...]  # what the user was asked to choose between
    earlier: Earlier

    @classmethod
    def after(cls, move: SystemMove | None, earlier: Earlier) -> "Setting":
        proposal = move.open if move else None
        about = move if isinstance(move, ProvideValues) else proposal
        on_show = proposal.item_ids if isinstance(proposal, ListItems) else ()
        if isinstance(proposal, RecommendItem):
            on_show = (proposal.item_id,)
        described = move.item_id if isinstance(move, ProvideDetail) else None
        problems = move.problems if isinstance(move, Clarify) else ()
        return cls(
            proposal,
            about.attribute
            if isinstance(about, AttemptConstrain | SuggestRelax | ProvideValues)
            else None,
            on_show,
            None if (described,) == on_show else described,
            next(
                (problem.choices for problem in problems if problem.problem is Problem.AMBIGUOUS),
                (),
            ),
            earlier,
        )

    @property
    def offered(self) -> tuple[str, ...]:
        """The items that "the first one" counts among: a list on show, or else all so far."""
        return self.on_show if len(self.on_show) > 1 else (*self.earlier.passed, *self.on_show)

    @property
    def is_question(self) -> bool:
        """Whether a value of the attribute under discussion is the expected reply."""
        return self.asked is not None and not (
            isinstance(self.open, SuggestRelax) and self.open.attribute == self.asked
        )

    @property
    def has_item(self) -> bool:
        """Whether "it" can mean something."""
        return bool(self.on_show or self.focus)
