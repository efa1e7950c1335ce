"""Enrolled and added catalogs in memory."""

import json
import secrets
from collections.abc import Mapping, Sized
from typing import Any

from advisor.catalog import Catalog
from advisor.store.enrolment import Enrolment


class MemoryCatalogs:
    """The `AddedCatalogs` of a `MemoryStore`. `users` are its users, by catalog."""

    def __init__(self, users: Mapping[str, Sized]) -> None:
        self._users = users
        self._enrolled: dict[str, Catalog] = {}
        self._added: dict[str, tuple[Catalog, str]] = {}  # each with its edition

    def enrol(self, catalog: Catalog) -> None:
        """Make a catalog known, unless another of its name is in use."""
        known = self._enrolled.get(catalog.name)
        if known is not None and (catalog.name in self._added or self._users.get(catalog.name)):
            Enrolment.of(known).refuse_namesake(catalog)
        self._enrolled[catalog.name] = catalog

    def source_of(self, name: str) -> str:
        """The file that an enrolled catalog came from."""
        return self._enrolled[name].source

    def schema_of(self, name: str) -> dict[str, Any]:
        """An enrolled catalog's schema."""
        known = self._enrolled.get(name)
        return {} if known is None else dict(json.loads(Enrolment.of(known).schema))

    def add(self, catalog: Catalog, *, replacing: bool) -> None:
        if replacing:
            self._enrolled.pop(catalog.name, None)
        self.enrol(catalog)
        self._added[catalog.name] = catalog, secrets.token_hex(8)

    def open(self, name: str) -> Catalog | None:
        return self._added.get(name, (None, None))[0]

    def edition(self, name: str) -> str | None:
        return self._added.get(name, (None, None))[1]

    def listing(self) -> list[dict[str, Any]]:
        return [
            {"name": name, "items": len(catalog), "source": catalog.source}
            for name, (catalog, _) in sorted(self._added.items())
        ]

    def remove(self, name: str) -> None:
        self._added.pop(name, None)
