"""Any process may take any turn, so resuming must change nothing that a user can see."""

from hypothesis import example, given, settings
from hypothesis import strategies as st

from advisor import Advisor
from advisor.store import MemoryStore

LINES = [
    *("Thai", "cheap", "ideally with parking", "not in Oakland", "something on Quay Road"),
    *("Greek in Palo Alto", "the cheapest", "show me a few", "show me the list again"),
    *("yes", "no", "not that one", "the second", "not the second", "more like the first"),
    *("cheaper", "doesn't matter", "undo", "start over", "why?", "compare them", "xyzzy"),
    *("what's the phone number?", "tell me about Siam Porch", "what cuisines are there?"),
    *("I never eat Chinese", "I always prefer parking", "it's for a friend", "the usual"),
    *("what do you know about me?", "forget everything about me", "forget that rule"),
    *("I didn't like the last place", "don't remember this", "I always want a porch"),
]


def replies(catalog, lines, *, resuming):
    advisor = Advisor(catalog, store=MemoryStore(), clock=lambda: 0)
    earlier = advisor.start("ann")
    for line in ("I always pay by cards", "Thai in Berkeley", "yes"):
        earlier.follow_up(line)
    chat = advisor.start("ann")
    for line in lines:
        if resuming:
            chat = advisor.resume(chat.id, finished=True)
        yield line, chat.follow_up(line).to_dict()
        if chat.reply.done:
            return


@settings(max_examples=60)
@example(lines=["I didn't like the last place", "undo"])
@example(lines=["forget that rule", "forget that rule"])
@given(lines=st.lists(st.sampled_from(LINES), min_size=2, max_size=7))
def test_resuming_before_every_turn_gives_the_same_replies(village, lines):
    resumed, kept = (list(replies(village, lines, resuming=one)) for one in (True, False))
    assert resumed == kept


def test_a_choice_that_is_undone_after_resuming_is_no_longer_the_last(village):
    advisor = Advisor(village, store=MemoryStore())
    for wish in ("French", "Chinese"):
        chat = advisor.start("ann")
        chat.say(f"{wish}, show me one")
        assert chat.say("yes").done
    chat = advisor.resume(chat.id, finished=True)
    chat.follow_up("undo")
    assert chat.say("same as last time").item.name == "Gilt Ladle"


def test_a_place_among_items_that_have_changed_unseen_is_asked_about(village_file, load, offering):
    store, (header, _, *others) = MemoryStore(), village_file.read_text("utf-8").splitlines()
    chat = offering(load(village_file.read_text("utf-8")), store=store).start("ann")
    changed = offering(load("\n".join([header, *others])), store=store)
    reply = changed.resume(chat.id).say("I'll take the second")
    assert (reply.done, "would you like Siam Porch" in reply.text) == (False, True)
