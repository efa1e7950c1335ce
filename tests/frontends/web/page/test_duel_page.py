"""Ratings, contrasting selections, rounds and blinding."""

from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from advisor.frontends.web import create_app
from simulator import Duel, report_duel


@pytest.fixture
def ratings():
    """Those that the duel has been given."""
    return []


@pytest.fixture
def duel(serve, village, store, ratings):
    def make_app():
        both = Duel(village, "adaptive", "paper", store=store)

        def rate(conversation, rating):
            both.rate(conversation, rating)
            ratings.append(rating)

        return create_app(both, rate=rate)

    return serve(make_app)


def star(rating):
    return f"Rate the conversation {rating} of 5"


def test_a_rating_is_typed_or_tapped_and_the_latest_decides_the_round(visit, duel, store, ratings):
    visitor = visit(duel)
    visitor.say("cheap Thai in Oakland")
    visitor.press("I'll take it")
    visitor.say("7")
    expect(visitor.log).to_contain_text("a whole number from 1")
    visitor.say("5")
    expect(visitor.button(star(5))).to_have_attribute("aria-pressed", "true")
    visitor.press("Undo")
    visitor.press("I'll take it")
    expect(visitor.button(star(5))).to_have_attribute("aria-pressed", "false")
    visitor.press(star(1))
    visitor.press(star(2))
    visitor.say("cheap Thai in Oakland")
    visitor.press("I'll take it")
    duel.restart()
    visitor.reload()
    visitor.press(star(4))
    visitor.reload()
    expect(visitor.page.get_by_role("button", pressed=True)).to_have_accessible_name(star(4))
    _, second = report_duel(store).tables["slots"]
    assert (ratings, second["round_winner"]) == ([5, 1, 2, 4], second["owner"])


def test_an_ending_with_no_choice_is_rated_and_its_stars_fit_one_line(visit, duel, ratings):
    visitor = visit(duel, size=(320, 568))
    visitor.say("quit")
    stars = [visitor.button(star(rating)) for rating in range(1, 6)]
    for one in stars:
        expect(one).to_be_in_viewport(ratio=1)
    assert len({one.bounding_box()["y"] for one in stars}) == 1
    visitor.say("two stars")
    assert ratings == [2]
    expect(visitor.count).to_be_empty()


def test_no_second_tap_or_enter_on_a_choice_rates_or_undoes_it(visit, duel, ratings):
    visitor = visit(duel)
    visitor.say("cheap Thai, show me a few")
    # The stars are about to appear where this button is.
    choice = visitor.button("I'll take it: Siam Porch")
    choice.evaluate(
        "(button) => (button.style.cssText = 'position:fixed; bottom:150px; left:160px')"
    )
    visitor.tap_twice("I'll take it: Siam Porch", pause=1500)
    visitor.press("Undo")
    visitor.let_time_pass()
    choice.focus()
    for _ in range(2):
        visitor.page.keyboard.press("Enter")
        visitor.wait()
        visitor.let_time_pass()
    expect(visitor.button("Undo")).to_be_visible()
    assert ratings == []


def test_two_selections_stand_apart_and_are_counted_through(visit, serve, demo, store):
    both = Duel(demo, "adaptive", "random", presentation="contrasting", store=store)
    visitor = visit(serve(lambda: create_app(both)))
    visitor.say("Chinese, show me a few")
    one, other = (
        visitor.page.get_by_role("region", name=n) for n in ("One selection", "The other")
    )
    for width in (360, 1000):
        visitor.page.set_viewport_size({"width": width, "height": 640})
        first, second = one.bounding_box(), other.bounding_box()
        right, bottom = first["x"] + first["width"], first["y"] + first["height"]
        assert max(second["x"] - right, second["y"] - bottom) >= 16
    expect(other.locator(".number")).to_have_text(["3", "4"])
    third = other.get_by_role("article").first.get_by_role("heading").inner_text()
    visitor.say("I'll take the third")
    expect(visitor.log).to_contain_text(f"{third} it is")
    *_, last = report_duel(store).tables["slots"]
    assert last["round_winner"] == last["owner"]


def test_lists_stay_rounds_and_an_erasure_leaves_an_empty_report(visit, serve, demo, store):
    both = Duel(demo, "adaptive", "random", presentation="contrasting", store=store)
    visitor = visit(serve(lambda: create_app(both)))
    selections = visitor.page.locator(".reply").last.get_by_role("region")

    def rounds():
        return len({slot["round"] for slot in both.report().tables["slots"]})

    visitor.say("Chinese, show me a few")
    visitor.say("show me the list again")
    visitor.press(f"Not this one: {visitor.cards.first.get_by_role('heading').inner_text()}")
    expect(visitor.cards).to_have_count(3)
    expect(selections).to_have_count(2)
    assert rounds() == 1
    visitor.say("more like the second")
    visitor.say("none of these")
    expect(selections).to_have_count(2)
    assert rounds() == 3
    for name in ("What you know about me", "Forget me", "Erase it all"):
        visitor.press(name)
    expect(visitor.log).to_contain_text("I have forgotten you")
    assert (rounds(), report_duel(store).rows[0]["erased"]) == (0, 1)


def test_the_command_serves_a_blind_duel_that_is_rated(visit, serving, village_file, postgres):
    command = "duel", "serve", "adaptive", "paper", "--catalog", village_file, "--store", postgres
    with serving("advisor-sim", *command) as url:
        assert report_duel(postgres).tables["slots"] == []
        visitor, reasons = visit(SimpleNamespace(url=url)), set()
        for rating in (2, 5):
            visitor.say("French")
            visitor.press("Why?")
            reasons.add(visitor.page.locator(".reply .bubble").last.inner_text().split(".")[0])
            expect(visitor.log).not_to_contain_text("because")
            visitor.press("I'll take it")
            visitor.press(star(rating))
    _, second = report_duel(postgres).tables["slots"]
    assert (second["round_winner"], len(reasons)) == (second["owner"], 1)
