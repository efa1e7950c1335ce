"""The page in a real Chromium."""

import os
from pathlib import Path

import pytest
from playwright.sync_api import expect

from simulator import report_duel

MARKUP = "<img src=x onerror=alert(1)><script>alert(2)</script>&amp;"


def say(page, text):
    page.get_by_label("Your message").fill(text)
    page.keyboard.press("Enter")


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def port_of(url):
    return url.rpartition(":")[2]


def test_a_visitor_is_served_remembered_after_a_restart_and_forgotten(page, serving, village_file):
    command = "advisor", "serve", "--catalog", village_file
    log, count = page.get_by_role("log"), page.get_by_role("status")
    with serving(*command) as url:
        page.goto(url)
        expect(count).to_have_text("12 matches")
        say(page, "cheap Thai in Oakland")
        expect(page.get_by_role("heading", name="Lotus Barge")).to_be_visible()
        press(page, "Remove in Oakland")
        expect(count).to_have_text("2 matches")
    say(page, "not in Oakland")
    expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
    expect(page.get_by_label("Your message")).to_have_value("not in Oakland")
    with serving(*command, port=port_of(url)):
        page.reload()
        expect(log).to_contain_text("cheap Thai in Oakland")
        say(page, "not in Oakland")
        expect(count).to_have_text("1 match")
        press(page, "I'll take it")
        expect(log).to_contain_text("Siam Porch it is")
    with serving(*command, port=port_of(url)):
        page.reload()
        expect(log).to_contain_text("Welcome back")
        press(page, "What you know about me")
        expect(page.get_by_role("dialog")).to_contain_text("You have chosen Siam Porch")
        page.once("dialog", lambda question: question.accept())
        press(page, "Forget me")
        expect(log).to_contain_text("I have forgotten you.Hello.")


def test_items_are_compared_and_a_choice_is_asked_about_and_undone(page, serving, village_file):
    log = page.get_by_role("log")
    with serving("advisor", "serve", "--catalog", village_file) as url:
        page.goto(url)
        say(page, "cheap Thai, show me a few")
        press(page, "Compare them")
        expect(page.get_by_role("row", name="Cost")).to_contain_text("$12")
        page.get_by_role("table").get_by_role("button", name="I'll take it: Siam Porch").click()
        say(page, "what's the phone number?")
        expect(log).to_contain_text("the phone is 555-0103")
        press(page, "Undo")
        press(page, "I'll take it: Lotus Barge")
        expect(log).to_contain_text("Lotus Barge it is")
        press(page, "What you know about me")
        expect(page.get_by_role("dialog")).to_contain_text("You have chosen Lotus Barge")
        expect(page.get_by_role("dialog")).not_to_contain_text("Siam Porch")


@pytest.mark.parametrize(("count", "scrolls"), [("three", False), ("ten", True)])
def test_a_comparison_fits_a_phone_or_scrolls_by_itself(page, serving, count, scrolls):
    with serving("advisor", "serve") as url:
        page.goto(url)
        say(page, f"Thai, show me {count}")
        press(page, "Compare them")
        table = page.get_by_role("region", name="Comparison")
        assert table.evaluate("(box) => box.scrollWidth > box.clientWidth") == scrolls
        assert page.evaluate("[document.body.scrollWidth, log.scrollWidth]") == [360, 360]


def test_markup_is_shown_as_text_and_a_long_word_fits_a_phone(page, serving, tmp_path):
    rows = f"{MARKUP},<b>Thai</b>,{'x' * 200}\nRoma,Italian,Quay\n"
    (tmp_path / "odd.csv").write_text(f"name,cuisine,address\n{rows}")
    with serving("advisor", "serve", "--catalog", tmp_path / "odd.csv") as url:
        page.goto(url)
        say(page, "<i>show me a few</i>")
        expect(page.get_by_role("log")).to_contain_text("<i>show me a few</i>")
        expect(page.get_by_role("heading", name=MARKUP).last).to_have_text(MARKUP)
        press(page, "Compare them")
        expect(page.get_by_role("columnheader", name=MARKUP)).to_have_text(MARKUP)
        assert page.locator("main :is(img, script, b, i)").count() == 0
        assert page.evaluate("[document.body.scrollWidth, log.scrollWidth]") == [360, 360]


def test_the_keyboard_is_enough_and_keeps_its_place(page, serving, places):
    with serving("advisor", "serve", "--policy", "paper", "--catalog", places) as url:
        page.goto(url)
        first = page.get_by_role("group", name="Likely answers").get_by_role("button").first
        first.focus()
        for label in ("I'll take it", "Undo"):
            page.keyboard.press("Enter")
            expect(first).to_have_text(label)
            expect(first).to_be_focused()


def test_a_duel_takes_ratings(page, serving, village_file, store):
    command = "duel", "serve", "adaptive", "paper", "--catalog", village_file
    with serving("advisor-sim", *command) as url:
        page.goto(url)
        for rating in (2, 5):
            say(page, "cheap Thai in Oakland")
            press(page, "I'll take it")
            press(page, f"Rate the conversation {rating} of 5")
            expect(page.get_by_role("log")).to_contain_text("Thank you.")
    _, second = report_duel(store).tables["slots"]
    assert second["round_winner"] == second["owner"]


def test_a_duel_asks_for_a_rating_once_for_each_ending(page, serving, village_file):
    log, stars = page.get_by_role("log"), page.get_by_role("button", name="Rate the conversation")
    command = "duel", "serve", "adaptive", "paper", "--catalog", village_file
    with serving("advisor-sim", *command) as url:
        page.goto(url)
        say(page, "cheap Thai in Oakland")
        press(page, "I'll take it")
        stars.last.click()
        say(page, "what's the phone number?")
        expect(log).to_contain_text("the phone is 555-0101")
        expect(stars).to_have_count(0)
        press(page, "Undo")
        press(page, "I'll take it")
        expect(stars).to_have_count(5)


def test_a_duel_shows_two_selections_and_credits_the_one_chosen_from(page, serving, store):
    command = "duel", "serve", "adaptive", "random", "--presentation", "contrasting"
    with serving("advisor-sim", *command) as url:
        page.goto(url)
        say(page, "Chinese, show me a few")
        other = page.locator("section", has_text="The other")
        other.get_by_role("button", name="I'll take it").first.click()
        expect(page.get_by_role("log")).to_contain_text("Enjoy")
    *_, last = report_duel(store).tables["slots"]
    assert last["round_winner"] == last["owner"]


def test_the_api_is_documented(page, serving, places):
    with serving("advisor", "serve", "--catalog", places) as url:
        page.goto(f"{url}/docs")
        expect(page.get_by_role("heading", name="DELETE /api/profile")).to_be_visible()


def test_an_alternative_is_struck_and_another_chosen_with_a_click(
    page, serving, village_file, monkeypatch
):
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[2]), prepend=os.pathsep)
    monkeypatch.chdir(village_file.parent)
    log, policy = page.get_by_role("log"), "conftest:Offering"
    with serving("advisor", "serve", "--catalog", village_file, "--policy", policy) as url:
        page.goto(url)
        press(page, "None of these")
        press(page, "Not this one: White Sail")
        expect(log).to_contain_text("still Olive Press")
        say(page, "what's the phone number?")
        expect(log).to_contain_text("the phone is 555-0104")
        expect(page.get_by_role("button", name="I'll take it: ")).to_have_count(1)
        assert page.evaluate("document.body.scrollWidth") == 360
        press(page, "I'll take it: Red Pagoda")
        expect(log).to_contain_text("Red Pagoda it is")
