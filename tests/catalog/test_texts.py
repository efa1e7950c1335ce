from hypothesis import given
from hypothesis import strategies as st

from advisor.catalog.texts import Texts

TEXTS = st.sampled_from(["", "a", "ab", "b", "é"])


@given(st.lists(TEXTS, min_size=1), TEXTS)
def test_a_text_is_found_in_the_same_rows_before_and_after_indexing(texts, sought):
    packed, rows = Texts.pack(texts), [row for row, text in enumerate(texts) if text == sought]
    assert all(packed.find_all(sought) == rows for _ in range(60))
    assert packed.find(sought) == next(iter(rows), None)
