"""Every interpreter reads a line in the same context."""

import json

import pytest

from advisor import Advisor
from advisor.frontends.cli import main
from advisor.language import DefaultInterpreter


class Wrapper:
    def __init__(self, catalog):
        self.inner = DefaultInterpreter(catalog)

    def understand(self, text, after):
        return self.inner.understand(text, after)


class ContextTaker(Wrapper):
    def understand(self, text, after, context):
        self.seen = context
        return self.inner.understand(text, after, context)


@pytest.mark.parametrize("kind", [Wrapper, ContextTaker])
def test_a_wrapper_takes_the_same_earlier_offer_as_the_default(village, kind):
    chat = Advisor(village, interpreter=kind(village)).start("ann")
    first = chat.say("Thai").item
    chat.say("what else?")
    assert chat.say("I'll take the first one").move.item_id == first.id


def test_the_context_has_the_wishes_so_far_and_the_offer(village):
    interpreter = ContextTaker(village)
    chat = Advisor(village, interpreter=interpreter).start("ann")
    offer = chat.say("Thai").item
    chat.say("is it cheap?")
    assert list(interpreter.seen.search.constraints) == ["cuisine"]
    assert interpreter.seen.on_show == (offer.id,)


def test_parse_shows_each_reading_with_its_evidence_and_the_winner(village_file, capsys):
    main(["parse", "Thai", "--catalog", str(village_file), "--json"], standalone_mode=False)
    (span,) = json.loads(capsys.readouterr().out)["spans"]
    winner = span["readings"][0]
    assert (winner["sense"], winner["chosen"]) == ("values cuisine: Thai", True)
    assert winner["score"] == pytest.approx(sum(winner["evidence"].values()))


def test_parse_shows_a_missing_value_that_has_near_ones(village_file, capsys):
    main(["parse", "Korean", "--catalog", str(village_file), "--json"], standalone_mode=False)
    (span,) = json.loads(capsys.readouterr().out)["spans"]
    assert "missing_value, Korean, 3 choices" in span["readings"][0]["sense"]
