"""Stores: where conversations, choices, cached profiles and added catalogs are kept."""

from advisor.store.errors import ConflictError, StoreError
from advisor.store.memory import MemoryStore
from advisor.store.names import store_name
from advisor.store.opening import StoreSource, existing_store, open_store
from advisor.store.store import AddedCatalogs, Remark, Remarks, Store

__all__ = [
    "AddedCatalogs",
    "ConflictError",
    "MemoryStore",
    "Remark",
    "Remarks",
    "Store",
    "StoreError",
    "StoreSource",
    "existing_store",
    "open_store",
    "store_name",
]
