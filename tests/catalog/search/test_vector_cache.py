import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import numpy as np
import pytest

from advisor.catalog.search.vector_cache import VectorCache


class Lengths:
    """Stands for a model: a text's vector is its length, twice."""

    width = 2

    def __init__(self, digest="lengths"):
        self.digest = digest
        self.read = []

    def vectors(self, texts):
        self.read += texts
        return (np.full(2, len(text), np.float32) for text in texts)


def embedded(folder, texts, **model):
    """Those of the texts that a new cache in the folder had to embed."""
    embedder = Lengths(**model)
    vectors = VectorCache(embedder, folder).vectors(texts)
    assert vectors.tolist() == [[len(text)] * 2 for text in texts]
    return embedder.read


def test_a_text_is_embedded_once_for_each_model(tmp_path):
    assert embedded(tmp_path, ["a", "bb", "a"]) == ["a", "bb"]
    assert embedded(tmp_path, ["bb", "ccc"]) == ["ccc"]
    assert embedded(tmp_path, ["bb"], digest="other") == ["bb"]
    assert embedded(tmp_path, []) == []


@pytest.mark.parametrize("damage", [lambda data: data[:5000], lambda data: b"not SQLite" * 500])
def test_a_damaged_file_is_made_again(tmp_path, damage):
    embedded(tmp_path, ["a"])
    (file,) = tmp_path.iterdir()
    file.write_bytes(damage(file.read_bytes()))
    assert (embedded(tmp_path, ["a"]), embedded(tmp_path, ["a"])) == (["a"], [])


def test_a_damaged_vector_is_made_again(tmp_path):
    embedded(tmp_path, ["a"])
    with closing(sqlite3.connect(next(tmp_path.iterdir()))) as db, db:
        db.execute("UPDATE vectors SET vector = x'09000900'")
    assert (embedded(tmp_path, ["a"]), embedded(tmp_path, ["a"])) == (["a"], [])


def test_a_folder_that_cannot_be_written_costs_only_time(tmp_path):
    (tmp_path / "file").touch()
    assert embedded(tmp_path / "file" / "cache", ["a"]) == ["a"]


def test_several_writers_share_a_file(tmp_path):
    texts = [str(number) for number in range(3000)]
    with ThreadPoolExecutor(4) as threads:
        list(threads.map(lambda n: embedded(tmp_path, texts[n * 600 :][:1200]), range(4)))
    assert embedded(tmp_path, texts) == []
