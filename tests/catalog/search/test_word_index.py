from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st

from advisor.catalog.search import word_index
from advisor.catalog.search.word_index import WordIndex

WORDS = st.sampled_from(["red", "wine", "sea", "view", "9"])


@given(st.lists(st.lists(WORDS, max_size=12), min_size=1), st.lists(WORDS, min_size=1, max_size=3))
def test_a_phrase_is_found_where_its_words_stand_in_a_row(documents, phrase):
    texts = [" ".join(words) for words in documents]
    index = WordIndex.unpack(WordIndex.build(texts).pack())
    having = [n for n, text in enumerate(texts) if f" {' '.join(phrase)} " in f" {text} "]
    assert index.find(phrase)[0].tolist() == having


def test_a_word_that_only_shares_the_stem_scores_less_than_a_plural():
    _, scores = WordIndex.build(["anime", "animals"]).find(["animal"])
    assert scores[0] < scores[1] == 1


@given(st.lists(st.lists(WORDS, min_size=1, max_size=9), min_size=1), WORDS)
def test_a_scan_of_short_texts_scores_as_bm25s_does(documents, word):
    found = []
    for scanned_up_to in (0, 9):
        with patch.object(word_index, "_SCANNED_UP_TO", scanned_up_to):
            found.append(WordIndex.build(map(" ".join, documents)).find([word]))
    (indexed, by_bm25s), (scanned, by_scan) = found
    assert (scanned.tolist(), by_scan) == (indexed.tolist(), pytest.approx(by_bm25s, rel=1e-5))


def test_many_short_values_are_searched_without_a_matrix():
    index = WordIndex.build(f"Town {number}" for number in range(2_500))
    assert (len(index.scores), index.find(["town", "2499"])[0].tolist()) == (0, [2_499])
