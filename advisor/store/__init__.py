"""Where transcripts and profiles are kept."""

from advisor.store.store import MemoryStore, Store

__all__ = ["MemoryStore", "Store"]
