"""How every store puts memories and tallies together."""

from collections.abc import Iterable, Sequence

from advisor.moves import Transcript
from advisor.moves.item_ids import with_current_ids
from advisor.personalization import Memory, Tally, UserModel
from advisor.personalization.choices import DatedChoice
from advisor.personalization.model import NOBODY
from advisor.personalization.rules import KeepingRules
from advisor.personalization.statements import statements_in, with_statements


def is_outdated(memory: Memory, model: UserModel) -> bool:
    """Whether a cached memory must be learned again, as one of its ids now means something else."""
    if not isinstance(model, KeepingRules):
        return False
    current_id, known = model.catalog.fingerprints.current_id, memory.get("fingerprints", {})
    return any(current_id(item_id, own) != item_id for item_id, own in known.items())


def completed(
    memory: Memory,
    model: UserModel,
    unfinished: Iterable[Transcript],
    imported: Sequence[DatedChoice],
) -> Memory:
    """What a model has learned, as `Store.memory` gives it."""
    if isinstance(model, KeepingRules):
        unfinished = [with_current_ids(one, model.catalog) for one in unfinished]
        imported = [choice.in_edition(model.catalog) for choice in imported]
    memory = with_statements(memory, (told for one in unfinished for told in statements_in(one)))
    return {**memory, "imported": [choice.item_id for choice in imported]} if imported else memory


def add_up(tallies: Iterable[Tally], minus: Tally = NOBODY) -> Tally:
    """The sum of some tallies, less another."""
    total = {key: -figure for key, figure in minus.items()}
    for tally in tallies:
        for key, figure in tally.items():
            total[key] = total.get(key, 0.0) + figure
    return total
