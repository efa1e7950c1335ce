import pytest

from advisor import Advisor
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


def test_marks_in_cells_and_in_a_typed_line_change_no_meaning(load):
    rows = ["Ark,Thai,\u200f12", "Bay,\u061cThai\u200f,9\u200e", "Cove,Greek,8", "Dune,Greek,30"]
    catalog = load("\n".join(["\u200fname,cuisine,price", *rows]))
    reply = Advisor(catalog).start("ann").say("\u200fTh\u061cai under 1\u200f0")
    assert [item.name for item in reply.items] == ["Bay"]
