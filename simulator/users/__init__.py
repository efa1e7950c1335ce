"""Simulated users, who talk to the real advisor."""

from simulator.users.conversation import Manner, Outcome, converse
from simulator.users.kinds import USER_KINDS, make_user
from simulator.users.tastes import Tastes
from simulator.users.user import SimulatedUser

__all__ = ["USER_KINDS", "Manner", "Outcome", "SimulatedUser", "Tastes", "converse", "make_user"]
