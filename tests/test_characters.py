import pytest

from advisor.catalog.attribute import value_key
from advisor.catalog.search import fold
from advisor.catalog.table.values import clean
from advisor.characters import printable_line
from advisor.language.generation.phrases import printable
from advisor.language.understanding.tokens.tokenizer import normal_form

# Bidi_Control in Unicode's PropList.txt.
MARKS = "\u061c\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
JOINED = "می\u200cخواهم 👩\u200d🍳"


@pytest.mark.parametrize("tidy", [clean, printable, printable_line, normal_form, fold, value_key])
def test_direction_marks_go_and_joiners_stay(tidy):
    assert tidy(f"{MARKS}th{MARKS}ai {JOINED}") == f"thai {JOINED}"


def test_marks_split_no_value_and_hide_no_number(load):
    rows = ["Ark,Thai,\u200f12", "Bay,\u061cThai\u200f,9\u200e", "Cove,Greek,8", "Dune,Greek,30"]
    columns = load("\n".join(["name,cuisine\u200f,price", *rows])).columns
    assert [columns[name].value_at(1) for name in ("cuisine", "price")] == ["Thai", 9]
