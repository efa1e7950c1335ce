"""Finding the catalog that --catalog names."""

from pathlib import Path

from advisor.catalog import Catalog
from advisor.catalog.catalog import DEMO


def open_catalog(given: str | None) -> Catalog:
    if not given or (given == DEMO and not Path(given).is_file()):
        return Catalog.demo()
    return Catalog.load(given)
