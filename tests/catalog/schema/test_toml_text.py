from functools import reduce

import pytest

from advisor import AdvisorError
from advisor.catalog.schema.files import read_overrides
from advisor.catalog.table import limits

DEEP = 5_000


@pytest.mark.parametrize(
    "text",
    [
        f"noun = {'[' * DEEP}{']' * DEEP}",
        f"columns = {'{a = ' * DEEP}1{'}' * DEEP}",
        f"noun.{'a.' * DEEP}a = 1",
        f"""[columns.{'"a" . ' * DEEP}a]""",
        f"noun = {'[' * 30}{']' * 30}",
    ],
    ids=["lists", "tables", "dotted key", "dotted header", "just too deep"],
)
def test_a_schema_nested_too_deep_is_refused(tmp_path, text):
    (tmp_path / "schema.toml").write_text(text)
    with pytest.raises(AdvisorError, match="more than 20 levels"):
        read_overrides(tmp_path / "schema.toml")


def test_so_is_one_given_as_a_dict():
    with pytest.raises(AdvisorError, match="more than 20 levels"):
        read_overrides({"noun": reduce(lambda inner, _: [inner], range(DEEP), [])})


def test_a_schema_may_be_only_so_long(tmp_path, monkeypatch):
    (tmp_path / "schema.toml").write_text(f'credit = "{"A. " * 40}"')
    assert read_overrides(tmp_path / "schema.toml").credit == "A. " * 40
    monkeypatch.setattr(limits, "MAX_TOML_LENGTH", 100)
    with pytest.raises(AdvisorError, match="more than 100 characters"):
        read_overrides(tmp_path / "schema.toml")
