import pytest

from advisor import Advisor, AdvisorError, move_from_dict


def wishes(reply):
    return {c.attribute: list(c.wanted) for c in reply.constraints}


def test_the_papers_first_dialogue(demo):
    chat = Advisor(demo, policy="paper").start("ann")
    assert (
        chat.say("Where do you think I should eat tonight?").text
        == "What type of cuisine would you like?"
    )
    examples = chat.say("What types are there?")
    assert (examples.act, "Chinese" in examples.values) == ("provide_values", True)
    indian = chat.say("Oh, maybe an Indian place with free parking.")
    assert wishes(indian) == {"cuisine": ["Indian"], "parking": ["free"]}
    cheap = chat.say("I don't care, as long as it's cheap.")
    assert wishes(cheap)["price"] == ["cheap"]
    assert cheap.attribute != indian.attribute
    assert wishes(chat.say("No, I think I'd like Chinese instead."))["cuisine"] == ["Chinese"]
    offer = chat.say("How about Berkeley?")
    assert offer.text.startswith("I know three cheap Chinese restaurants in Berkeley")
    close = chat.say("Sure, that sounds fine.")
    assert (close.done, close.item) == (True, offer.item)


def test_the_least_valued_constraint_is_relaxed_first(chat, send):
    assert chat.say("Greek in Palo Alto").attribute == "city"
    assert wishes(send(chat, "accept_relax")) == {"cuisine": ["Greek"]}


def test_refusing_fixes_the_attribute_until_a_dead_end(chat, send):
    chat.say("Greek in Palo Alto")
    assert send(chat, "reject_relax").attribute == "cuisine"
    assert send(chat, "reject_relax").act == "quit_start_mod"
    assert send(chat, "provide_relax", attribute="city").act == "recommend_item"


def test_rejecting_every_match_is_a_dead_end(chat, send):
    offered = [chat.say("Greek").item.id, send(chat, "reject_item").item.id]
    assert sorted(offered) == ["4", "5"]
    reply = send(chat, "reject_item")
    assert (reply.act, reply.text[:33]) == ("quit_start_mod", "I know no other Greek restaurants")


def test_starting_over_drops_the_wishes_but_not_the_rejections(chat, send):
    rejected = chat.say("Greek").item
    send(chat, "reject_item")
    assert send(chat, "start_over").constraints == ()
    assert len(chat.matches()) == 11
    assert rejected not in chat.matches()


def test_a_question_that_is_passed_over_is_not_put_again(demo):
    chat = Advisor(demo, policy="paper").start("ann")
    assert chat.say("cheap").attribute == "cuisine"
    assert chat.say("in San Francisco").attribute != "cuisine"


def test_a_new_wish_replaces_the_old_unless_it_adds(chat, send):
    send(chat, "provide_constrain", attribute="cuisine", any_of=["Thai"])
    send(chat, "provide_constrain", attribute="cuisine", any_of=["Greek"])
    reply = send(chat, "provide_constrain", attribute="cuisine", any_of=["French"], also=True)
    assert wishes(reply) == {"cuisine": ["Greek", "French"]}


@pytest.mark.parametrize(
    ("act", "answer"),
    [
        ("query_values", "provide_values"),
        ("ask_detail", "provide_detail"),
        ("ask_why", "explain"),
        ("ask_help", "clarify"),
    ],
)
def test_a_side_answer_leaves_the_offer_open(chat, send, act, answer):
    offer = chat.say("Greek").item
    assert send(chat, act).act == answer
    assert send(chat, "accept_item").item == offer


@pytest.mark.parametrize(
    "move",
    [
        {"act": "accept_item"},
        {"act": "accept_relax"},
        {"act": "reject_suggestion"},
        {"act": "undo"},
        {"act": "critique", "attribute": "cost", "direction": "less"},
        {"act": "accept_item", "item_id": "99"},
        {"act": "provide_constrain", "attribute": "colour", "any_of": ["red"]},
        {"act": "provide_constrain", "attribute": "city", "any_of": ["Paris"]},
        {"act": "provide_constrain", "attribute": "city", "max": 3},
        {"act": "provide_constrain", "attribute": "city"},
    ],
)
def test_a_senseless_move_is_clarified_and_changes_nothing(chat, move):
    question = chat.reply.move
    reply = chat.send([move_from_dict(move)])
    assert (reply.act, reply.match_count, reply.move.open) == ("clarify", 12, question)


def test_a_detail_asked_too_early_comes_with_the_next_offer(chat, send):
    assert send(chat, "ask_detail", attribute="phone").act == "attempt_constrain"
    assert "555-0111" in chat.say("French").text


@pytest.mark.parametrize(
    ("attribute", "direction", "left"),
    [
        ("cost", "less", {"1", "3"}),
        ("price", "less", {"1", "3"}),
        ("city", "other", {"3"}),
        ("rating", "more", set()),
    ],
)
def test_a_critique_becomes_a_constraint(chat, send, attribute, direction, left):
    chat.say("Thai")
    send(chat, "critique", attribute=attribute, direction=direction, item_id="2")
    assert {item.id for item in chat.matches()} == left


def test_more_like_an_item_offers_its_nearest_neighbour(chat, send):
    assert send(chat, "critique", direction="similar", item_id="3").item.name == "Lotus Barge"


def test_undo_goes_back_a_change_at_a_time_past_side_questions(chat, send):
    opening = chat.reply.move
    offer = chat.say("Thai").move
    chat.say("in Palo Alto")
    send(chat, "ask_why")
    assert send(chat, "undo").move == offer
    assert send(chat, "undo").move == opening


def test_a_list_waits_for_a_choice(chat, send):
    shown = send(chat, "ask_list").items
    assert list(shown) == chat.matches()[:3]
    assert send(chat, "accept_item").act == "clarify"
    assert send(chat, "accept_item", item_id=shown[1].id).item == shown[1]


def test_a_turn_after_the_close_is_an_error(chat, send):
    assert send(chat, "quit").done
    with pytest.raises(AdvisorError, match="is over"):
        chat.say("Thai")


def test_replies_never_show_raw_column_names(load):
    rows = "".join(f"Bar {n},{'yes' if n % 2 else 'no'},{n % 3}x\n" for n in range(12))
    chat = Advisor(load("name,has_live_music,seatCount\n" + rows), policy="paper").start("ann")
    texts = [
        chat.reply.text,
        *(chat.say(line).text for line in ("yes", "any", "tell me more", "why")),
    ]
    assert "live music" in texts[0]
    assert not [text for text in texts if "_" in text or "seatCount" in text]
