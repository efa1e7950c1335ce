"""Finding the catalog that --catalog names: a file, one that was added, or the demo."""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path

from advisor.catalog import Catalog
from advisor.catalog.catalog import DEMO, DEMO_FILE
from advisor.errors import AdvisorError, unknown_name
from advisor.frontends.options import Point, default_store
from advisor.store import Store, StoreSource, existing_store

CatalogSource = Catalog | str | PathLike[str] | None


def open_catalog(
    given: str | None,
    store: StoreSource | None = None,
    *,
    attributes: Sequence[str] | None = None,
    schema: str | PathLike[str] | None = None,
    name: str | None = None,
    near: Point | None = None,
) -> Catalog:
    """Added catalogs are looked for in `store`, by default the user's own."""
    catalog = _find(given, store, attributes, schema, name)
    return catalog.near(*near) if near else catalog


def is_file(given: str) -> bool:
    """Whether --catalog names a file, which comes before an added catalog of that name."""
    return Path(given).expanduser().exists() and not Path(given).is_dir()


def _find(
    given: str | None,
    store: StoreSource | None,
    attributes: Sequence[str] | None,
    schema: str | PathLike[str] | None,
    name: str | None,
) -> Catalog:
    if given and is_file(given):
        return Catalog.load(given, attributes=attributes, schema=schema, name=name)
    kept = existing_store(store or default_store()) if given else None
    if given and kept and (added := kept.added.open(given)):
        if attributes or schema or name:
            raise AdvisorError(
                f'"{given}" was added with its schema and name. To change them, add it again.'
            )
        return added
    if not given or given == DEMO:
        demo = Catalog.load(DEMO_FILE, attributes=attributes, schema=schema)
        return Catalog(name or DEMO, demo.contents)
    if Path(given).suffix or len(Path(given).parts) > 1 or Path(given).is_dir():
        return Catalog.load(given)  # which says what is wrong with the path
    known = [DEMO, *(row["name"] for row in (kept.added.listing() if kept else ()))]
    raise unknown_name("There is no file or added catalog", given, known)


def as_catalog(given: CatalogSource) -> Catalog | None:
    """In Python too, a catalog can be given as --catalog takes it."""
    return given if isinstance(given, Catalog | None) else open_catalog(str(given))


def catalog_behind(store: Store, name: str, source: str) -> Catalog:
    """The catalog that stored conversations were about. `source` is where its file was."""
    if added := store.added.open(name):
        return added
    file = source or (DEMO_FILE if name == DEMO else None)
    if file is None or not Path(file).is_file():
        raise AdvisorError(
            f'The catalog "{name}" is not at {source or "any known place"}. '
            "Give its file, or the name of another of the store's catalogs, with --catalog."
        )
    try:
        return Catalog.load(file, schema=store.schema_of(name), name=name)
    except AdvisorError:  # the file has changed, so that its old schema no longer fits
        return Catalog.load(file, name=name)
