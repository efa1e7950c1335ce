"""What a `serve` command was asked for, from which each worker process opens its own host."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from threading import Thread
from typing import Any

from advisor.frontends.catalogs import is_file, open_catalog
from advisor.frontends.host import Host, Rate
from advisor.frontends.options import Point
from advisor.frontends.web.reloading import ReloadingHost
from advisor.store import StoreSource, existing_store


@dataclass(frozen=True)
class Service:
    """`make_host` takes a catalog and `store=`. If the service `is_rated`, its host has `rate`."""

    make_host: Callable[..., Any]
    catalog: str | None
    schema: str | None
    name: str | None
    near: Point | None
    store: str
    is_rated: bool = False

    def open(self, *, watching: bool = True) -> tuple[Host, Rate | None]:
        """With `watching`, an added catalog is followed when it is added again."""
        kept = existing_store(self.store)
        open_host = partial(self._host, kept or self.store)
        if watching and kept and self.catalog and not is_file(self.catalog):
            host: Any = ReloadingHost(open_host, partial(kept.added.edition, self.catalog))
            Thread(target=host.watch, daemon=True).start()
        else:
            host = open_host()
        return host, (lambda *rating: host.rate(*rating)) if self.is_rated else None

    def _host(self, store: StoreSource) -> Any:
        found = open_catalog(
            self.catalog, store, schema=self.schema, name=self.name, near=self.near
        )
        return self.make_host(found, store=store)
