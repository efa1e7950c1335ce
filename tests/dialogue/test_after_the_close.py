"""A choice can be asked about and taken back."""

import pytest

from advisor import Advisor, AdvisorError


@pytest.fixture(params=["memory", "file"])
def advisor(request, village, tmp_path):
    return Advisor(village, store=tmp_path / "store.db" if request.param == "file" else None)


def choose(advisor, wish="Thai"):
    chat = advisor.start("ann")
    chat.say(f"{wish}, just pick one")
    assert chat.say("yes").done
    return chat


def test_say_stays_an_error(advisor):
    with pytest.raises(AdvisorError, match="over"):
        choose(advisor).say("undo")


def test_a_question_about_the_chosen_item_is_answered(advisor):
    chat = choose(advisor)
    item = chat.reply.item
    reply = chat.follow_up("what's the phone number?")
    assert (reply.done, reply.item) == (True, item)
    assert reply.text == f"For {item.name}, the phone is {item.values['phone']}."
    assert advisor.profile("ann").conversations == 1


@pytest.mark.parametrize("line", ["thanks", "bye", "no thanks", "Greek", "great"])
def test_other_lines_leave_the_choice_standing(advisor, line):
    chat = choose(advisor)
    assert chat.follow_up(line).done
    assert advisor.profile("ann").verdicts() == {chat.reply.item.id: (1, 0)}


@pytest.mark.parametrize("line", ["undo", "I changed my mind", "go back"])
def test_undo_reopens_the_conversation_and_unlearns_the_choice(advisor, line):
    chat = choose(advisor)
    item = chat.reply.item
    reply = chat.follow_up(line)
    assert (reply.act, reply.item) == ("recommend_item", item)
    assert (advisor.profile("ann").conversations, advisor.profile("ann").verdicts()) == (0, {})
    other = chat.say("no").item
    chat.say("yes")
    assert advisor.profile("ann").verdicts() == {item.id: (0, 1), other.id: (1, 0)}


def test_a_store_unlearns_an_earlier_choice_and_resumes_it(village, tmp_path):
    advisor = Advisor(village, store=tmp_path / "store.db")
    first, *later = (choose(advisor, wish) for wish in ("Thai", "Greek", "French"))
    first.follow_up({"act": "undo"})
    assert set(advisor.profile("ann").verdicts()) == {chat.reply.item.id for chat in later}
    assert advisor.resume(first.id).say("yes").done
    assert advisor.profile("ann").conversations == 3


def test_without_a_store_only_the_latest_choice_can_be_taken_back(village):
    advisor = Advisor(village)
    first, _ = choose(advisor), choose(advisor)
    with pytest.raises(AdvisorError, match="latest choice"):
        first.follow_up("undo")
    assert first.reply.done


def test_a_finished_conversation_is_resumed_only_on_request(village, tmp_path):
    chat = choose(Advisor(village, store=tmp_path / "store.db"))
    advisor = Advisor(village, store=tmp_path / "store.db")
    with pytest.raises(AdvisorError, match="over"):
        advisor.resume(chat.id)
    assert not advisor.resume(chat.id, finished=True).follow_up("undo").done
    assert advisor.profile("ann").verdicts() == {}
