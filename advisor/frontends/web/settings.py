"""The settings from which each process of a `serve` command opens its own backend."""

from dataclasses import dataclass
from functools import partial
from threading import Thread
from typing import Protocol, cast

from advisor.catalog import Catalog
from advisor.frontends.backend import Backend, RatedBackend, RatingCallback
from advisor.frontends.catalogs import is_file, open_catalog
from advisor.frontends.options import Point
from advisor.frontends.web.reloading import ReloadingBackend
from advisor.store import StoreSource, existing_store


class BackendFactory(Protocol):
    """A function or class that makes a backend, as `Advisor` does."""

    def __call__(self, catalog: Catalog, /, *, store: StoreSource) -> Backend: ...


@dataclass(frozen=True)
class BackendSettings:
    """A recipe for a backend, which can be pickled and sent to a worker process.

    Attributes:
        make_backend: Makes the backend from the opened catalog and the store.
        catalog: The value of --catalog. So too `schema`, `name`, `near` and `store`.
        is_rated: Whether the backend is a `RatedBackend`, whose users are asked for ratings.
    """

    make_backend: BackendFactory
    catalog: str | None
    schema: str | None
    name: str | None
    near: Point | None
    store: str
    is_rated: bool = False

    def open(self, *, watching: bool = True) -> tuple[Backend, RatingCallback | None]:
        """Open the backend, and return it with the callback for ratings, if it takes them.

        With `watching`, a thread reloads an added catalog whenever that is added again.
        """
        kept = existing_store(self.store)
        open_backend = partial(self._open_backend, kept or self.store)
        backend: Backend
        if watching and kept and self.catalog and not is_file(self.catalog):
            backend = ReloadingBackend(
                open_backend, partial(kept.added_catalogs.version, self.catalog)
            )
            Thread(target=backend.watch, daemon=True).start()
        else:
            backend = open_backend()
        return backend, cast("RatedBackend", backend).rate if self.is_rated else None

    def _open_backend(self, store: StoreSource) -> Backend:
        found = open_catalog(
            self.catalog, store, schema=self.schema, name=self.name, near=self.near
        )
        return self.make_backend(found, store=store)
