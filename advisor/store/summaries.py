"""The work on memories and tallies that every store shares."""

from collections.abc import Iterable, Sequence

from advisor.moves import Transcript
from advisor.moves.item_ids import with_current_ids
from advisor.personalization import Memory, Tally, UserModel
from advisor.personalization.choices import DatedChoice
from advisor.personalization.model import EMPTY_TALLY
from advisor.personalization.model_with_history import ModelWithHistory
from advisor.personalization.persistent_moves import persistent_moves_in, with_persistent_moves


def has_stale_ids(memory: Memory, model: UserModel) -> bool:
    """Return whether a cached memory must be relearned, since an item id in it has changed."""
    if not isinstance(model, ModelWithHistory):
        return False
    current_id = model.catalog.fingerprints.current_id
    fingerprints = memory.get("fingerprints", {}).items()
    return any(current_id(item_id, fingerprint) != item_id for item_id, fingerprint in fingerprints)


def complete_memory(
    memory: Memory,
    model: UserModel,
    unfinished: Iterable[Transcript],
    imported: Sequence[DatedChoice],
) -> Memory:
    """Add to a learned memory the open conversations' persistent moves, and imported choices."""
    if isinstance(model, ModelWithHistory):
        unfinished = [with_current_ids(one, model.catalog) for one in unfinished]
        imported = [choice.with_current_id(model.catalog) for choice in imported]
    moves = (move for transcript in unfinished for move in persistent_moves_in(transcript))
    memory = with_persistent_moves(memory, moves)
    return {**memory, "imported": [choice.item_id for choice in imported]} if imported else memory


def sum_tallies(tallies: Iterable[Tally], minus: Tally = EMPTY_TALLY) -> Tally:
    """Return the sum of some tallies, key by key, less the tally `minus`."""
    total = {key: -figure for key, figure in minus.items()}
    for tally in tallies:
        for key, figure in tally.items():
            total[key] = total.get(key, 0.0) + figure
    return total
