import pickle

import pytest

from advisor import Advisor, AdvisorError, Catalog
from advisor.moves import AcceptRelax, AskBest, Constraint, Describe, RejectRelax, StartOver, Undo

DISHES = """\
id,name,course,price,chef,description
1,Bœuf Bourguignon,main,24,Zoë Marsh,"<p>Beef braised in <b>red wine</b> &amp; herbs</p>"
2,Red Snapper,main,28,Ian Cole,Fish baked with white wine and berries
3,Crème Brûlée,dessert,9,Ian Marsh,Custard under burnt sugar
4,Berry Tart,dessert,8,Ada Berry,Pastry with seasonal fruit
5,Party Platter,starter,30,Tom Fisher,Artichokes and olives to share
"""
TEXT = {"columns": {"chef": {"kind": "text"}}}


@pytest.fixture
def advisor(load):
    return Advisor(load(DISHES, schema=TEXT))


def ids(advisor, *moves):
    return [int(item.id) for item in advisor.find(moves).items]


@pytest.mark.parametrize(
    ("keys", "found"),
    [
        ({"all_of": ["boeuf"]}, {1}),
        ({"all_of": ["CREME brulee"]}, {3}),
        ({"all_of": ["berry"]}, {2, 4}),
        ({"all_of": ["art"]}, set()),
        ({"all_of": ["red wine"]}, {1}),
        ({"all_of": ["red", "wine"]}, {1, 2}),
        ({"all_of": ["amp"]}, set()),
        ({"all_of": ["desserts"]}, {3, 4}),
        ({"any_of": ["custard", "olive"]}, {3, 5}),
        ({"none_of": ["wine"]}, {3, 4, 5}),
        ({"all_of": ["marsh"], "none_of": ["zoe"]}, {3}),
        ({"all_of": ["berry"], "attribute": "description"}, {2}),
        ({"all_of": ["red"], "attribute": "name"}, {2}),
    ],
)
def test_phrases_match_by_word(advisor, keys, found):
    assert set(ids(advisor, {"act": "describe", **keys})) == found


def test_html_is_shown_as_plain_text(advisor):
    assert advisor.catalog.item(1).values["description"] == "Beef braised in red wine & herbs"


def test_a_constraint_on_a_text_column_looks_for_its_words(advisor):
    assert set(ids(advisor, Constraint("chef", any_of=("Marsh",)))) == {1, 3}


def test_also_adds_to_a_description_that_is_otherwise_replaced(advisor):
    wine, fish = Describe(all_of=("wine",)), Describe(all_of=("fish",), also=True)
    assert ids(advisor, wine, fish) == [2]
    assert ids(advisor, wine, Describe(all_of=("sugar",))) == [3]


def test_a_soft_description_ranks_and_removes_nothing(advisor):
    ranked = ids(advisor, Describe(any_of=("wine",), none_of=("fish",), soft=True))
    assert (ranked[0], len(ranked)) == (1, 5)


def test_a_soft_wish_comes_before_an_asked_order(advisor):
    main = Constraint("course", any_of=("main",), soft=True)
    assert ids(advisor, main, AskBest("price", "less")) == [1, 2, 4, 3, 5]


def test_words_that_fit_nothing_are_relaxed_like_any_wish(advisor):
    chat = advisor.start("ann")
    reply = chat.send([Constraint("course", ("dessert",)), Describe(all_of=("wine",))])
    assert (reply.act, reply.move.frees) == ("suggest_relax", 2)
    assert chat.send(AcceptRelax()).match_count == 2
    chat.send(Undo())
    assert chat.send(RejectRelax()).attribute == "course"
    assert chat.send(StartOver()).match_count == 5


def test_a_description_outlives_a_restart_of_the_program(load, tmp_path):
    advisor = Advisor(load(DISHES), store=tmp_path / "store.db")
    chat = advisor.start("ann")
    chat.send([Describe(all_of=("wine",)), Constraint("price", min=25, soft=True)])
    assert [item.id for item in advisor.resume(chat.id).matches()] == ["2", "1"]


def test_a_searched_catalog_can_be_sent_to_another_process(advisor):
    ids(advisor, Describe(all_of=("wine",)))
    assert pickle.loads(pickle.dumps(advisor.catalog)).words.hits("wine").rows.tolist() == [0, 1]


def test_find_counts_all_matches_and_stores_nothing(demo, tmp_path):
    advisor = Advisor(demo, store=tmp_path / "store.db")
    found = advisor.find([Constraint("cuisine", ("Thai",))], user="ann", count=2)
    thai = [item for item in demo if "Thai" in (item.values["cuisine"] or ())]
    assert (len(found.items), found.to_dict()["match_count"]) == (2, len(thai))
    assert advisor.unfinished("ann") == []


def test_find_keeps_to_a_users_rules(advisor):
    advisor.start("ann").send([Constraint("course", ("dessert",), always=True), {"act": "quit"}])
    assert (advisor.find([], user="ann").match_count, advisor.find([]).match_count) == (2, 5)


@pytest.mark.parametrize(
    ("move", "cause"),
    [
        (Constraint("course", ("brunch",)), "brunch"),
        (Describe(all_of=("wine",), attribute="region"), "region"),
        (Describe(all_of=("?!",)), "understand"),
    ],
)
def test_find_names_a_move_that_it_cannot_take(advisor, move, cause):
    with pytest.raises(AdvisorError, match=cause):
        advisor.find([move])


def test_a_stranger_gets_the_best_rated_first(demo):
    ratings = [item.values["rating"] or 0 for item in Advisor(demo).start("ann").matches()]
    assert ratings == sorted(ratings, reverse=True)


def test_a_rating_with_few_votes_counts_for_less():
    rows = [("Fluke", 10, 3), ("Classic", 8.8, 9000), ("Fair", 6, 900), ("Poor", 4, 500)]
    catalog = Catalog.from_records(
        dict(zip(("name", "rating", "votes"), r, strict=True)) for r in rows
    )
    assert Advisor(catalog).find([]).items[0].name == "Classic"
