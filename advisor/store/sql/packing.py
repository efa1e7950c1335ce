"""Converting a catalog's contents to and from the JSON and the bytes that the store keeps."""

import json
from collections.abc import Callable
from typing import Any

import numpy as np

from advisor.catalog.contents import Contents
from advisor.catalog.kinds import TextColumn, column_class
from advisor.catalog.schema import Role, Schema
from advisor.catalog.texts import Texts
from advisor.catalog.variants import Variants

_OWNER_DTYPE = np.dtype("<i4")


def pack(contents: Contents) -> tuple[dict[str, Any], dict[str, bytes]]:
    """Return each column's coding, as JSON data, and the contents as named blocks of bytes."""
    packed = {name: column.pack() for name, column in contents.shown.items()}
    parts = {f"column {name}": data for name, (_, data) in packed.items()}
    parts |= {"ids": contents.ids.block, "names": contents.names.block}
    parts["notes"] = Texts.pack(contents.notes).block
    if contents.variants:
        parts |= _variant_parts(contents.variants)
    return {name: coding for name, (coding, _) in packed.items()}, parts


def unpack(
    schema: Schema, codings: dict[str, Any], items: int, part: Callable[[str], bytes]
) -> Contents:
    """Rebuild contents from what `pack` gave. `part` reads a named block, or b"" if absent."""
    columns, details = {}, {}
    for name in schema.with_role(Role.ASK, Role.FILTER, Role.SHOW):
        described, data = schema.columns[name], part(f"column {name}")
        attribute = described.attribute(name)
        if described.role is Role.SHOW:
            details[name] = TextColumn(attribute, Texts(data), has_words=bool(described.kind))
        else:
            kind = column_class(described.kind)
            columns[name] = kind.unpack(attribute, (codings[name], data), items)
    notes = tuple(Texts(part("notes")).unpack())
    ids, names = Texts(part("ids")), Texts(part("names"))
    variants = _variants(schema, part)
    contents = Contents(schema, ids, names, columns, details, notes, variants=variants)
    if part("notes"):
        return contents
    from advisor.catalog.inference import with_meanings

    return with_meanings(contents)  # format 1 kept neither notes nor meanings


def _variant_parts(variants: Variants) -> dict[str, bytes]:
    packed = {name: column.pack() for name, column in variants.columns.items()}
    codings = {name: coding for name, (coding, _) in packed.items()}
    return {
        "variant owners": variants.owners.astype(_OWNER_DTYPE).tobytes(),
        "variant codings": json.dumps(codings).encode(),
        **{f"variant column {name}": data for name, (_, data) in packed.items()},
    }


def _variants(schema: Schema, part: Callable[[str], bytes]) -> Variants | None:
    owners = np.frombuffer(part("variant owners"), _OWNER_DTYPE).astype(np.intp)
    if not len(owners):
        return None
    columns = {}
    for name, coding in json.loads(part("variant codings")).items():
        described, packed = schema.columns[name], (coding, part(f"variant column {name}"))
        kind = column_class(described.kind)
        columns[name] = kind.unpack(described.attribute(name), packed, len(owners))
    return Variants(owners, columns)
