"""The in-memory store, which lasts as long as its process."""

from advisor.store.memory.store import MemoryStore

__all__ = ["MemoryStore"]
