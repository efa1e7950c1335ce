from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from advisor import Advisor, Catalog

WEDNESDAY = datetime(2026, 3, 4, 15, 20, tzinfo=ZoneInfo("Europe/Vienna")).timestamp()
HEADER = "id", "name", "cuisine", "address", "hours", "latitude", "longitude"
# A thousandth of a degree of latitude is 111 m.
ROWS = [
    ("a", "Blue Lantern", "Thai", "1 Court Street", "Tu-Su 12:00-22:00; PH off", 47.800, 13.04),
    ("b", "Red Kettle", "Thai", "9 Mill Road", "Mon-Sat 6pm-2am", 47.803, 13.04),
    ("c", "Green Door", "Greek", "2 Mill Road", "ring us", 47.807, 13.04),
    ("d", "Far Fig", "Greek", "5 Hill Lane", "24/7", 47.830, 13.04),
    ("e", "Lost Spoon", "French", "", "", None, None),
]


def advisor_of(*without: str, now: float = WEDNESDAY, **keys) -> Advisor:
    rows = [{k: v for k, v in zip(HEADER, row, strict=True) if k not in without} for row in ROWS]
    return Advisor(Catalog.from_records(rows, attributes=["cuisine"]), clock=lambda: now, **keys)


@pytest.fixture(scope="module")
def advisor():
    return advisor_of()


def last_reply(advisor, *lines):
    chat = advisor.start("ann")
    return [chat.say(line) for line in lines][-1]


@pytest.mark.parametrize(
    ("line", "period"),
    [
        ("open now", "04T15:20"),
        ("what's open?", "04T15:20"),
        ("open in half an hour", "04T15:50"),
        ("open on Sunday at 1pm", "08T13:00"),
        ("Sunday lunch", "08T13:00"),
        ("on Sunday, and make it 7:30 p.m.", "08T19:30"),
        ("open on Wednesday at 9am", "11T09:00"),
        ("open for dinner tonight", "04T19:00"),
        ("dinner at 8", "04T20:00"),
        ("Friday night at 1am", "07T01:00"),
        ("open on March 20th at noon", "20T12:00"),
        ("tomorrow evening", "05T19:00/05T22:00"),
        ("this afternoon", "04T15:20/04T17:00"),
        ("after midnight", "05T00:00/05T04:00"),
        ("open late tonight", "04T23:00/05T04:00"),
        ("open until 2am on Friday", "07T01:59/07T02:00"),
        ("nothing that is closed on Mondays", "09T06:00/10T00:00"),
    ],
)
def test_a_time_is_made_absolute_by_the_advisors_clock(advisor, line, period):
    (move,) = advisor.understand(line)
    assert move.any_of == ("/".join(f"2026-03-{end}" for end in period.split("/")),)


def test_in_the_small_hours_late_is_still_this_night():
    (move,) = advisor_of(now=WEDNESDAY + 9.5 * 3600).understand("open late")
    assert move.any_of == ("2026-03-05T00:50/2026-03-05T04:00",)


@pytest.mark.parametrize(
    ("line", "ids"),
    [
        ("open on Monday", "bd"),
        ("open on Sunday", "ad"),  # Saturday's night does not count
        ("open on Sunday and Monday", "d"),
        ("open on Sunday or Monday", "abd"),
        ("open after midnight", "bd"),
        ("one that closes after 11pm", "bd"),
        ("open Sat-Mon", "d"),
        ("open Tuesday to Saturday", "abd"),
        ("open every day", "d"),
        ("open on 1 May at 1pm", "d"),  # a holiday in Austria
        ("near Blue Lantern", "bc"),
        ("within 500 m of Blue Lantern", "b"),
        ("a 5 minute walk from Court St", "ab"),
        ("near 47.829, 13.04", "d"),
        ("near Hill Lane or Court Street", "abcd"),
        ("not near Mill Road", "de"),
        ("Thai near Green Door, open now", "a"),
    ],
)
def test_what_matches(advisor, line, ids):
    assert {item.id for item in advisor.find(advisor.understand(line)).items} == set(ids)


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        (["open now"], "I left out two restaurants whose hours I don't know."),
        (["Thai open now"], "Thai restaurant open on Wednesday 4 March at 3:20pm"),
        (["Sunday lunch", "what about Tuesday?"], "open on Tuesday 10 March at 1pm"),
        (["Sunday lunch", "make it 8pm"], "open on Sunday 8 March at 8pm"),
        (["Thai open now", "is it open on Monday?"], "Blue Lantern is closed on Monday 9 March."),
        (["Thai open now", "is it open at 11pm?"], "That day it is open from noon to 10pm."),
        (["Thai open late", "when does it close?"], "Red Kettle is open from 6pm to 2am."),
        (["Thai open now", "what are its hours?"], "Tuesday to Sunday noon to 10pm; public"),
        (["is Green Door open on Monday?"], "I don't know when Green Door is open"),
        (["Thai open now", "is it open on Boxing Day?"], '"open on Boxing Day"'),
        (["open now", "any time is fine"], "never mind the hours"),
        (["near Green Door", "the closest", "drop the distance"], "the best fit is"),
        (
            ["near Court Street", "show me a few", "compare the first two"],
            "Blue Lantern is the nearer",
        ),
        (["show me a few", "compare the first two"], "As for the"),
        (["near Green Door", "show me a few", "which is closer?"], "Red Kettle is the nearer"),
        (["French open now"], "Shall I drop"),
        (["Thai near Blue Lantern"], "That is 330 m from Blue Lantern."),
        (["Thai open now", "Greek near that one, any hours"], "That is 780 m from Blue Lantern."),
        (["near Far Fig"], "Shall I try ones within 2.6 km of Far Fig?"),
        (["near Green Door", "the closest"], "the closest is Red Kettle"),
        (["near Green Door", "within 500 m"], "one restaurant within 500 m of Green Door"),
        (["Thai open now", "how far is it from Mill Road?"], "Lantern is 330 m from Mill Road."),
        (["near the Eiffel Tower"], 'I don\'t know where "the Eiffel Tower" is.'),
        (["near Lost Spoon"], 'I don\'t know where "Lost Spoon" is.'),
        (["near Court Street Station"], 'I don\'t know where "Court Street Station" is.'),
        (["the closest"], "I need to know from where."),
    ],
)
def test_what_is_said(advisor, lines, words):
    assert words in last_reply(advisor, *lines).text


