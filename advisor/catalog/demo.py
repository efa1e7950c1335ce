"""The demo catalog's files."""

from advisor.catalog.contents import Contents, build_contents
from advisor.catalog.data_files import DATA
from advisor.catalog.schema.files import read_overrides
from advisor.catalog.table import read_table

DEMO = "demo"
DEMO_FILE = DATA / "demo.csv"
DEMO_SCHEMA = DATA / "demo.toml"


def demo_contents() -> Contents:
    """Read the demo by the schema that inference gives it, which is saved so as to start sooner."""
    schema = read_overrides(DEMO_SCHEMA).as_schema()
    return build_contents(read_table(DEMO_FILE, encoding="utf-8"), schema)
