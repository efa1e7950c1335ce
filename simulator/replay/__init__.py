"""Record and replay: predict each recorded event from those before it."""

from simulator.replay.chats import replay_store
from simulator.replay.logs import replay_log
from simulator.replay.steps import Hit, Measure, Overlap

__all__ = ["Hit", "Measure", "Overlap", "replay_log", "replay_store"]
