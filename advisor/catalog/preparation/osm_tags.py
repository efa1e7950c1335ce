"""Tidying a table of OpenStreetMap's tags, in whichever format it came."""

import re
from collections.abc import Collection
from dataclasses import replace

import numpy as np

from advisor.catalog.data_files import word_list
from advisor.catalog.table import Cells, Table, limits, table_from_records
from advisor.catalog.table.maps import OSM_CREDIT
from advisor.errors import AdvisorError

_HOURS, _HOUSE_NUMBER, _STREET = "opening_hours", "addr:housenumber", "addr:street"
_NEVER_OPEN = re.compile(r'((24/7|Mo-Su(, ?PH)?) )?(closed|off)( ?"[^"]*")?;?', re.IGNORECASE)
_QUOTED = r'"((?:[^"\\]|\\.)*)"'
_PACKED_TAG = re.compile(rf"(?:^|, ?){_QUOTED}=>{_QUOTED}")
_ELEMENT_ID = re.compile(r"(https?://(www\.)?openstreetmap\.org/)?(node|way|relation)/\d+")
_SHORT_ID = re.compile(r"[nwra]\d+")  # osmium's
_NUMBER = re.compile(r"\d+")
_ENOUGH = 20  # texts, to tell ids by


def tidy_osm_tags(table: Table, stated: Collection[str]) -> Table:
    """Add OpenStreetMap's credit, give each tag one column, and drop places that have closed.

    A column that a schema has `stated` something about is neither unpacked nor merged.
    """
    words, kept = word_list("openstreetmap"), {name.strip().casefold() for name in stated}
    if _has_osm_ids(table):
        table = replace(table, credit=OSM_CREDIT)
        for name in sorted((table.columns.keys() - kept) & set(words["packed"])):
            table = _unpack_tags(table, name)
    for key in words["contact"]:
        # Some exports write every colon as an underscore.
        for name in [f"contact:{key}", f"contact_{key}"] if table.credit else [f"contact:{key}"]:
            if name in table.columns and name not in kept:
                table = _merge_columns(table, name, key)
    return _without_closed(table)


def with_address(table: Table) -> Table:
    """Join OpenStreetMap's house number and street into one column, "address"."""
    if not {_HOUSE_NUMBER, _STREET} <= table.columns.keys() or "address" in table.columns:
        return table
    parts = zip(table.columns[_HOUSE_NUMBER].by_row(), table.columns[_STREET].by_row(), strict=True)
    texts, codes = np.unique(
        [f"{number} {street}".strip() if street else "" for number, street in parts],
        return_inverse=True,
    )
    address = Cells(texts.tolist(), codes.astype(np.int32))
    columns = {
        "address" if name == _STREET else name: cells
        for name, cells in table.columns.items()
        if name != _HOUSE_NUMBER
    }
    return replace(table, columns=columns | {"address": address})


def _has_osm_ids(table: Table) -> bool:
    words = word_list("openstreetmap")
    columns = {name.casefold(): cells for name, cells in table.columns.items()}

    def holds(header: str, pattern: re.Pattern[str]) -> bool:
        ids = list(filter(None, columns[header].texts[:_ENOUGH])) if header in columns else []
        return bool(ids) and all(map(pattern.fullmatch, ids))

    has_tags = not columns.keys().isdisjoint(words["main_keys"])
    return (
        not columns.keys().isdisjoint(words["id_headers"])
        or holds("id", _ELEMENT_ID)
        or holds("@id", _ELEMENT_ID)
        or holds("@id", _NUMBER)
        # Any table may have the id "n12", so its other columns must agree.
        or (has_tags and holds("id", _SHORT_ID))
    )


def _unpack_tags(table: Table, name: str) -> Table:
    """Give a column to each tag that GDAL packed into a cell, as in "a"=>"b","c"=>"d"."""
    cells = table.columns[name]
    # The packed column's own key keeps a record with no tags from being skipped as empty.
    tags = table_from_records(({**_tags_in(text), name: "-"} for text in cells.texts), table.name)
    if len(tags.columns) == 1:
        return table
    limits.check_shape(table.name, len(table), len(table.columns) + len(tags.columns))
    columns = {key: Cells(own.texts, own.codes[cells.codes]) for key, own in tags.columns.items()}
    filled = {key: own for key, own in table.columns.items() if any(own.texts)}
    columns = {key: own for key, own in (filled | columns | filled).items() if key != name}
    return replace(table, columns=columns)


def _tags_in(text: str) -> dict[str, str]:
    return {key: re.sub(r"\\(.)", r"\1", value) for key, value in _PACKED_TAG.findall(text)}


def _merge_columns(table: Table, name: str, key: str) -> Table:
    """Fill the gaps of the column `key` from the column `name`, and drop that."""
    spare = table.columns[name]
    main = table.columns.get(key, spare)
    codes = np.where(main.holds(""), spare.codes + len(main.texts), main.codes)
    texts = main.texts + spare.texts
    merged = Cells(texts, codes).replace_texts(texts).only(np.ones(len(table), np.bool_))
    columns = {key if own == name else own: cells for own, cells in table.columns.items()}
    return replace(table, columns=columns | {key: merged})


def _without_closed(table: Table) -> Table:
    if (hours := table.columns.get(_HOURS)) is None:
        return table
    is_closed = np.array([bool(_NEVER_OPEN.fullmatch(text)) for text in hours.texts])[hours.codes]
    if not (count := int(is_closed.sum())):
        return table
    if is_closed.all():
        raise AdvisorError(
            f'Every place in {table.name} has the {_HOURS} "closed". Give one that is open.'
        )
    counted = "1 place" if count == 1 else f"{count:,} places"
    where = table.place_of(int(is_closed.argmax())) + (" and others" if count > 1 else "")
    note = f'Left out {counted} whose hours are "closed": {where}.'
    places = np.arange(1, len(table) + 1, dtype=np.int32) if table.places is None else table.places
    return replace(
        table,
        columns={name: cells.only(~is_closed) for name, cells in table.columns.items()},
        places=places[~is_closed],
        notes=(*table.notes, note),
    )
