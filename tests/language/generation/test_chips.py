"""The page's chips and buttons."""

from advisor.frontends.web.buttons import label_of
from advisor.frontends.web.views import ViewBuilder
from advisor.language.generation.verbalizer import Verbalizer
from advisor.moves import Constraint, Describe, Problem, Unclear


def test_every_wish_has_a_chip_that_removes_it(talk, games):
    pair = [Constraint("Min Players", max=2), Constraint("Max Players", min=2)]
    talk.send([*pair, Describe(("storm",)), Constraint("Cooperative", ("yes",), soft=True)])
    chips = ViewBuilder(games, asks_rating=False).view(talk).chips
    assert [chip.label for chip in chips] == ["for 2 players", '"storm"', "ideally cooperative"]
    for chip in chips:
        talk.send(chip.moves)
    assert talk.reply.wishes == ()


def test_unused_words_get_no_label(games):
    turn = [Describe(("storm",)), Unclear(Problem.NOT_FOUND, "dragons")]
    assert label_of(turn, Verbalizer(games)) == '"storm"'
