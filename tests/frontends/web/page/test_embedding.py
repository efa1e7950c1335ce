"""The example shop, with the chat from another site in it."""

import time
from pathlib import Path
from types import SimpleNamespace

import jwt
import pytest
from playwright.sync_api import expect

from advisor import Advisor, Catalog
from advisor.frontends.web import create_app
from advisor.store import MemoryStore
from examples.shop import shop as example

SECRET = "s" * 32


@pytest.fixture(scope="module")
def sites(serve):
    advisor = Advisor(
        Catalog.load(Path(example.__file__).with_name("teas.csv")), store=MemoryStore()
    )
    origins = []
    chat = serve(lambda: create_app(advisor, origins=origins, token_secret=SECRET))
    shop = serve(lambda: example.create_shop(chat.url, SECRET))
    origins.append(shop.url.replace("127.0.0.1", "localhost"))  # another site, to a browser
    chat.restart()
    return SimpleNamespace(advisor=advisor, chat=chat.url, shop=origins[0], other=shop.url)


class Customer:
    def __init__(self, page):
        self.page, self.chat = page, page.frame_locator("iframe")
        self.cart, self.log = (
            page.get_by_role("list").get_by_role("listitem"),
            self.chat.get_by_role("log"),
        )
        self.launcher = page.get_by_role("button", name="Find me a tea")

    def open(self, url):
        self.page.goto(url)
        self.launcher.click()
        expect(self.log).to_contain_text("I know")

    def say(self, text, expected):
        self.chat.get_by_label("Your message").fill(text)
        self.chat.get_by_label("Your message").press("Enter")
        expect(self.log).to_contain_text(expected)


@pytest.fixture
def customer(page, request, monkeypatch):
    """Signed in to the shop under the test's name."""
    monkeypatch.setattr(example, "signed_in_customer", lambda: request.node.name)
    customer = Customer(page)
    customer.name = request.node.name
    return customer


def test_a_named_customer_chooses_and_the_shop_fills_its_cart(customer, sites):
    sites.advisor.import_history([(customer.name, "T07")])
    customer.open(sites.shop)
    customer.say("what did I have last time?", "Pine Smoke")
    customer.say("a green tea under $12", "Morning Field")
    customer.chat.get_by_role("button", name="I'll take it").last.click()
    expect(customer.cart).to_have_text(["Morning Field (T01)"])
    assert sites.advisor.profile(customer.name).history.choices == ["T01", "T07"]
    customer.say("undo", "took that back")
    expect(customer.cart).to_have_count(0)
    customer.chat.get_by_role("button", name="Close the chat").click()
    expect(customer.launcher).to_be_focused()


def test_a_choice_is_told_once_even_if_its_reply_was_lost(customer, sites):
    customer.open(sites.shop)
    customer.say("a green tea under $12", "Morning Field")
    customer.page.route("**/turns", lambda route: (route.fetch(), route.abort()), times=1)
    customer.say("yes", "Morning Field it is")
    customer.say("where is it from?", "the origin is Japan")
    expect(customer.cart).to_have_count(1)
    customer.open(sites.shop)
    customer.say("how much is it?", "the price is $9")
    expect(customer.cart).to_have_count(0)  # the example's cart does not outlast its page


def test_a_token_that_has_expired_is_renewed_unnoticed(customer, sites):
    old = jwt.encode({"sub": customer.name, "exp": int(time.time()) - 1}, SECRET)
    customer.page.route("**/advisor-token", lambda route: route.fulfill(body=old), times=1)
    customer.open(sites.shop)
    assert len(sites.advisor.unfinished(customer.name)) == 1


def test_a_forged_token_gets_a_message_and_no_conversation(customer, sites):
    forged = jwt.encode({"sub": customer.name, "exp": int(time.time()) + 60}, "t" * 32)
    customer.page.route("**/advisor-token", lambda route: route.fulfill(body=forged))
    customer.page.goto(sites.shop)
    customer.launcher.click()
    expect(customer.chat.get_by_role("alert")).to_contain_text("token that says who you are")
    assert sites.advisor.unfinished(customer.name) == []


def test_after_signing_out_a_visitor_is_a_stranger_who_is_still_remembered(
    customer, sites, monkeypatch
):
    # As browsers do to a frame when third-party cookies are blocked.
    customer.page.add_init_script("if (parent !== window) delete window.localStorage")
    customer.open(sites.shop)
    customer.say("something from Taiwan", "Cloud Line")
    monkeypatch.setattr(example, "signed_in_customer", lambda: "")
    customer.open(sites.shop)
    expect(customer.log).not_to_contain_text("something from Taiwan")
    customer.say("a white tea", "Silver Down")
    customer.open(sites.shop)
    expect(customer.log).to_contain_text("a white tea")
    customer.say("yes", "Silver Down it is")
    customer.open(sites.shop)
    expect(customer.log).to_contain_text("Silver Down it is")


def test_a_request_is_not_sent_again_as_a_stranger_when_renewing_fails(customer, sites):
    customer.open(sites.shop)
    customer.page.route("**/advisor-token", lambda route: route.fulfill(status=502))
    expired = {"status": 401, "json": {"detail": "It has expired."}}
    customer.page.route("**/turns", lambda route: route.fulfill(**expired), times=1)
    customer.say("a white tea", "I know")
    expect(customer.chat.get_by_role("alert")).to_have_text("It has expired.")


def test_other_tabs_and_devices_do_not_tell_a_choice_again(customer, sites, browser):
    with browser.new_context() as other_device:
        others = Customer(customer.page.context.new_page()), Customer(other_device.new_page())
        customer.open(sites.shop)
        customer.say("a green tea under $12", "Morning Field")
        others[1].open(sites.shop)
        customer.say("yes", "Morning Field it is")
        for other in others:
            other.open(sites.shop)
        customer.say("a white tea", "Silver Down")
        customer.say("yes", "Silver Down it is")
        for one in (*others, customer):
            one.say("how much is it?", "the price is")
        assert [one.cart.count() for one in (customer, *others)] == [2, 0, 0]


def test_a_new_price_is_shown_before_it_can_be_accepted(visit, serve, load):
    store, rows = MemoryStore(), "name,type,price\nMint,herbal,${}\nMalt,black,$8\n"
    prices = iter([6, 19])
    server = serve(lambda: create_app(Advisor(load(rows.format(next(prices))), store=store)))
    visitor = visit(server)
    visitor.say("herbal")
    server.restart()
    visitor.press("I'll take it")
    expect(visitor.alert).to_contain_text("The catalog has just changed")
    expect(visitor.cards.first).to_contain_text("$19")
    visitor.press("I'll take it")
    expect(visitor.log).to_contain_text("Mint it is")


def test_another_origin_gets_no_button_and_cannot_frame_the_chat(customer, sites):
    page = customer.page
    with page.expect_console_message(lambda told: f"--allow-origin {sites.other}" in told.text):
        page.goto(sites.other)
    expect(customer.launcher).to_have_count(0)
    with page.expect_console_message(lambda told: "frame-ancestors" in told.text):
        page.locator("iframe").evaluate("(frame, url) => frame.src = url", sites.chat)
