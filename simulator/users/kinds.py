"""Finding a kind of user by name."""

from numpy.random import Generator

from advisor.catalog import Catalog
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


def make_user(kind: str, catalog: Catalog, rng: Generator) -> SimulatedUser:
    user: SimulatedUser = import_named(kind, "user kind", USER_KINDS)(catalog, rng)
    return user
