"""Ratings, clicks and logs, read into arrays."""

from simulator.datasets.events import Event, Events
from simulator.datasets.reading import read_events

__all__ = ["Event", "Events", "read_events"]
