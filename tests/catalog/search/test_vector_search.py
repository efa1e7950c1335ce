import pickle

import numpy as np
import pytest

from advisor import Advisor, Catalog
from advisor.catalog.search import vector_search
from advisor.catalog.search.item_texts import item_texts, value_texts


@pytest.fixture
def catalog(meaning, village_file, tmp_path, monkeypatch):
    monkeypatch.setenv("ADVISOR_CACHE", str(tmp_path))
    return Catalog.load(village_file)


def test_the_model_reads_common_words_and_not_places_or_numbers(village):
    assert item_texts(village.contents, np.array([4, 11])) == [
        "White Sail. Greek, Seafood, cards, mobile",
        "Hidden Hatch",
    ]
    texts = value_texts(village.contents)
    assert (set(texts), texts["parking"]) == (
        {"cuisine", "price", "parking", "payment"},
        ["parking"],
    )


def test_closeness_is_a_cosine(catalog):
    same, near, far = catalog.vectors.closeness("sea", ["sea", "ocean", "invoice"])
    assert same == pytest.approx(1, abs=0.001)
    assert near > 0.7 > 0.3 > far


@pytest.mark.parametrize("text", ["", "\udcff", "word " * 100_000], ids=["empty", "broken", "long"])
def test_any_text_can_be_compared(catalog, text):
    assert np.isfinite(catalog.vectors.closeness(text, ["sea"])).all()


def test_values_are_compared_by_code(catalog):
    closest = catalog.vectors.value_closeness("pasta from Rome")["cuisine"].argmax()
    assert catalog.columns["cuisine"].values[closest] == "Italian"


def test_a_cosine_depends_neither_on_other_rows_nor_on_the_cache(catalog, monkeypatch):
    monkeypatch.setattr(vector_search, "_DISCOUNT", 0)
    alone = catalog.vectors.item_closeness("fish", np.array([4]))
    together = catalog.vectors.item_closeness("fish", catalog.rows)
    kept = Catalog("again", catalog.contents).vectors.item_closeness("fish", catalog.rows)
    direct = catalog.vectors.closeness("fish", item_texts(catalog.contents, catalog.rows))
    assert together.tolist() == kept.tolist() == direct.tolist()
    assert alone[0] == together[4] == together.max()


def test_too_many_rows_are_not_embedded(catalog, monkeypatch, tmp_path):
    monkeypatch.setattr(vector_search, "MOST_ROWS", 5)
    assert not catalog.vectors.item_closeness("fish", catalog.rows).any()
    assert not list(tmp_path.iterdir())


def test_what_a_user_says_is_not_written_to_disk(catalog, tmp_path):
    def files_after(text):
        Advisor(catalog).find([{"act": "describe", "any_of": [text], "soft": True}])
        catalog.vectors.closeness(text, [text.upper()])
        return [file.read_bytes() for file in tmp_path.iterdir()]

    assert files_after("fish") == files_after("my secret") != []


def test_neither_the_first_prompt_nor_a_hard_description_loads_the_model(catalog):
    Advisor(catalog).start("ann").send([{"act": "describe", "any_of": ["thai"]}])
    assert "vectors" not in vars(catalog)


def test_a_catalog_is_pickled_without_its_vectors(catalog):
    assert catalog.vectors is not None
    assert "vectors" not in vars(pickle.loads(pickle.dumps(catalog)))
