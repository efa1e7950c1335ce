import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from advisor import AdvisorError, move_from_dict
from advisor.moves.base import MOVE_TYPES

WISH = {"act": "provide_constrain", "attribute": "cuisine", "any_of": ["Thai"]}


@pytest.mark.parametrize(
    "plain",
    [
        WISH,
        {"act": "provide_constrain", "attribute": "cost", "min": 0, "max": 2.5, "always": True},
        {"act": "accept_item"},
        {"act": "critique", "direction": "similar", "item_id": "7"},
        {"act": "suggest_constraints", "suggested": [WISH]},
        {
            "act": "provide_values",
            "attribute": "a",
            "pending": {"act": "recommend_item", "item_id": "1"},
        },
        {
            "act": "clarify",
            "problems": [{"act": "unclear", "problem": "ambiguous", "choices": [WISH]}],
        },
    ],
)
def test_a_move_is_written_as_it_was_read(plain):
    move = move_from_dict(plain)
    assert move.act == plain["act"]
    assert json.loads(json.dumps(move.to_dict())) == plain


@pytest.mark.parametrize(
    ("plain", "message"),
    [
        ("quit", "A move is a dict"),
        ({"act": "acept_item"}, 'Did you mean "accept_item"'),
        ({"act": "reject_constrain"}, 'needs the key "attribute"'),
        (WISH | {"any_of": "Thai"}, "must be a list"),
        (WISH | {"one_of": ["Thai"]}, 'no key "one_of"'),
        (WISH | {"max": "9"}, "must be a finite number"),
        (WISH | {"max": float("nan")}, "must be a finite number"),
        ({"act": "critique", "direction": "up"}, "one of more, less, other, similar"),
    ],
)
def test_a_malformed_move_is_refused_with_the_cause(plain, message):
    with pytest.raises(AdvisorError, match=message):
        move_from_dict(plain)


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(), st.lists, max_leaves=4
)
KEYS = st.sampled_from(
    ["attribute", "any_of", "min", "item_id", "direction", "pending", "count", "problem"]
)


@given(st.sampled_from(list(MOVE_TYPES)), st.dictionaries(KEYS, JSON, max_size=2))
def test_any_json_is_a_move_or_a_clear_error(act, keys):
    try:
        move = move_from_dict({"act": act, **keys})
    except AdvisorError:
        return
    assert move_from_dict(move.to_dict()) == move
