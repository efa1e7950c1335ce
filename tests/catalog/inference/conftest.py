import pytest

from advisor import Catalog


@pytest.fixture
def column():
    """A catalog of 60 items whose one other column repeats these cells."""

    def column(cells, header="x", **options):
        records = [{"name": f"item {n}", header: cells[n % len(cells)]} for n in range(60)]
        return Catalog.from_records(records, **options)

    return column


@pytest.fixture
def table():
    """A catalog of 210 items whose columns each repeat their cells."""

    def table(columns, **options):
        records = [
            {"name": f"item {n}"} | {key: cells[n % len(cells)] for key, cells in columns.items()}
            for n in range(210)
        ]
        return Catalog.from_records(records, **options)

    return table
