"""Cards, the table, the picker, "near me", and small screens."""

import re
from itertools import product
from string import ascii_uppercase

import pytest
from playwright.sync_api import expect

from advisor import Catalog
from advisor.frontends.web import create_app

MARKUP = "<img src=x onerror=alert(1)><script>alert(2)</script>&amp;"
STORY = "A long room above the harbour. " * 8 + "It shuts in winter."
PICTURE = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"/>'
INNS = [
    {
        "name": name,
        "cuisine": cuisine,
        "price": price,
        "latitude": latitude,
        "longitude": 10.75,
        "phone": "+47 22 55 01 01",
        "url": f"https://guide.example/{number}",
        "website": f"https://www.inn{number}.example/",
        "image": f"https://pictures.example/{number}.svg",
        "description": f"{STORY} {number}",
    }
    for number, (name, cuisine, price, latitude) in enumerate(
        [("Far", "Thai", "$30", 60.91), ("Near", "Greek", "$20", 59.92), ("Mid", "Thai", "$10", 60)]
    )
]
PLACES = [
    "".join(letters).title() + "ton" for letters in product(ascii_uppercase, "aeiou", "bdgklmnp")
]


@pytest.fixture(scope="module")
def inns(serve_catalog):
    return serve_catalog(Catalog.from_records(INNS, attributes=["cuisine", "price"]))


def page_widths(visitor):
    return visitor.page.evaluate("[document.body.scrollWidth, log.scrollWidth]")


def test_a_card_has_its_picture_links_and_description_and_no_coordinates(visit, inns):
    visitor = visit(inns)
    answer = {"content_type": "image/svg+xml", "body": PICTURE}
    visitor.page.route("https://pictures.example/1.svg", lambda route: route.fulfill(**answer))
    visitor.say("show me a few")
    card = visitor.cards.filter(has_text="Near")
    links = card.get_by_role("link")
    expect(links).to_have_text(["guide.example", "inn1.example", "+47 22 55 01 01", "Map"])
    assert links.evaluate_all("(all) => all.map((a) => a.href)")[1:] == [
        "https://www.inn1.example/",
        "tel:+4722550101",
        "https://www.openstreetmap.org/?mlat=59.92000&mlon=10.75000#map=17/59.92000/10.75000",
    ]
    expect(card.locator("a[target=_blank][rel='noopener noreferrer']")).to_have_count(4)
    expect(card.locator("img")).to_be_visible()
    expect(visitor.cards.locator("img")).to_have_count(1)  # the other two cannot be loaded
    expect(card).not_to_contain_text("shuts in winter")
    card.get_by_role("button", name="Read more").tap()
    expect(card).to_contain_text("shuts in winter")
    visitor.press("Details: Mid")
    expect(visitor.cards).to_contain_text(["shuts in winter"])
    expect(visitor.log).not_to_contain_text("10.75")


def test_the_page_itself_makes_no_link_or_picture_of_another_scheme(visit, inns):
    def with_bad_addresses(route):
        body = route.fetch().text().replace("https://", "javascript://").replace("tel:", "data:")
        route.fulfill(content_type="application/json", body=body)

    visitor = visit(inns)
    visitor.page.route("**/turns", with_bad_addresses)
    visitor.say("Greek")
    expect(visitor.cards).to_contain_text(["inn1.example"])
    assert visitor.cards.locator("a, img").count() == 0


def test_near_me_needs_permission_and_then_lists_the_nearest_first(visit, inns):
    here = {"latitude": 59.91049, "longitude": 10.75012}
    visitor = visit(inns, geolocation=here, permissions=[])
    visitor.press("Near me")
    expect(visitor.alert).to_contain_text("may not use your location")
    visitor.page.context.grant_permissions(["geolocation"])
    visitor.say("somewhere close to my location")
    expect(visitor.log).to_contain_text("press “Near me”")
    with visitor.page.expect_request("**/turns") as sent:
        visitor.press("Near me")
    assert "point 59.910,10.750" in sent.value.post_data
    # A degree of latitude is 111.2 km.
    expect(visitor.cards.locator(".distance")).to_have_text(
        ["1.1 km from you", "10 km from you", "111 km from you"]
    )
    visitor.reload()
    expect(visitor.page.locator("main")).not_to_contain_text("59.91")
    visitor.press("Remove around you")
    expect(visitor.button("Near me")).to_be_visible()


def test_a_list_is_numbered_and_compared_and_the_choice_undone(visit, village_server):
    visitor = visit(village_server)
    expect(visitor.button("Near me")).to_have_count(0)
    visitor.say("Thai that takes cash, show me a few")
    expect(visitor.cards.locator(".number")).to_have_text(["1", "2", "3"])
    expect(visitor.cards.last.get_by_role("term")).to_contain_text(["cuisine", "payment", "city"])
    second = visitor.cards.nth(1).get_by_role("heading").inner_text()
    visitor.say("I'll take the second")
    expect(visitor.log).to_contain_text(f"{second} it is")
    visitor.press("Undo")
    visitor.press("Compare them")
    expect(visitor.page.get_by_role("row", name="Cost")).to_contain_text("$12")
    table = visitor.page.get_by_role("region", name="Comparison")
    assert table.evaluate("(box) => box.scrollWidth <= box.clientWidth")
    visitor.let_time_pass()
    table.get_by_role("button", name="I'll take it: Siam Porch").tap()
    expect(visitor.log).to_contain_text("Siam Porch it is")


