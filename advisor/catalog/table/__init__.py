"""The table reader: any supported file, or records in memory, as named columns of text."""

from advisor.catalog.table.cells import Cells, Table
from advisor.catalog.table.files import read_table
from advisor.catalog.table.json_files import table_from_json
from advisor.catalog.table.records import table_from_records

__all__ = ["Cells", "Table", "read_table", "table_from_json", "table_from_records"]
