"""Finding the catalog that --catalog names."""

from pathlib import Path

from advisor.catalog import Catalog
from advisor.catalog.catalog import DEMO


def open_catalog(given: str | None, schema: str | None = None) -> Catalog:
    if not given or (given == DEMO and not Path(given).is_file()):
        return Catalog.demo(schema=schema)
    return Catalog.load(given, schema=schema)
