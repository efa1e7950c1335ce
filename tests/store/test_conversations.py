"""Conversations and profiles, in every kind of store."""

import pytest

from advisor import Advisor, AdvisorError, Catalog
from advisor.store import open_store


@pytest.fixture
def open_advisor(write_catalog, any_store):
    """Each call is a new start of the program, on the same store."""
    return lambda *arguments, **options: Advisor(
        Catalog.load(write_catalog(*arguments, **options)), policy="paper", store=any_store
    )


def tastes(advisor):
    profile = advisor.profile("ann")
    favourites = {name: profile.favourites(name) for name in profile.attribute_weights}
    return profile.conversations, profile.attribute_weights, favourites, profile.verdicts()


def test_each_turn_is_recorded_before_its_reply_is_returned(open_advisor, any_store):
    chat, onlooker = open_advisor().start("ann"), open_store(any_store)
    assert onlooker.transcript(chat.id).turns[-1].reply == chat.reply.move
    for line in ("Thai", "help", "no", "yes"):
        reply = chat.say(line)
        turn = onlooker.transcript(chat.id).turns[-1]
        assert (turn.text, turn.reply) == (line, reply.move)


@pytest.mark.parametrize(
    "lines", [[], ["Thai"], ["Thai", "no"], ["Thai", "why?"], ["Thai", "no", "no"]]
)
def test_a_resumed_conversation_stands_where_it_left_off(open_advisor, talk, lines):
    chat = talk(open_advisor(), *lines)
    resumed = open_advisor().resume(chat.id)
    assert resumed.reply.to_dict() == chat.reply.to_dict()
    assert resumed.matches() == chat.matches()


def test_undo_reaches_back_before_the_resumption(open_advisor, talk):
    chat = talk(open_advisor(), "Thai", "in Berkeley")
    reply = open_advisor().resume(chat.id).say("undo")
    assert [constraint.attribute for constraint in reply.constraints] == ["cuisine"]


def test_a_conversation_resumed_twice_goes_on_in_only_one_place(open_advisor, talk):
    chat = talk(open_advisor(), "Thai")
    first, second = open_advisor().resume(chat.id), open_advisor().resume(chat.id)
    first.say("no")
    with pytest.raises(AdvisorError, match="continued elsewhere"):
        second.say("yes")
    assert first.say("yes").done


def test_a_finished_or_unknown_conversation_cannot_be_resumed(open_advisor, talk):
    advisor = open_advisor()
    with pytest.raises(AdvisorError, match="is over"):
        advisor.resume(talk(advisor, "quit").id)
    with pytest.raises(AdvisorError, match="No conversation"):
        advisor.resume("unknown")


def test_resuming_offers_another_item_if_the_catalog_lost_the_first(open_advisor, talk, rows):
    chat = talk(open_advisor(), "Thai")
    gone = chat.reply.item.name
    resumed = open_advisor([row for row in rows if gone not in row]).resume(chat.id)
    assert {gone, resumed.reply.item.name} == {"Lotus", "Basil"}
    assert "no longer to be had" in resumed.say("yes").text  # the yes was meant for the other
    assert resumed.say("yes").done


def test_resuming_drops_a_constraint_whose_column_is_gone(open_advisor, talk, rows):
    chat = talk(open_advisor(), "Thai in Oakland")
    advisor = open_advisor([row.rsplit(",", 1)[0] for row in rows], header="name,cuisine")
    reply = advisor.resume(chat.id).reply.to_dict()
    assert [constraint["attribute"] for constraint in reply["constraints"]] == ["cuisine"]


def test_a_forgotten_users_open_conversation_records_no_more(open_advisor, talk, any_store):
    advisor = open_advisor()
    chat = talk(advisor, "Thai")
    advisor.forget("ann")
    with pytest.raises(AdvisorError, match="erased"):
        chat.say("yes")
    talk(advisor, "quit", user="bob")
    assert list(open_store(any_store).catalogs_of("bob")) == ["places"]


def test_profiles_are_kept_by_catalog_and_user(open_advisor, talk):
    talk(open_advisor(), "Thai", "yes")
    assert open_advisor().profile("ann").conversations == 1
    assert open_advisor().profile("bob").conversations == 0
    assert open_advisor(name="cafes").profile("ann").conversations == 0


@pytest.mark.parametrize(
    "change",
    [lambda rows: rows[::-1], lambda rows: ["Kabul,Afghan,Albany", *rows], lambda rows: rows[1:]],
    ids=["reordered", "added", "removed"],
)
def test_a_profile_survives_changes_to_the_rows(open_advisor, talk, rows, change):
    advisor = open_advisor()
    talk(advisor, "Greek in Berkeley", "yes")
    changed = open_advisor(change(rows))
    assert tastes(changed) == tastes(advisor)
    assert changed.start("ann").matches()[0].name == "Delphi"
