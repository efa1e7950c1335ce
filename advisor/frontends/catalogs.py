"""Finding the catalog that --catalog names: a file, one that was added, or the demo."""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path

from advisor.catalog import Catalog
from advisor.catalog.demo import DEMO, DEMO_FILE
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
    """Open the catalog that --catalog names: a file, or else an added catalog, or else the demo.

    Args:
        given: A path or a name. None means the demo.
        store: Where added catalogs are looked for; by default the user's own store.
        attributes: As for `Catalog.load`, and so are `schema` and `name`.
        near: A latitude and longitude, from which each item's distance is added.

    Raises:
        AdvisorError: There is no such catalog, or it cannot be read.
    """
    if not given:
        catalog = _load_demo(attributes, schema, name)
    elif is_file(given):
        catalog = Catalog.load(given, attributes=attributes, schema=schema, name=name)
    else:
        catalog = _open_by_name(given, store or default_store(), attributes, schema, name)
    return catalog.near(*near) if near else catalog


def is_file(given: str) -> bool:
    """Return whether --catalog names a file, which comes before an added catalog of that name."""
    return Path(given).expanduser().exists() and not Path(given).is_dir()


def _open_by_name(
    given: str,
    store: StoreSource,
    attributes: Sequence[str] | None,
    schema: str | PathLike[str] | None,
    name: str | None,
) -> Catalog:
    kept = existing_store(store)
    if kept and (added := kept.added_catalogs.open(given)):
        if any((attributes, schema, name)):
            raise AdvisorError(
                f'"{given}" was added with its schema and name. To change them, add it again.'
            )
        return added
    if given == DEMO:
        return _load_demo(attributes, schema, name)
    if _looks_like_path(Path(given)):
        return Catalog.load(given)  # which says what is wrong with the path
    known = [DEMO, *(row["name"] for row in (kept.added_catalogs.listing() if kept else ()))]
    raise unknown_name("There is no file or added catalog", given, known)


def _load_demo(
    attributes: Sequence[str] | None, schema: str | PathLike[str] | None, name: str | None
) -> Catalog:
    if attributes is None:
        demo = Catalog.demo(schema=schema)
    else:
        demo = Catalog.load(DEMO_FILE, attributes=attributes, schema=schema)
    return Catalog(name or DEMO, demo.contents)


def _looks_like_path(path: Path) -> bool:
    return bool(path.suffix) or len(path.parts) > 1 or path.is_dir()


def as_catalog(given: CatalogSource) -> Catalog | None:
    """Open a path or name as --catalog does. A `Catalog` or None is returned as it is."""
    return given if isinstance(given, Catalog | None) else open_catalog(str(given))


def open_stored_catalog(store: Store, name: str, source: str) -> Catalog:
    """Open the catalog that stored conversations were about. `source` is where its file was."""
    if added := store.added_catalogs.open(name):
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
