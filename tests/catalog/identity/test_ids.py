import pytest

from advisor import Advisor, AdvisorError, Catalog


def test_made_up_ids_survive_reordering_new_rows_and_edits():
    rows = [
        {"name": "Solo", "address": "1 A St", "rating": 3},
        {"name": "Chain", "address": "2 B St", "rating": 4},
        {"name": "Chain", "address": "3 C St", "rating": 5},
    ]
    later = [
        {"name": "New", "address": "4 D St", "rating": 1},
        *(row | {"rating": 2} for row in rows[::-1]),
    ]

    def ids(records):
        return {
            item.values["address"]: item.id
            for item in Advisor(Catalog.from_records(records)).start("a").matches()
        }

    assert len(set(ids(rows).values())) == 3
    assert ids(rows).items() <= ids(later).items()


def test_ids_keep_their_zeros_and_a_blank_one_is_made_up(load):
    catalog = load("id,name,hue\n007,Bond,grey\n,Anon,red\n,Other,red\n")
    assert [catalog.item(key).name for key in ("007", "Anon")] == ["Bond", "Anon"]


def test_a_stated_id_that_two_items_share_is_refused_with_its_lines(load):
    with pytest.raises(AdvisorError, match='id "1" on line 2 and again on line 4'):
        load(
            "id,name,hue\n1,A,red\n2,B,red\n1,C,blue\n", schema={"columns": {"id": {"role": "id"}}}
        )


def test_an_item_that_is_listed_twice_keeps_its_id(load):
    assert [item.id for item in load("id,name\n1,A\n2,B\n1,A\n")] == ["1", "2", "1 #2"]


def test_a_column_that_different_items_share_is_not_taken_for_their_id(load):
    assert [item.id for item in load("id,name\n1,A\n2,B\n1,C\n")] == ["A", "B", "C"]
