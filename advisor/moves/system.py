"""System moves: what the advisor can do in a turn."""

from dataclasses import dataclass, field

from advisor.catalog import Value
from advisor.moves.base import SystemMove
from advisor.moves.constraint import Constraint
from advisor.moves.user import Unclear

LONGEST_LIST = 10  # items
MOST_ALTERNATIVES = 2


@dataclass(frozen=True)
class Proposal(SystemMove):
    """A move that a policy chooses.

    Its `reason` answers the user's "why?". It is a clause that follows "because", or the name of
    one of the built-in policies' reasons.
    """

    reason: str = field(default="", kw_only=True, compare=False)


@dataclass(frozen=True)
class AttemptConstrain(Proposal, act="attempt_constrain"):
    """Asks what the user wants for an attribute."""

    attribute: str


@dataclass(frozen=True)
class SuggestConstraints(Proposal, act="suggest_constraints"):
    """Proposes wishes, for a yes or a no."""

    suggested: tuple[Constraint, ...]


@dataclass(frozen=True)
class SuggestRelax(Proposal, act="suggest_relax"):
    """Proposes to drop a constraint, or to put the `widened` one in its place.

    Any constraints `along_with` it are dropped too. `frees` is how many items then match, if known.
    """

    attribute: str
    widened: Constraint | None = None
    along_with: tuple[str, ...] = ()
    frees: int = field(default=0, compare=False)


@dataclass(frozen=True)
class RecommendItem(Proposal, act="recommend_item"):
    """Offers one item, and up to two `alternatives`. A bare yes or no is about the one item."""

    item_id: str
    alternatives: tuple[str, ...] = ()


@dataclass(frozen=True)
class ListItems(Proposal, act="list_items"):
    """Shows some items to choose from.

    With a `split`, the first so many form one selection and the rest another, as when two
    recommenders are compared. An item may be in both.
    """

    item_ids: tuple[str, ...]
    split: int = 0


class QuitStartMod(Proposal, act="quit_start_mod"):
    """Reports a dead end: the user may quit, start over or modify the search."""


@dataclass(frozen=True)
class Close(SystemMove, act="close"):
    """Ends the conversation, with the accepted item if there is one."""

    item_id: str | None = None


@dataclass(frozen=True)
class SideAnswer(SystemMove):
    """An answer that leaves the `pending` question or offer open."""

    pending: SystemMove | None = field(default=None, kw_only=True)

    @property
    def open(self) -> SystemMove | None:
        """The question or offer that was open before this answer, and still is."""
        return self.pending


@dataclass(frozen=True)
class ProvideValues(SideAnswer, act="provide_values"):
    """Gives some values that an attribute could have."""

    attribute: str
    values: tuple[Value, ...] = ()


@dataclass(frozen=True)
class ProvideDetail(SideAnswer, act="provide_detail"):
    """Gives some columns of an item; all of them if none is named."""

    item_id: str
    attributes: tuple[str, ...] = ()


@dataclass(frozen=True)
class CompareItems(SideAnswer, act="compare_items"):
    """Sets some items side by side, in the columns that the user cares about most."""

    item_ids: tuple[str, ...]
    attributes: tuple[str, ...] = ()


@dataclass(frozen=True)
class Explain(SideAnswer, act="explain"):
    """Gives the pending move's reason, and the user's known `tastes` that bear on it."""

    tastes: tuple[Constraint, ...] = ()


@dataclass(frozen=True)
class Clarify(SideAnswer, act="clarify"):
    """Says what could not be understood or applied. With no `problems`, it gives help."""

    problems: tuple[Unclear, ...] = ()


def offered_item_ids(proposal: SystemMove | None) -> tuple[str, ...]:
    """Return the ids of the items that a move offers or lists, or of the one that it closes on.

    A user move that names no item refers to these, so an offer's alternatives are left out.
    """
    match proposal:
        case RecommendItem(item_id) | Close(str(item_id)):
            return (item_id,)
        case ListItems(item_ids):
            return tuple(dict.fromkeys(item_ids))
    return ()


def alternative_item_ids(proposal: SystemMove | None) -> tuple[str, ...]:
    """Return the ids of an offer's alternatives. Any other move has none."""
    return proposal.alternatives if isinstance(proposal, RecommendItem) else ()


def shown_item_ids(proposal: SystemMove | None) -> tuple[str, ...]:
    """Return the ids of all the items that a move shows, alternatives included."""
    return (*offered_item_ids(proposal), *alternative_item_ids(proposal))
