"""Inferring a schema from raw cells: each column's kind, meaning and role."""

from advisor.catalog.inference.schema import infer_schema
from advisor.catalog.inference.stored_catalogs import with_meanings

__all__ = ["infer_schema", "with_meanings"]
