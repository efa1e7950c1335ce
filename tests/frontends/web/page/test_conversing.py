"""Keeping a choice, and a turn, through whatever happens next."""

import pytest
from playwright.sync_api import expect

HOURS = 3_600_000  # milliseconds
TURNS = "**/turns"


@pytest.fixture
def ann(visit, village_server):
    """She has been offered Lotus Barge."""
    visitor = visit(village_server)
    visitor.say("cheap Thai in Oakland")
    return visitor


def expect_lotus_barge_chosen(visitor):
    expect(visitor.button("Undo")).to_be_visible()
    expect(visitor.log.get_by_text("Lotus Barge it is")).to_have_count(1)
    expect(visitor.page.get_by_text("1 Quay Road", exact=True).last).to_be_in_viewport()
    expect(visitor.alert).to_be_empty()


def lose_reply(route):
    route.fetch()
    route.abort()


def refuse_though_kept(route):
    route.fetch()
    route.fulfill(status=503, json={"detail": "The store cannot be used just now."})


def test_a_choice_stays_through_a_late_second_tap_small_talk_and_a_restart(ann, village_server):
    ann.tap_twice("I'll take it", pause=10_000)
    for line in ("thanks", "blorp", "5", "what's the phone number?"):
        ann.say(line)
        expect_lotus_barge_chosen(ann)
    village_server.restart()
    ann.reload()
    expect_lotus_barge_chosen(ann)
    ann.press("Undo")
    expect(ann.count).to_have_text("1 match")


def test_a_new_search_keeps_the_choice_in_the_log_for_twelve_hours(ann):
    chosen = ann.log.locator(".chosen")
    ann.say("yes")
    ann.say("Greek in Berkeley")
    expect(ann.cards).to_contain_text(["Olive Press"])
    expect(chosen).to_contain_text("1 Quay Road")
    ann.reload()
    expect(chosen).to_contain_text("1 Quay Road")
    ann.say("yes")
    ann.page.clock.fast_forward(11 * HOURS)
    ann.reload()
    expect(chosen).to_contain_text("4 Hill Road")
    ann.page.clock.fast_forward(2 * HOURS)
    ann.reload()
    expect(ann.count).to_have_text("12 matches")
    expect(chosen).to_have_count(0)


def test_a_visitor_is_forgotten_once_they_confirm_it(ann):
    ann.say("yes")
    ann.press("What you know about me")
    expect(ann.page.get_by_role("dialog")).to_contain_text("You have chosen Lotus Barge")
    ann.press("Forget me")
    ann.press("Keep it")
    expect_lotus_barge_chosen(ann)
    for name in ("What you know about me", "Forget me", "Erase it all"):
        ann.press(name)
    expect(ann.log).to_contain_text("I have forgotten you.Hello.")
    expect(ann.log).not_to_contain_text("Lotus Barge")
    assert "chosen" not in ann.page.evaluate("Object.keys(localStorage).join()")
    for line in ("Greek in Berkeley", "yes", "forget everything you know about me"):
        ann.say(line)
    ann.press("Erase it all")
    expect(ann.log).to_contain_text("I have erased")
    expect(ann.log).not_to_contain_text("Olive Press")


def test_a_conversation_outlasts_a_failed_start_but_one_that_is_gone_gives_way(ann):
    ann.say("yes")
    ann.page.route("**/welcome", lambda route: route.fulfill(status=502, body="<html>"), times=1)
    ann.reload()
    expect(ann.alert).to_contain_text("Something went wrong")
    ann.press("Try again")
    expect_lotus_barge_chosen(ann)
    ann.page.context.clear_cookies()
    ann.reload()
    expect(ann.count).to_have_text("12 matches")
    expect(ann.alert).to_be_empty()


def test_a_second_tap_turns_down_no_offer_unseen(visit, village_server):
    visitor = visit(village_server)
    visitor.say("Thai")
    visitor.tap_twice("Something else", pause=300)
    expect(visitor.count).to_have_text("2 matches")


def test_the_keyboard_keeps_its_place_and_a_second_enter_does_nothing(visit, village_server):
    visitor = visit(village_server)
    visitor.button("Greek").focus()
    for focused in (visitor.button("I'll take it"), visitor.input):
        visitor.let_time_pass()
        for _ in range(2):
            visitor.page.keyboard.press("Enter")
            visitor.wait()
            expect(focused).to_be_focused()
    expect(visitor.log.locator(".visitor")).to_have_text(["You: Greek", "You: I'll take it"])


def test_any_turn_whose_reply_is_lost_is_shown_once(ann):
    ann.page.route("**/{turns,follow-ups}", lose_reply)
    ann.page.route(TURNS, refuse_though_kept, times=1)
    ann.say("why?")
    expect(ann.input).to_have_value("")
    ann.press("I'll take it")
    expect_lotus_barge_chosen(ann)
    ann.press("Undo")
    said = ["You: cheap Thai in Oakland", "You: why?", "You: I'll take it", "You: Undo"]
    expect(ann.log.locator(".visitor")).to_have_text(said)
    expect(ann.alert).to_be_empty()


def test_pressing_again_after_an_outage_gives_the_confirmation(ann):
    ann.page.route("**/conversations/*", lambda route: route.abort(), times=1)
    ann.page.route(TURNS, lose_reply, times=1)
    ann.press("I'll take it")
    expect(ann.alert).to_contain_text("cannot be reached")
    ann.press("I'll take it")
    expect_lotus_barge_chosen(ann)


def test_a_line_that_was_not_taken_goes_back_to_the_box(ann):
    ann.page.route(TURNS, lambda route: route.abort(), times=1)
    ann.say("in Berkeley")
    expect(ann.alert).to_contain_text("cannot be reached")
    expect(ann.input).to_have_value("in Berkeley")
    expect(ann.log).not_to_contain_text("in Berkeley")
    other_tab = ann.page.context.new_page()
    other_tab.goto(ann.page.url)
    other_tab.get_by_role("button", name="Remove cheap").click()
    expect(other_tab.get_by_role("status")).to_have_text("2 matches")
    ann.input.press("Enter")
    expect(ann.alert).to_contain_text("moved on")
    expect(ann.count).to_have_text("2 matches")
    expect(ann.input).to_have_value("in Berkeley")


def test_lines_are_in_the_log_while_the_server_is_slow(ann):
    held = []
    ann.page.route(TURNS, lambda route: held.append(route), times=1)
    ann.type("in Berkeley")
    ann.type("why?")
    expect(ann.log.locator(".visitor").last).to_have_text("You: why?")
    expect(ann.log.get_by_text("Waiting for the advisor")).to_be_in_viewport()
    expect(ann.button("I'll take it")).to_be_disabled()
    held[0].continue_()
    ann.wait()
    expect(ann.log.locator(".bubble")).to_contain_text(
        ["in Berkeley", "Siam Porch", "why?", "Siam"]
    )
