"""What a line asks for. The expected moves are in the short form of conftest.brief."""

import pytest

from advisor.moves import AttemptConstrain

VALUES = {
    "THAI!!": "cuisine = Thai",
    "any cafés?": "cuisine = Café",
    "japanse or grek food": "cuisine = Japanese; unclear missing_value grek cuisine",
    "indain in berkely": "city = Berkeley; cuisine = Indian",
    "I fancy some pad thai": "cuisine = Thai",
    "some spaghetti": "cuisine = Italian",
    "food from Greece": "cuisine = Greek",
    "in SF": "city = San Francisco",
    "around PA": "city = Palo Alto",
    "south san francisco please": "city = South San Francisco",
    "on a tight budget": "price = cheap",
    "something that won't break the bank": "price = cheap",
    "reasonably priced": "price = moderate",
    "somewhere upscale": "price = expensive",
    "really expensive": "price = very expensive",
    "I need to park the car": "parking = yes",
    "must take credit cards": "payment = cards",
    "there is a chance these are for dinner": "proceed",
    "let me think, that's a tough one": "proceed",
    "we are at door 12, under 20 bucks": "cost <= 20; unclear not_found door 12",
    "I'm driving down from Oakland for Thai": "cuisine = Thai; parking = yes soft",
    "Thai in Oakland with parking if possible": (
        "city = Oakland; cuisine = Thai; parking = yes soft"
    ),
}
NEGATION = {
    "no Thai": "cuisine not Thai",
    "no, Thai": "cuisine = Thai",
    "no I want Thai": "cuisine = Thai",
    "not Thai in Oakland": "city = Oakland; cuisine not Thai",
    "Greek but not in Berkeley": "city not Berkeley; cuisine = Greek",
    "anything except Chinese or Japanese": "cuisine not Chinese | Japanese",
    "no Thai, Greek or French": "cuisine not Thai | Greek | French",
    "not Oakland, Berkeley": "city = Berkeley",
    "I don't want Thai food or Indian food": "cuisine not Thai | Indian",
    "I don't think I want Greek": "cuisine not Greek",
    "I'm not in the mood for French": "cuisine not French",
    "I hate seafood and I want it cheap": "cuisine not Seafood; price = cheap",
    "Indian is out": "cuisine not Indian",
    "I don't know, maybe Greek": "cuisine = Greek",
    "I'm not from here and would love Thai": "cuisine = Thai",
    "nothing expensive": "price not expensive | very expensive",
    "one that is not very expensive": "price not expensive | very expensive",
    "not too pricey": "price not expensive | very expensive",
    "I don't want anything too expensive": "price = cheap | moderate",
    "neither cheap nor expensive": "price not cheap | expensive | very expensive",
    "without parking": "parking = no",
    "I don't mind Thai": "cuisine = Thai",
    "nothing over $20": "cost <= 20",
    "over $20 is too much": "cost <= 20",
    "anywhere outside Oakland": "city not Oakland",
    "Greek? No.": "cuisine not Greek",
    "I wouldn't say no to Thai": "cuisine = Thai",
    "parking no": "parking = no",
    "stop suggesting Thai": "cuisine not Thai",
    "We had Greek yesterday, so anything but that": "cuisine not Greek",
    "I don't want anything except Thai": "cuisine = Thai",
    "I don't want a place that isn't cheap": "price = cheap",
    "I don't want a place with no parking": "parking = yes",
    "nowhere without parking": "parking = yes",
    "no restaurants with no parking": "parking = yes",
    "no, without parking": "parking = no",
    "no parking needed": "reject_constrain parking",
    "I had Thai yesterday so Greek please": "cuisine = Greek",
    "I live in Oakland but want to eat in Berkeley": "city = Berkeley",
    "fancy a curry": "cuisine = Indian",
    "Thai with a view": "cuisine = Thai; unclear not_found view",
    "somethign Greek": "cuisine = Greek",
    "quite cheap": "price = cheap",
    "why not Greek": "cuisine = Greek",
}
JOINING = {
    "Thai, Greek or French": "cuisine = Thai | Greek | French",
    "either Oakland or Berkeley": "city = Oakland | Berkeley",
    "both cash and cards": "payment has cash & cards",
    "cash or cards": "payment = cash | cards",
    "Greek instead of Thai": "cuisine = Greek",
    "Thai, no wait, Greek": "cuisine = Greek",
    "or Indian too": "cuisine = Indian also",
    "Berkeley is fine too": "city = Berkeley also",
    "not Greek either": "cuisine not Greek also",
    "I also need parking": "parking = yes",
    "cheap to moderate": "price = cheap | moderate",
    "I always need parking": "parking = yes always",
    "never Indian": "cuisine not Indian always",
}
INDIFFERENCE = {
    "any price": "reject_constrain price",
    "the city doesn't matter": "reject_constrain city",
    "I don't care about price or rating": "reject_constrain price; reject_constrain rating",
    "I have no cuisine preference": "reject_constrain cuisine",
    "parking is not important": "reject_constrain parking",
    "I won't need parking": "reject_constrain parking",
    "it doesn't have to be cheap": "reject_constrain price",
    "Thai, anywhere": "cuisine = Thai; reject_constrain city",
    "is there anywhere that does Thai?": "cuisine = Thai",
    "Thai and any price": "cuisine = Thai; reject_constrain price",
    "forget about the city": "provide_relax city",
    "I no longer need parking": "provide_relax parking always",
}
NUMBERS = {
    "$10-$25": "cost >= 10 <= 25",
    "from ten to twenty-five dollars": "cost >= 10 <= 25",
    "no more than 30 bucks": "cost <= 30",
    "less than $30": "cost <= 29",
    "I don't want to spend over $30": "cost <= 30",
    "a hundred and fifty dollars max": "cost <= 150",
    "cheaper than $20": "cost <= 20",
    "over $10 and under $50": "cost >= 10 <= 50",
    "4+ stars": "rating >= 4",
    "four and a half stars or better": "rating >= 4.5",
    "rated above 4": "rating >= 4.1",
    "nothing below 3.5 stars": "rating >= 3.5",
    "a five star place under $50": "cost <= 50; rating = 5",
    "moderate or cheaper": "price = cheap | moderate",
    "the cheapest Thai": "ask_best cost less; cuisine = Thai",
    "best rated": "ask_best rating more",
}
CANNOT = {
    "Korean please": "unclear missing_value Korean cuisine",
    "cheap Klingon food": "price = cheap; unclear missing_value Klingon cuisine",
    "Thai in Gotham": "cuisine = Thai; unclear missing_value Gotham city",
    "Thai with wifi": "cuisine = Thai; unclear not_found wifi",
    "Thai with karaoke": "cuisine = Thai; unclear not_found karaoke",
    "under 20 euros": "unclear no_amounts under 20 euros cost",
    "within 5 miles": "unclear missing_attribute within 5 miles",
    "somewhere quiet": "unclear not_found quiet",
    "how about Tuesday": "unclear not_understood Tuesday",
    "": "unclear not_heard",
    "Thai " * 401: "unclear too_long",
}
LAPTOPS = {
    "a Norvik under 1k": "brand = Norvik; price <= 1000",
    "at most $1,500": "price <= 1500",
    "at least 16 GB of RAM": "ram >= 16",
    "16gb or more": "ram >= 16",
    "lighter than 1500 grams": "weight (kg) <= 1.5",
    "a 14 inch screen": "screen size [in] = 14",
    "with a touchscreen": "touchscreen = yes",
    "no touch screen": "touchscreen = no",
    "good condition or better": "condition = good | like new | new",
    "it needs HDMI and Ethernet": "ports has HDMI & Ethernet",
    "the lightest": "ask_best weight (kg) less",
    "most RAM": "ask_best ram more",
    "cheap": "price <= 450 soft",
}
BISTROS = {
    "under $30": "price = below $15 | $15-$30",
    "cheap": "price = below $15",
    "about 40 dollars": "price = $30-$50",
    "$15-$30": "price = $15-$30",
    "at least $30": "price = $30-$50 | over $50",
    "excellent service and good food": "food = Good; service = Excellent",
    "food excellent, service good": "food = Excellent; service = Good",
    "at least excellent food": "food = Excellent | Extraordinary",
    "excellent": "unclear ambiguous excellent",
    "great food": "food = Excellent | Extraordinary",
    "sushi": "cuisine = Sushi",
    "ramen": "cuisine = Japanese",
    "American food": "cuisine = American (New)",
    "serves alcohol and has free wifi": "serves_alcohol = yes; wifi = yes",
    "I'd like a beer": "serves_alcohol = yes",
    "with parking": "parking = free | street | valet",
    "free parking": "parking = free",
    "feel free to pick French": "cuisine = French",
    "with a patio, wheelchair accessible": "features has Dining Outdoors & Wheelchair Access",
    "brunch": "features = Weekend Brunch",
}


