"""`describe` on 100,000 descriptions, beside bm25s alone: indexing, and then the best ten."""

import time
from collections.abc import Callable
from functools import partial

import bm25s
import numpy as np
import Stemmer

from advisor import Advisor, Catalog
from advisor.frontends.tables import Row, print_rows
from advisor.moves import Describe

ITEMS, WORDS_EACH, VOCABULARY, QUERIES = 100_000, 40, 30_000, 200


def made_up_texts(count: int, length: int, seed: int) -> list[str]:
    """Make texts of three-syllable words, whose frequencies follow Zipf's law."""
    syllables = [first + second for first in "bdfgklmnprtv" for second in "aiou"]
    spellings = np.random.default_rng(0).choice(syllables, (VOCABULARY, 3))
    words = np.array(["".join(word) for word in spellings])
    odds = 1 / np.arange(10, VOCABULARY + 10)
    drawn = np.random.default_rng(seed).choice(words, (count, length), p=odds / odds.sum())
    return [" ".join(text) for text in drawn]


def seconds(work: Callable[[], object]) -> float:
    """Return how long a call takes."""
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def main() -> None:
    """Print the time that each takes to index and to answer the queries."""
    texts, queries = made_up_texts(ITEMS, WORDS_EACH, 1), made_up_texts(QUERIES + 1, 3, 2)
    records = ({"id": number, "description": text} for number, text in enumerate(texts))
    advisor, peer = Advisor(Catalog.from_records(records)), bm25s.BM25()
    tokenize = partial(bm25s.tokenize, stemmer=Stemmer.Stemmer("english"), show_progress=False)

    def ours(query: str) -> object:
        return advisor.find([Describe(any_of=tuple(query.split()))])

    def theirs(query: str) -> object:
        return peer.retrieve(tokenize(query), k=10, show_progress=False)

    indexing = (
        seconds(lambda: ours(queries[0])),
        seconds(lambda: peer.index(tokenize(texts), show_progress=False)),
    )
    asking = [sum(seconds(partial(ask, query)) for query in queries[1:]) for ask in (ours, theirs)]
    steps = {"indexing": indexing, f"{QUERIES} queries": asking, "both": np.add(indexing, asking)}
    rows: list[Row] = [
        {"step": step, "describe, s": own, "bm25s, s": other, "ratio": own / other}
        for step, (own, other) in steps.items()
    ]
    print_rows(rows)


if __name__ == "__main__":
    main()