def test_a_wide_comparison_scrolls_by_itself(visit, village_server):
    visitor = visit(village_server)
    visitor.say("show me ten")
    visitor.press("Compare them")
    table = visitor.page.get_by_role("region", name="Comparison")
    assert table.evaluate("(box) => box.scrollWidth > box.clientWidth")
    assert page_widths(visitor) == [360, 360]


def test_each_alternative_has_a_card_with_its_own_buttons(visit, serve, offering):
    visitor = visit(serve(lambda: create_app(offering())))
    expect(visitor.cards.locator(".title")).to_have_text(
        ["1Lotus Barge", "2Green Mango", "3Siam Porch"]
    )
    visitor.press("Not this one: Green Mango")
    expect(visitor.cards.locator(".title")).to_have_text(["1Lotus Barge", "2Siam Porch"])
    visitor.press("Details: Siam Porch")
    expect(visitor.cards).to_contain_text(["cash, cards, mobile"])
    expect(visitor.page.get_by_role("button", name="I'll take it: ")).to_have_count(1)
    visitor.press("More like this: Siam Porch")
    expect(visitor.log).to_contain_text("the most similar")


def test_markup_is_shown_as_text_and_a_long_word_fits_a_phone(visit, serve_catalog, load):
    rows = f"{MARKUP},<b>Thai</b>,{'x' * 200}\nRoma,Italian,Quay\n"
    visitor = visit(serve_catalog(load(f"name,cuisine,address\n{rows}")))
    visitor.say("<i>show me a few</i>")
    expect(visitor.log).to_contain_text("<i>show me a few</i>")
    expect(visitor.page.get_by_role("heading", name=MARKUP).last).to_have_text(MARKUP)
    visitor.press("Compare them")
    expect(visitor.page.get_by_role("columnheader", name=MARKUP)).to_have_text(MARKUP)
    visitor.press("Add a wish")
    expect(visitor.page.get_by_role("dialog")).to_contain_text("Italian")
    assert visitor.page.locator(":is(main, dialog) :is(img, script, b, i)").count() == 0
    assert page_widths(visitor) == [360, 360]


def test_taps_alone_reach_any_of_a_thousand_values(visit, serve_catalog):
    rows = [
        {"name": f"Inn {n}", "city": PLACES[n // 2], "rooms": n} for n in range(2 * len(PLACES))
    ]
    server = serve_catalog(Catalog.from_records(rows, attributes=["city", "rooms"]))
    visitor = visit(server, size=(320, 568))
    values = visitor.page.get_by_role("group", name="Values").get_by_role("button")
    visitor.press("See all")
    visitor.press("Show more")
    expect(values).to_have_count(120)
    visitor.page.get_by_label("Filter the values").fill("QUB")
    visitor.let_time_pass()
    expect(values).to_have_text(["Qubton 2 matches"])
    visitor.press("Z")
    visitor.press("Zupton 2 matches")
    expect(visitor.count).to_have_text("2 matches")
    visitor.press("Add a wish")
    visitor.page.get_by_label("What the wish is about").select_option("Rooms")
    expect(values).to_have_text([re.compile("0 matches$")] * 4 + [re.compile("2 matches$")])


def test_six_wishes_leave_a_small_screen_to_the_conversation(visit, village_server):
    visitor = visit(village_server)
    visitor.say("cheap Thai in Oakland with parking, that takes cash, ideally rated at least 3.5")
    chips = visitor.page.get_by_role("group", name="Your wishes").get_by_role("button")
    borders = chips.evaluate_all("(all) => all.map((one) => getComputedStyle(one).borderStyle)")
    assert borders == ["solid"] * 5 + ["dashed"]
    offer = visitor.page.get_by_role("heading", name="Lotus Barge")
    for width, height in ((320, 568), (568, 320)):
        visitor.page.set_viewport_size({"width": width, "height": height})
        visitor.reload()
        for part in (*chips.all(), offer, visitor.button("I'll take it"), visitor.input):
            expect(part).to_be_in_viewport(ratio=0.99)
        assert visitor.log.bounding_box()["height"] > height / 2
        assert page_widths(visitor)[0] == width


def test_the_api_is_documented_with_its_fields_moves_and_example(visit, village_server):
    page = visit(village_server, path="/docs/").page
    expect(page.get_by_role("heading", name="DELETE /api/profile")).to_be_visible()
    expect(page.locator("#Reply")).to_contain_text("match_countinteger. How many items")
    expect(page.locator("#critique")).to_contain_text('direction"more" or "less"')
    expect(page.locator("#recommend_item")).to_contain_text("alternativeslist of string, optional")
    expect(page.locator("pre").first).to_have_text("POST /api/conversations")
