"""A sheet as someone keeps it while looking for a flat: uneven cells, and addresses for names."""

import pytest

from advisor import Advisor

FLATS = """\
Where,Area,Rent,Beds,Floor,Furnished?,Pets OK,Parking,Mins to station,Available from
12 Alder Road,Norton,900,2,Ground,Yes,Yes,Street,8,01/02/2027
4 Birch Court,Norton,950,1,2nd,No,No pets,Garage,5,now
7 Cedar Lane,Norton,1300,3,1st,N,Cats only,Driveway,3,01/03/2027
9 Damson Way,Sutton,700,Studio,3rd,Y,ask,None,12,now
21 Elm Grove,Sutton,1100,2,Ground,No,No,Permit,6,15/01/2027
5 Fern Close,Sutton,1000,2,1st,Yes,Dogs only,Street,9,01/02/2027
"""


@pytest.fixture
def chat(load):
    return Advisor(load(FLATS)).start("ann")


def streets(items):
    return {item.name.split()[1] for item in items}


@pytest.mark.parametrize(
    ("line", "found"),
    [
        ("must allow pets", {"Alder", "Cedar", "Fern"}),
        ("it must allow dogs", {"Alder", "Fern"}),
        ("cat friendly", {"Alder", "Cedar"}),
        ("we have a dog so it has to allow pets", {"Alder", "Fern"}),
        ("no pets", {"Birch", "Elm"}),
        ("unfurnished", {"Birch", "Cedar", "Elm"}),
        ("with off-street parking", {"Birch", "Cedar"}),
        ("a studio", {"Damson"}),
    ],
)
def test_uneven_cells_are_read_for_what_they_say(chat, line, found):
    chat.say(line)
    assert streets(chat.matches()) == found


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("in Norton, available now", 'I didn\'t understand "available now"'),
        ("on the ground floor", "on floor 0"),
        ("closest to the station", "is 7 Cedar Lane"),
        ("compare 12 Alder Road and Green Row", 'I know no home "Green Row"'),
        ("does Cedar Lane have parking?", "For 7 Cedar Lane"),
    ],
)
def test_what_is_said(chat, line, words):
    assert words in chat.say(line).text


@pytest.mark.parametrize("earlier", [[], ["in Norton"]])
@pytest.mark.parametrize(
    "line", ["compare 7 Cedar Lane and 21 Elm Grove", "compare Cedar Lane with Elm Grove"]
)
def test_a_comparison_has_just_the_items_that_were_named(chat, earlier, line):
    reply = [chat.say(said) for said in [*earlier, line]][-1]
    assert streets(reply.items) == {"Cedar", "Elm"}


def test_show_me_all_shows_more_than_a_few(chat):
    assert len(chat.say("show me all").items) == 6


def test_a_rule_ends_with_its_reason(load):
    advisor = Advisor(load(FLATS))
    chat = advisor.start("ann")
    chat.say("it always has to allow pets")
    assert len(chat.matches()) == 3
    chat.say("we don't have the dog any more")
    assert len(chat.matches()) == 6


@pytest.mark.parametrize("line", ["any more that allow pets?", "any more that would suit my dog?"])
def test_asking_for_any_more_keeps_a_rule(load, line):
    advisor = Advisor(load(FLATS))
    chat = advisor.start("ann")
    chat.say("it always has to allow pets")
    chat.say(line)
    chat.say("bye")
    assert streets(advisor.start("ann").matches()) == {"Alder", "Cedar", "Fern"}
