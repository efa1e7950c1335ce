"""Enrolled and added catalogs in memory."""

import json
import secrets
from collections.abc import Mapping, Sized
from typing import Any

from advisor.catalog import Catalog
from advisor.store.catalog_record import CatalogRecord


class MemoryCatalogs:
    """The `AddedCatalogs` of a `MemoryStore`, which holds the enrolled catalogs too.

    `users` is the store's own mapping from a catalog's name to its users.
    """

    def __init__(self, users: Mapping[str, Sized]) -> None:
        self._users = users
        self._enrolled: dict[str, Catalog] = {}
        self._added: dict[str, Catalog] = {}
        self._versions: dict[str, str] = {}

    def enrol(self, catalog: Catalog) -> None:
        """Register a catalog, unless a different one of its name is in use."""
        known = self._enrolled.get(catalog.name)
        if known is not None and (catalog.name in self._added or self._users.get(catalog.name)):
            CatalogRecord.from_catalog(known).check_no_name_clash(catalog)
        self._enrolled[catalog.name] = catalog

    def source_of(self, name: str) -> str:
        """Return the file that an enrolled catalog came from."""
        return self._enrolled[name].source

    def schema_of(self, name: str) -> dict[str, Any]:
        """Return an enrolled catalog's schema, or {} for an unknown one."""
        known = self._enrolled.get(name)
        return {} if known is None else dict(json.loads(CatalogRecord.from_catalog(known).schema))

    def add(self, catalog: Catalog, *, replacing: bool) -> None:
        """Keep the catalog object itself, with a new random version."""
        if replacing:
            self._enrolled.pop(catalog.name, None)
        self.enrol(catalog)
        self._added[catalog.name] = catalog
        self._versions[catalog.name] = secrets.token_hex(8)

    def open(self, name: str) -> Catalog | None:
        """Return the very object that was added, or None."""
        return self._added.get(name)

    def version(self, name: str) -> str | None:
        """Return the random token that the catalog got when it was added, or None."""
        return self._versions.get(name)

    def listing(self) -> list[dict[str, Any]]:
        """Describe each added catalog, sorted by name."""
        return [
            {"name": name, "items": len(catalog), "source": catalog.source}
            for name, catalog in sorted(self._added.items())
        ]

    def remove(self, name: str) -> None:
        """Drop an added catalog, which stays enrolled."""
        self._added.pop(name, None)
        self._versions.pop(name, None)
