from advisor.frontends.voice.normalization import normalize_for_speech
from advisor.moves import Constraint, Describe

HUTS = """\
name,city,sauna,description
St. Olaf,Leeds,yes,A quiet hut with a walled garden and a long view over the moor to the north
St. Olaf,York,no,A noisy hut beside the railway line with bunks for a dozen walkers and a stove
Fell Top,Leeds,,A plain hut high on the ridge with a small garden of herbs behind the kitchen
"""


def test_each_alternative_is_named_with_what_sets_it_apart(offering):
    text = offering().start("ann").reply.text
    assert text == (
        "My best guess is Lotus Barge at 1 Quay Road. A second option is Green Mango (moderate, "
        "priced at $22), and a third is Siam Porch (in Berkeley, priced at $12). Does Lotus Barge "
        "sound all right?"
    )
    assert "Green Mango, moderate, priced at 22 dollars, and a third" in normalize_for_speech(text)


def test_namesakes_are_told_apart(offering, load):
    text = offering(load(HUTS)).start("ann").reply.text
    assert "A second option is St. Olaf (in York, " in text
    assert text.endswith("Does the first one sound all right?")


def test_an_alternative_that_misses_a_soft_wish_says_so(offering, load):
    text = offering(load(HUTS)).start("ann").send(Constraint("sauna", ("yes",), soft=True)).text
    assert "(in York, without a sauna), and a third is Fell Top (maybe without a sauna)." in text


def test_an_alternative_that_lacks_the_favoured_words_says_so(offering, load):
    text = offering(load(HUTS)).start("ann").send(Describe(("garden",), soft=True)).text
    assert text.count('not mentioning "garden"') == 1
    assert 'not mentioning "garden"), and a third' in text


def test_alternatives_are_named_again_only_when_they_change(offering):
    chat = offering().start("ann")
    assert "Green Mango" not in chat.say("what's the phone number?").text
    assert chat.say("not the second one").text.startswith(
        "Okay, not Green Mango. My suggestion is still Lotus Barge at 1 Quay Road. "
        "A second option is Siam Porch"
    )
    assert "A second option is Olive Press" in chat.say("no, why?").text
