"""How every store puts memories and tallies together."""

from collections.abc import Iterable, Sequence

from advisor.moves import Transcript
from advisor.personalization import Memory, Tally
from advisor.personalization.model import NOBODY
from advisor.personalization.statements import statements_in, with_statements


def completed(memory: Memory, unfinished: Iterable[Transcript], imported: Sequence[str]) -> Memory:
    """What a model has learned, as `Store.memory` gives it."""
    memory = with_statements(memory, (told for one in unfinished for told in statements_in(one)))
    return {**memory, "imported": imported} if imported else memory


def add_up(tallies: Iterable[Tally], minus: Tally = NOBODY) -> Tally:
    """The sum of some tallies, less another."""
    total = {key: -figure for key, figure in minus.items()}
    for tally in tallies:
        for key, figure in tally.items():
            total[key] = total.get(key, 0.0) + figure
    return total
