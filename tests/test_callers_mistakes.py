"""What a program that embeds the engine is likely to get wrong."""

import datetime
import enum

import pytest

from advisor import Advisor, AdvisorError, Catalog
from advisor.moves import AcceptItem, AskBest, AskList, Constraint, ListItems, RecommendItem


class Returning:
    """Any plug-in, which always gives the same."""

    def __init__(self, result):
        self.score = self.understand = self.decide = lambda *_: result


@pytest.mark.parametrize(
    "move",
    [AskBest("cost", "highest"), Constraint("cost", max="9"), AskList("3"), AcceptItem(5), 7],
)
def test_a_move_with_a_wrong_field_is_refused(chat, move):
    with pytest.raises(AdvisorError):
        chat.send([move])
    assert len(chat.transcript.turns) == 1


@pytest.mark.parametrize("move", [RecommendItem("1"), {"act": "close", "item_id": "1"}])
@pytest.mark.parametrize("method", ["send", "follow_up"])
def test_a_system_move_is_refused_and_the_turn_is_not_taken(chat, method, move):
    with pytest.raises(AdvisorError, match="is one of the advisor's moves"):
        getattr(chat, method)([Constraint("cuisine", ("Thai",)), move])
    assert (len(chat.transcript.turns), chat.reply.constraints) == (1, ())


def test_find_refuses_a_system_move(village):
    with pytest.raises(AdvisorError, match="recommend_item is one of the advisor's moves"):
        Advisor(village).find(RecommendItem("1"))


@pytest.mark.parametrize(
    "moves",
    [
        [Constraint("cuisine", ["Thai"])],
        Constraint("cuisine", ("Thai",)),
        {"act": "provide_constrain", "attribute": "cuisine", "any_of": ["Thai"]},
    ],
)
def test_lists_dicts_and_single_moves_are_taken(chat, moves):
    assert chat.send(moves).match_count == 3


@pytest.mark.parametrize(
    ("options", "cure"),
    [
        ({"store": ":memory:"}, "leave store= out"),
        ({"store": 5}, "Give a file's path"),
        ({"clock": datetime.datetime.now}, "seconds"),
        ({"ranker": lambda search, profile: []}, "score method"),
        ({"ranker": Returning({"1": 2.0})}, "gave a dict"),
        ({"interpreter": Returning(None)}, "Returning.understand must return"),
        ({"policy": Returning(ListItems(tuple(map(str, range(1, 12)))))}, "1 to 10 items"),
    ],
)
def test_a_wrong_option_is_told_with_its_cure(village, options, cure):
    with pytest.raises(AdvisorError, match=cure):
        Advisor(village, **options).start("ann").say("Thai, show me a few")


def test_a_catalog_lists_its_items_and_takes_a_number_for_an_id(village):
    assert [item.id for item in village] == [str(n) for n in range(1, 13)]
    assert village.item(3).name == "Siam Porch"


def test_an_enum_is_read_as_its_word():
    kind = enum.Enum("Kind", "road gravel")
    catalog = Catalog.from_records([{"name": f"bike {k.value}", "kind": k} for k in kind])
    assert [item.values["kind"] for item in catalog] == ["road", "gravel"]


def test_two_unnamed_catalogs_of_records_do_not_share_profiles(tmp_path):
    def advisor(thing):
        records = [{"name": f"{thing} {n}", "colour": "rgb"[n % 3]} for n in range(9)]
        return Advisor(Catalog.from_records(records), store=tmp_path / "store.db")

    advisor("bike").start("ann")
    assert advisor("bike").unfinished("ann")
    with pytest.raises(AdvisorError, match="name="):
        advisor("lamp")
