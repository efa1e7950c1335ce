"""The mechanisms of the adaptive policy and model that `without=` can switch off, for ablations."""

from collections.abc import Iterable

from advisor.errors import AdvisorError, unknown_name
from advisor.personalization.adaptive.formulas import HABITS
from advisor.personalization.adaptive.intents import INTENTS

MECHANISMS = (
    "learning",  # from the user's own conversations and imported choices
    "others",  # learning from other users
    "unspoken",  # inferring wishes from the accepted item
    "relaxing",  # proposing only a relaxation that frees some items
    "alternatives",  # offering more than one item
    *HABITS,
    *INTENTS,
)
# Saved experiments may name these, so they are accepted.
NO_EFFECT = ("combining", "exploring", "suggesting", "varying")
# The model divides by the total weight of each of these pairs.
_ONE_MUST_STAY = (HABITS, ("any", "new"))


def check_mechanisms(without: object) -> frozenset[str]:
    """Return the mechanisms to switch off as a set, given one name or a collection of names.

    Raises:
        AdvisorError: If a name is unknown, or the model cannot work without all of them.
    """
    if isinstance(without, str):
        without = [without]
    if not isinstance(without, Iterable):
        raise AdvisorError(
            f'without must list mechanisms, as in without=["learning"], not {without!r}.'
        )
    names = list(without)
    for name in names:
        if name not in MECHANISMS + NO_EFFECT:
            unknown = unknown_name("The adaptive policy has no mechanism", name, MECHANISMS)
            raise AdvisorError(f"{unknown} Accepted, but with no effect: {', '.join(NO_EFFECT)}.")
    for first, second in _ONE_MUST_STAY:
        if first in names and second in names:
            raise AdvisorError(
                f'The adaptive policy needs "{first}" or "{second}". Take one out of without.'
            )
    return frozenset(names)
