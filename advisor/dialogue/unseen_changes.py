"""Changes to the catalog since the user last saw a resumed conversation."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from advisor.catalog import Catalog
from advisor.moves import (
    AcceptItem,
    AcceptRelax,
    AcceptSuggestion,
    AskDetail,
    Critique,
    Describe,
    Problem,
    RejectItem,
    RejectRelax,
    RejectSuggestion,
    Rule,
    SystemMove,
    Transcript,
    Unclear,
    UserMove,
    offered_item_ids,
)
from advisor.retrieval.stale_wishes import has_its_column, split_wish


@dataclass(frozen=True)
class UnseenChanges:
    """Changes that the user does not know of, so that their next turn may mean something else."""

    lost_wishes: tuple[Unclear, ...] = ()
    changed_ids: frozenset[str] = frozenset()  # were in the last turn, and now mean something else

    @classmethod
    def since(cls, recorded: Transcript, catalog: Catalog) -> "UnseenChanges":
        """Find what has changed since a transcript was stored."""
        if not recorded.turns or recorded.is_finished:
            return cls()
        current_id, last = catalog.fingerprints.current_id, recorded.turns[-1]
        changed = (old for old, own in last.fingerprints.items() if current_id(old, own) != old)
        told = {move for turn in recorded.turns for move in turn.moves}
        lost = dict.fromkeys(map(Unclear.for_lost_wish, _lost_wishes(recorded, catalog)))
        return cls(tuple(problem for problem in lost if problem not in told), frozenset(changed))

    def safe_moves(
        self,
        moves: Iterable[UserMove],
        seen: SystemMove | None,
        present: SystemMove | None,
        *,
        is_typed: bool,
    ) -> Iterator[UserMove]:
        """Yield a turn's moves, with a problem in place of each that the changes make doubtful.

        Args:
            moves: The user's moves.
            seen: The proposal that the user was answering.
            present: The proposal that is open now, after the changes.
            is_typed: Whether the moves were read from text, and so against the present items.
        """
        yield from self.lost_wishes
        offered = (
            offered_item_ids(present) if offered_item_ids(seen) == offered_item_ids(present) else ()
        )
        for move in moves:
            if seen != present and not offered and _answers_what_is_open(move):
                yield Unclear(Problem.OFFER_GONE)
            elif isinstance(move, AcceptItem) and move.item_id:
                # "The second" was read against the present items, which may have moved up.
                has_moved = seen != present and move.item_id not in offered
                is_unsure = has_moved if is_typed else move.item_id in self.changed_ids
                yield Unclear(Problem.UNSURE_CHOICE, move.item_id) if is_unsure else move
            else:
                yield move


def _lost_wishes(recorded: Transcript, catalog: Catalog) -> Iterator[Rule]:
    yield from filter(None, (split_wish(catalog, w).lost for w in recorded.turns[-1].constraints))
    said = (move for _, turn in recorded.steps() for move in turn.moves)
    yield from (w for w in said if isinstance(w, Describe) and not has_its_column(catalog, w))


def _answers_what_is_open(move: UserMove) -> bool:
    if isinstance(move, AcceptItem | RejectItem | Critique | AskDetail):
        return move.item_id is None
    return isinstance(move, AcceptRelax | RejectRelax | AcceptSuggestion | RejectSuggestion)
