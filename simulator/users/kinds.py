"""The built-in kinds of simulated user, by name."""

from collections.abc import Callable

from numpy.random import Generator

from advisor.catalog import Catalog
from advisor.errors import AdvisorError
from advisor.policies.plug_ins import import_named
from simulator.users.user import SimulatedUser

USER_KINDS = {
    "goal": "simulator.users.goal:GoalUser",
    "paper": "simulator.users.paper:PaperUser",
    "target": "simulator.users.target:TargetUser",
    "combining": "simulator.users.traits:CombiningUser",
    "varying": "simulator.users.traits:VaryingUser",
    "habitual": "simulator.users.traits:HabitualUser",
}
UserKind = str | Callable[[Catalog, Generator], SimulatedUser]


def make_user(kind: UserKind, catalog: Catalog, rng: Generator) -> SimulatedUser:
    """Make a simulated user.

    Args:
        kind: A name in `USER_KINDS`, a `module:name`, or a class.
        catalog: The items that the user will talk about.
        rng: The generator from which the user's tastes are drawn.

    Raises:
        AdvisorError: If the kind is unknown, or lacks `begin` or `respond`.
    """
    make = import_named(kind, "user kind", USER_KINDS) if isinstance(kind, str) else kind
    user: SimulatedUser = make(catalog, rng)
    if missing := [name for name in ("begin", "respond") if not hasattr(user, name)]:
        raise AdvisorError(f"{type(user).__name__} is no simulated user: give it {missing[0]}.")
    return user