@pytest.mark.parametrize(
    ("text", "moves"),
    (VALUES | NEGATION | JOINING | INDIFFERENCE | NUMBERS | CANNOT).items(),
    ids=lambda text: text[:40],
)
def test_restaurants(heard, text, moves):
    assert heard(text) == moves


@pytest.mark.parametrize(("text", "moves"), LAPTOPS.items())
def test_another_domain_with_units(heard, text, moves):
    assert heard(text, catalog="laptops") == moves


@pytest.mark.parametrize(("text", "moves"), BISTROS.items())
def test_bands_shared_values_and_features(heard, text, moves):
    assert heard(text, catalog="bistros") == moves


@pytest.mark.parametrize(
    ("asked", "text", "moves"),
    [
        ("service", "excellent, please", "service = Excellent"),
        ("service", "good or better", "service = Good | Excellent"),
        ("service", "excellent food", "food = Excellent"),
        ("parking", "none", "parking = none"),
        ("parking", "yes", "parking = free | street | valet"),
        ("wifi", "sure", "wifi = yes"),
        ("wifi", "no", "wifi = no"),
        ("wifi", "no thanks", "reject_constrain wifi"),
        ("wifi", "either way", "reject_constrain wifi"),
        ("price", "25", "price = $15-$30"),
        ("cuisine", "whatever, but cheap", "price = below $15; reject_constrain cuisine"),
        ("cuisine", "anything is fine", "reject_constrain cuisine"),
        ("cuisine", "anything but French", "cuisine not French"),
        ("cuisine", "not sure", "reject_constrain cuisine"),
        ("cuisine", "what are my options?", "query_values cuisine"),
        ("cuisine", "Klingon", "unclear missing_value Klingon cuisine"),
        ("cuisine", "I haven't got a car", "unclear not_found got a car"),
        ("cuisine", "thanks", "proceed"),
    ],
)
def test_the_open_question_settles_a_reply(heard, asked, text, moves):
    assert heard(text, AttemptConstrain(asked), "bistros") == moves