@pytest.mark.parametrize("words", ["open now", "on Sunday", "tomorrow evening", "at 7pm"])
def test_with_no_hours_a_time_is_named_as_unused(words):
    assert f'"{words}"' in last_reply(advisor_of("hours"), f"Thai {words}").text


@pytest.mark.parametrize("without", [(), ("hours",)])
@pytest.mark.parametrize(
    "line", ["Good evening, Thai please", "Thai tonight", "We went out last Sunday. I want Thai"]
)
def test_small_talk_and_stories_name_no_time(without, line):
    assert [move.attribute for move in advisor_of(*without).understand(line)] == ["cuisine"]


@pytest.mark.parametrize("place", ["Blue Lantern", "47.8, 13.04", "Big Ben"])
def test_with_no_coordinates_that_is_said(place):
    reply = last_reply(advisor_of("latitude", "longitude"), f"near {place}")
    assert f'I have no coordinates, so I can\'t tell what is near "{place}".' in reply.text


@pytest.mark.parametrize("title", ["Midnight in Paris", "High Noon", "Saturday Night Fever"])
def test_a_title_is_no_time(title):
    rows = [{"title": name, "genre": "Drama"} for name in (title, "Paris", "Fever", "High Hopes")]
    advisor = Advisor(Catalog.from_records(rows))
    assert "unclear" not in [move.act for move in advisor.understand(title)]


def test_closer_with_no_offer_is_only_near(advisor):
    assert advisor.understand("something closer near Mill Road") == advisor.understand(
        "something near Mill Road"
    )


def test_a_long_street_is_as_near_as_its_nearest_address():
    rows = [
        {"name": f"Inn {n}", "address": f"{n} Long Road", "latitude": n / 1000, "longitude": 9}
        for n in range(1, 200)
    ]
    catalog = Catalog.from_records([*rows, {"name": "Hut", "latitude": 0.1, "longitude": 9.01}])
    metres = catalog.position.metres(["street Long Road"], catalog.rows)
    assert metres.tolist() == pytest.approx([0] * 199 + [1112], abs=1)


def test_a_walk_is_measured_from_where_the_user_is():
    advisor = Advisor(advisor_of().catalog.near(47.8, 13.04))
    assert advisor.find(advisor.understand("a 5 minute walk")).match_count == 2
    assert "That is 780 m away." in last_reply(advisor, "Greek within 1 km").text


def test_now_is_not_guessed_across_time_zones():
    rows = [{"name": f"Inn {x}", "hours": "24/7", "latitude": 45, "longitude": x} for x in (9, -80)]
    assert "several time zones" in last_reply(Advisor(Catalog.from_records(rows)), "open now").text


@pytest.mark.parametrize("policy", ["adaptive", "paper"])
def test_the_time_and_the_place_of_an_outing_are_not_learned(policy):
    advisor = advisor_of(policy=policy)
    for _ in range(4):
        last_reply(advisor, "Thai near Green Door, open now", "I'll take it")
    assert "March" not in advisor.start("ann").reply.text
    assert "2026" not in str(vars(advisor.profile("ann")))
