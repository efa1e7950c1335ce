import pytest

from advisor.catalog.table import read_table

arrow, parquet = pytest.importorskip("pyarrow"), pytest.importorskip("pyarrow.parquet")

MOMENT = 1_711_375_500_123_456_789  # 2024-03-25 14:05 UTC, and a fraction
TEXT = "2024-03-25T14:05:00.123456"
NANOS = arrow.timestamp("ns")
PREFIXES = {"x": "DELTA_BYTE_ARRAY"}


@pytest.fixture
def read(tmp_path):
    def read(column, **options):
        parquet.write_table(arrow.table({"id": [1, 2], "x": column}), tmp_path / "t", **options)
        return list(read_table(tmp_path / "t").columns.values())[1].by_row()

    return read


@pytest.mark.parametrize(
    ("kind", "value", "text"),
    [
        (NANOS, MOMENT, TEXT),
        (arrow.timestamp("ns", "UTC"), MOMENT, f"{TEXT}+00:00"),
        (arrow.timestamp("ns", "Europe/Vienna"), MOMENT, "2024-03-25T15:05:00.123456+01:00"),
        (arrow.time64("ns"), 3_600_000_000_001, "01:00:00"),
        (arrow.duration("ns"), 5_400_000_000_001, "1:30:00"),
        (arrow.list_(NANOS), [MOMENT, MOMENT], f"{TEXT}; {TEXT}"),
        (arrow.large_list(arrow.list_(NANOS, 1)), [[MOMENT]], TEXT),
        (arrow.struct({"at": NANOS}), {"at": MOMENT}, TEXT),
        (arrow.list_(arrow.struct({"at": NANOS})), [{"at": MOMENT}], f"at: {TEXT}"),
        (arrow.map_(arrow.string(), NANOS), [("at", MOMENT)], f"at; {TEXT}"),
    ],
    ids=str,
)
def test_nanoseconds_are_cut_to_microseconds(read, kind, value, text):
    assert read(arrow.array([value, None], kind)) == [text, ""]


def test_a_spark_timestamp_may_lie_beyond_the_reach_of_nanoseconds(read):
    column = arrow.array([253_402_214_400, 0], arrow.timestamp("s"))
    assert read(column, use_deprecated_int96_timestamps=True) == ["9999-12-31", "1970-01-01"]


@pytest.mark.parametrize("kind", ["string", "large_string", "binary"])
@pytest.mark.parametrize(
    "options",
    [
        {"row_group_size": 1},
        {"use_dictionary": False, "column_encoding": {"x": "DELTA_BYTE_ARRAY"}},
    ],
)
def test_measuring_leaves_texts_as_they_are(read, kind, options):
    assert read(arrow.array(["a", None], kind), **options) == ["a", ""]
