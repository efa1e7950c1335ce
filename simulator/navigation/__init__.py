"""Discoverability and navigability of recommendation networks."""

from simulator.navigation.study import navigate

__all__ = ["navigate"]
