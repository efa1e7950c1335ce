"""Merging the user's schema with what preparation states about a table."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any

from advisor.catalog.schema import Role
from advisor.catalog.schema.files import Overrides
from advisor.catalog.table import Table

Keys = Mapping[str, Any]
_OF_A_KIND = ("kind", "separator", "order", "synonyms")
_NEVER_INFERRED = ("question", "names", "weight")
_NO_NOUN = "option"  # what inference writes when it finds none
_OUTDATED = (
    "The schema describes this export's rows, and not its products, so its roles and kinds are "
    "set aside. Write a new one with: advisor catalog inspect FILE --write-schema NEW.toml"
)


def merge_overrides(stated: Overrides, given: Overrides, *, asks: bool) -> Overrides:
    """Merge the two, with `given` winning. Unless `asks`, no `stated` column is asked about."""
    spellings = {name.casefold(): name for name in stated.columns}
    own, own_meanings = (
        {spellings.get(name.strip().casefold(), name): keys for name, keys in part.items()}
        for part in (given.columns, given.meanings)
    )
    claimed = {keys.get("role") for keys in own.values()}
    demoted = {role: Role.SHOW for role in (Role.ID, Role.NAME) if role in claimed}
    if not asks:
        demoted[Role.ASK] = Role.FILTER
    columns = {n: _merge_keys(keys, own.get(n, {}), demoted) for n, keys in stated.columns.items()}
    meanings = {n: {**keys, **own_meanings.get(n, {})} for n, keys in stated.meanings.items()}
    return replace(
        given,
        noun=given.noun or stated.noun,
        columns=own | columns,
        meanings=own_meanings | meanings,
    )


def _merge_keys(stated: Keys, own: Keys, demoted: Mapping[Role, Role]) -> Keys:
    keys = dict(stated)
    if keys.get("role") in demoted:
        keys["role"] = demoted[keys["role"]]
    if own.get("kind", keys.get("kind")) != keys.get("kind"):
        keys = {key: value for key, value in keys.items() if key not in _OF_A_KIND}
        if keys.get("role") is not Role.PRIVATE:
            keys.pop("role", None)
    return keys | dict(own)


def adapt_overrides(
    given: Overrides, source: Table, table: Table, optional: Collection[str]
) -> tuple[Overrides, tuple[str, ...]]:
    """Drop from a schema the columns that `table` has lost or may lack. Return it, and any note.

    A schema that lists every column of an export describes its rows, and not its products. What was
    inferred for those, such as a barcode for a name or a cost to ask about, is dropped too.
    """
    before, after = ({name.casefold() for name in t.columns} for t in (source, table))
    gone = (before | set(map(str.casefold, optional))) - after
    columns = {n: keys for n, keys in given.columns.items() if n.strip().casefold() not in gone}
    if before - after and before <= {name.strip().casefold() for name in given.columns}:
        chosen = {name: keys for name, old in columns.items() if (keys := _user_written(old))}
        noun = "" if given.noun == _NO_NOUN else given.noun
        return replace(given, noun=noun, columns=chosen, meanings={}), (_OUTDATED,)
    meanings = {name: keys for name, keys in given.meanings.items() if name in columns}
    return replace(given, columns=columns, meanings=meanings), ()


def _user_written(keys: Keys) -> Keys:
    """Return the keys that inference never writes, and so are the user's own."""
    return {
        key: value
        for key, value in keys.items()
        if key in _NEVER_INFERRED or (key == "role" and value in (Role.IGNORE, Role.PRIVATE))
    }
