"""A catalog's schema, and the TOML file in which a user can state parts of it."""

from advisor.catalog.schema.definition import HIDDEN, ColumnSchema, Role, Schema

__all__ = ["HIDDEN", "ColumnSchema", "Role", "Schema"]
