import pytest

from advisor import Advisor
from advisor.language.generation.profile_words import profile_words


@pytest.fixture(params=["adaptive", "paper"])
def advisor(request, village, tmp_path):
    advisor = Advisor(village, policy=request.param, store=tmp_path / "store.db")
    chat = advisor.start("ann")
    assert "From now on" in chat.say("I always need mobile payment").text
    chat.say("bye")
    return advisor


def left(chat):
    return {int(item.id) for item in chat.matches()}


def test_a_rule_holds_in_later_conversations_and_is_shown(advisor):
    chat = advisor.start("ann")
    assert chat.reply.text.startswith("As always, I'll keep to restaurants taking mobile.")
    assert [rule.to_dict()["always"] for rule in chat.reply.constraints] == [True]
    assert "standing rule" in profile_words(advisor.profile("ann"))
    assert (left(chat), len(left(advisor.start("bob")))) == ({3, 5, 8}, 12)


@pytest.mark.parametrize(("line", "ids"), [("start over", {3, 5, 8}), ("taking cards", {3, 5})])
def test_it_outlasts_a_fresh_start_and_another_wish_about_its_attribute(advisor, line, ids):
    chat = advisor.start("ann")
    chat.say(line)
    assert left(advisor.resume(chat.id)) == left(chat) == ids


def test_it_is_never_proposed_for_relaxing(advisor):
    chat = advisor.start("ann")
    assert chat.say("French").attribute == "cuisine"
    assert chat.say("no").act == "quit_start_mod"


@pytest.mark.parametrize("line", ["I don't need mobile payment today", "not mobile"])
def test_it_can_be_set_aside_for_one_conversation(advisor, line):
    chat = advisor.start("ann")
    chat.say(line)
    assert 1 in left(chat)
    chat.say("bye")
    assert left(advisor.start("ann")) == {3, 5, 8}


def test_it_can_be_withdrawn(advisor):
    chat = advisor.start("ann")
    assert (
        "I'll no longer keep to restaurants taking mobile"
        in chat.say("I no longer need mobile payment").text
    )
    chat.say("bye")
    assert len(left(advisor.start("ann"))) == 12


def test_rules_add_up_unless_undone(advisor):
    chat = advisor.start("ann")
    for line in ("always cards", "never Thai", "undo", "bye"):
        chat.say(line)
    assert left(advisor.start("ann")) == {3, 5}
