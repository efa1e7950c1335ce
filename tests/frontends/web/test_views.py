"""What the API gives the page: cards, values, hints and typed ratings."""

import pytest
from fastapi.testclient import TestClient

from advisor import Advisor, Catalog
from advisor.frontends.web import create_app

CARS = """name,make,body,drive,seats,colour,price,range_km,boot_litres
Ant,Alfa,hatch,front,4,red,$20000,250,200
Bee,Alfa,estate,rear,5,blue,$30000,410,520
Cat,Beta,hatch,all,5,red,$40000,480,380
Doe,Beta,estate,all,7,blue,$50000,600,700
"""
INNS = """name,cuisine,latitude,longitude
Far,Thai,60.91,10.75
Near,Greek,59.92,10.75
Mid,Thai,60.0,10.75
Pier,Greek,60.001,10.75
"""


class Chat:
    def __init__(self, catalog, **options):
        app = create_app(Advisor(catalog, policy="paper"), **options)
        self.client = TestClient(app, "http://localhost")
        self.path = f"/api/conversations/{self.client.post('/api/conversations').json()['id']}"

    def say(self, text, route="turns"):
        return self.client.post(f"{self.path}/{route}", json={"text": text}).json()

    def send(self, moves):
        return self.client.post(f"{self.path}/turns", json={"moves": moves}).json()

    def cards(self, text):
        return self.say(text)["exchanges"][0]["cards"]

    def values(self, attribute, **query):
        return self.client.get(f"{self.path}/values", params={"attribute": attribute, **query})


def leading(card):
    return [label for label, _ in card["highlights"]]


def test_cards_lead_with_what_was_ordered_by_wished_for_and_asked_about(load):
    chat = Chat(load(CARS))
    cards = chat.cards("at least 400 km range, show me a few")
    assert {(card["name"], card["highlights"][0][1], card["price"]) for card in cards} == {
        ("Bee", "410 km", "$30,000"),
        ("Cat", "480 km", "$40,000"),
        ("Doe", "600 km", "$50,000"),
    }
    chat.send([{"act": "ask_detail", "attribute": "colour", "item_id": cards[0]["id"]}])
    best = {"act": "ask_best", "attribute": "boot_litres", "direction": "more"}
    (card,) = chat.send([best])["exchanges"][0]["cards"]
    assert (card["name"], leading(card)[:3]) == ("Doe", ["boot", "range", "colour"])


def test_a_price_with_no_currency_is_labelled(load):
    (card,) = Chat(load(CARS.replace("$", ""))).cards("7 seats")
    assert card["price"] == "Price: 50,000"


def test_a_list_that_comes_with_a_side_answer_is_cards_too(village):
    moves = [
        {"act": "provide_constrain", "attribute": "cuisine", "any_of": ["Thai"]},
        {"act": "ask_list"},
        {"act": "ask_help"},
    ]
    (exchange,) = Chat(village).send(moves)["exchanges"]
    assert [card["number"] for card in exchange["cards"]] == [1, 2, 3]
    assert "\n" not in exchange["text"]


def test_an_item_of_a_list_can_be_chosen_from_its_details(village):
    chat = Chat(village)
    second = chat.cards("Thai, show me a few")[1]
    (exchange,) = chat.send(second["buttons"][-1]["moves"])["exchanges"]
    assert exchange["said"] == f"Details: {second['name']}"
    assert exchange["text"] == f"Here is {second['name']}. Which one would you like?"
    (choose,) = exchange["cards"][0]["buttons"]
    assert chat.send(choose["moves"])["chosen"]["id"] == second["id"]


def test_values_say_what_they_would_leave_and_those_with_a_match_come_first(village):
    chat = Chat(village)
    chat.say("Thai in Oakland")
    values = chat.values("city").json()["values"]
    assert [(one["label"], one["match_count"]) for one in values[:3]] == [
        ("Berkeley", 1),
        ("Oakland", 2),
        ("Palo Alto", 0),
    ]
    assert chat.send(values[0]["moves"])["reply"]["item"]["name"] == "Siam Porch"
    assert chat.values("cuisine", containing="CAFE").json()["values"][0]["label"] == "Café"


def test_the_bands_of_a_number_hold_every_item_that_has_one(village):
    bands = Chat(village).values("cost").json()["values"]
    assert (len(bands), sum(band["match_count"] for band in bands)) == (5, 11)


def test_no_values_are_listed_of_a_private_column(village_file):
    catalog = Catalog.load(village_file, schema={"columns": {"cost": {"role": "private"}}})
    assert Chat(catalog).values("cost").status_code == 400


@pytest.mark.parametrize(
    ("line", "is_needed"),
    [("Thai near me", True), ("the closest", True), ("what's around here?", True), ("Thai", False)],
)
def test_words_about_the_visitors_position_point_to_the_button(load, line, is_needed):
    assert Chat(load(INNS)).say(line)["exchanges"][0]["needs_position"] == is_needed


def test_near_me_does_not_pass_for_near_an_earlier_landmark(load):
    chat = Chat(load(INNS))
    assert "from 60.0, 10.75" in chat.say("near 60.0,10.75")["reply"]["text"]
    assert chat.say("no, near me")["exchanges"][0]["needs_position"]


def test_after_a_close_a_number_is_a_rating_and_never_a_turn(village):
    ratings = []
    chat = Chat(village, rate=lambda _, rating: ratings.append(rating))
    turn = chat.say("quit")["turn"]
    views = [chat.say(line, "follow-ups") for line in ("4.5", "5 stars", "7", "thanks")]
    assert ([view["rating"] for view in views], ratings) == ([None, 5, None, None], [5])
    assert {(view["turn"], view["is_new_search"]) for view in views} == {(turn, False)}


def test_with_nothing_chosen_any_wish_is_a_new_search(village):
    chat = Chat(village)
    chat.say("quit")
    assert chat.say("somewhere with a garden", "follow-ups")["is_new_search"]
