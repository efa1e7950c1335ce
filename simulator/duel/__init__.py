"""On-line paired comparison: two recommenders compete for the same users at the same time."""

from simulator.duel.duel import Duel
from simulator.duel.paired import PairedRecommender
from simulator.duel.simulation import simulate_duel
from simulator.duel.stored import report_duel

__all__ = ["Duel", "PairedRecommender", "report_duel", "simulate_duel"]
