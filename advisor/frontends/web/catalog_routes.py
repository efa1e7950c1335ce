"""The routes that need no conversation. The docstrings are their OpenAPI descriptions."""

from functools import lru_cache
from typing import Any

from fastapi import APIRouter, HTTPException

from advisor.frontends.backend import Backend
from advisor.frontends.lookups import catalog_description
from advisor.frontends.web.models import Problem, SearchRequest
from advisor.frontends.web.visitors import Visitor


def catalog_router(backend: Backend) -> APIRouter:
    """Create the routes for the schema, a search and an item."""
    routes = APIRouter(prefix="/api", responses={"4XX": {"model": Problem}})
    description_of = lru_cache(1)(catalog_description)

    @routes.get("/schema")
    def schema() -> dict[str, Any]:
        """The catalog's public columns, with their kinds, units and commonest values."""
        return description_of(backend.catalog)

    @routes.post("/search")
    def search(given: SearchRequest, user: Visitor) -> dict[str, Any]:
        """The `match_count` and your best `items`, with what to `relax` or a `question` to ask.

        Nothing is stored.
        """
        return backend.find(given.moves, user, given.count).to_dict()

    @routes.get("/items/{item_id:path}")
    def item(item_id: str) -> dict[str, Any]:
        """One item's `id`, `name` and `values`."""
        catalog = backend.catalog
        if catalog.row_of(item_id) is None:
            raise HTTPException(404, "There is no item with that id. A search gives the ids.")
        return catalog.item(item_id).to_dict()

    return routes
