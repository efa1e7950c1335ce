import gc
import shutil
from itertools import count

import pytest

from advisor import Advisor, AdvisorError, Catalog
from advisor.moves import AcceptItem, Constraint, Undo
from advisor.personalization import PaperModel
from simulator.replay import replay_store

GREEK = Constraint("cuisine", ("Greek",))


@pytest.fixture
def store(tmp_path):
    return tmp_path / "store" / "store.db"


def advisor_on(catalog, store):
    return Advisor(catalog, store=store, clock=count().__next__)


def have_greek(chat):
    chat.send([GREEK])
    chat.send([AcceptItem("4")])


def figures(store, policy, metric, **options):
    rows = replay_store(store, [policy], **options).tables["over_time"]
    return [row["mean"] for row in rows if row["metric"] == metric]


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_a_chat_is_predicted_from_the_same_users_earlier_ones(village, store):
    advisor = advisor_on(village, store)
    for user in ("ann", "ann", "bo"):
        have_greek(advisor.start(user))
    assert figures(store, "paper", "answer_hit_rate") == [0, 1, 0]
    assert figures(store, "static", "answer_hit_rate") == [0, 0, 0]
    assert figures(store, "paper", "opening_mrr") == [0.25, 1, 0.25]
    assert figures(store, "paper", "opening_hit_rate", top=3) == [0, 1, 0]
    assert figures(store, "static", "mrr") == [1, 1, 1]


def test_a_newcomers_choice_is_predicted_from_other_users_choices(village, store):
    advisor = advisor_on(village, store)
    for number in range(8):
        advisor.start(f"user{number}").send([AcceptItem("12")])
    first, *_, last = figures(store, "adaptive", "opening_mrr")
    assert first < last == 1


def test_a_chat_that_ended_later_is_still_the_future(village, store):
    advisor = advisor_on(village, store)
    for chat in [advisor.start("ann"), advisor.start("ann")]:
        have_greek(chat)
    assert figures(store, "paper", "answer_hit_rate") == [0, 0]


def test_an_undone_answer_is_not_predicted(village, store):
    chat = advisor_on(village, store).start("ann")
    chat.send([Constraint("cuisine", ("Thai",))])
    chat.send([Undo()])
    chat.send([GREEK])
    assert len(figures(store, "paper", "answer_mrr")) == 1


@pytest.mark.parametrize("model", ["advisor.personalization:PaperModel", PaperModel])
def test_a_user_model_needs_no_policy(village, store, model):
    advisor = advisor_on(village, store)
    for _ in range(2):
        have_greek(advisor.start("ann"))
    assert figures(store, model, "answer_hit_rate") == [0, 1]


def test_a_closed_store_keeps_its_bytes_and_gains_no_files(village, store):
    have_greek(advisor_on(village, store).start("ann"))
    gc.collect()
    before = contents(store.parent)
    assert list(before) == ["store.db"]
    replay_store(store, ["adaptive", "paper"])
    gc.collect()
    assert contents(store.parent) == before


@pytest.mark.usefixtures("lasting_log")
def test_a_leftover_log_is_read_and_not_merged(village, store, tmp_path):
    advisor = advisor_on(village, store)
    have_greek(advisor.start("ann"))
    crashed = shutil.copytree(store.parent, tmp_path / "crashed")
    before = contents(crashed)
    assert figures(crashed / "store.db", "paper", "hit_rate") == [1]
    gc.collect()
    for name in ("store.db", "store.db-wal"):
        assert contents(crashed)[name] == before[name]


def test_a_missing_store_is_not_created(store):
    with pytest.raises(AdvisorError, match="There is no store"):
        replay_store(store, ["paper"])
    assert not store.parent.exists()


@pytest.mark.parametrize(("text", "message"), [("", "no conversations"), ("a,b\n", "not a store")])
def test_another_file_is_refused_and_left_alone(tmp_path, text, message):
    (tmp_path / "file").write_text(text)
    with pytest.raises(AdvisorError, match=message):
        replay_store(tmp_path / "file", ["paper"])
    assert contents(tmp_path) == {"file": text.encode()}


def test_a_catalog_that_moved_can_be_given(village, village_file, store, tmp_path):
    copy = shutil.copy(village_file, tmp_path / "village.csv")
    have_greek(advisor_on(Catalog.load(copy), store).start("ann"))
    copy.unlink()
    with pytest.raises(AdvisorError, match="--catalog"):
        replay_store(store, ["paper"])
    with pytest.raises(AdvisorError, match="Choose from: village"):
        replay_store(store, ["paper"], catalog="demo")
    assert figures(store, "paper", "hit_rate", catalog=village) == [1]
