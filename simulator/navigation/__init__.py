"""Discoverability and navigability of recommendation networks.

The method is that of Lamprecht, Strohmaier and Helic. `study` builds the networks and runs its two
halves, each of which has a folder. The other modules are what the halves share.
"""

from simulator.navigation.study import navigate

__all__ = ["navigate"]
