from hypothesis import given
from hypothesis import strategies as st

from advisor.catalog.search.word_index import WordIndex

WORDS = st.sampled_from(["red", "wine", "sea", "view", "9"])


@given(st.lists(st.lists(WORDS, max_size=6), min_size=1), st.lists(WORDS, min_size=1, max_size=3))
def test_a_phrase_is_found_where_its_words_stand_in_a_row(documents, phrase):
    texts = [" ".join(words) for words in documents]
    index = WordIndex.unpack(WordIndex.build(texts).pack())
    having = [n for n, text in enumerate(texts) if f" {' '.join(phrase)} " in f" {text} "]
    assert index.find(phrase)[0].tolist() == having


def test_a_word_that_only_shares_the_stem_scores_less_than_a_plural():
    _, scores = WordIndex.build(["anime", "animals"]).find(["animal"])
    assert scores[0] < scores[1] == 1
