"""A reply says what is required, what is favoured, and what could not be used."""

from advisor import Advisor
from advisor.language.generation.explanations import reason_words
from advisor.moves import (
    AskBest,
    AskList,
    AskWhy,
    Constraint,
    Describe,
    Problem,
    RejectRelax,
    Unclear,
)
from advisor.policies.reasons import Reason

FOR_TWO = [Constraint("Min Players", max=2), Constraint("Max Players", min=2)]
NAUTICAL = [Describe(("nautical",), soft=True), Unclear(Problem.NOT_FOUND, "nautical")]
STORIES = """\
name,description
Harbour,Run a fishing port through storms and strikes.
Moss,A quiet game of growing a garden on an old wall.
"""


def test_all_three_in_one_reply(talk):
    unused = [Unclear(Problem.NOT_FOUND, "dragons, dice"), Unclear(Problem.NOT_FOUND, "elves")]
    text = talk.send([*FOR_TWO, Constraint("Cooperative", ("yes",), soft=True), *unused]).text
    assert 'Nothing mentions "dragons", "dice" or "elves", so I left them out.' in text
    assert "games for 2 players, favouring cooperative ones." in text


def test_words_that_only_rank_by_meaning_are_called_a_guess(load, meaning):
    text = Advisor(load(STORIES)).start("ann").send(NAUTICAL).text
    assert "guessing" in text
    assert text.count("nautical") == 1


def test_without_the_embedding_model_nothing_is_called_a_guess(load):
    text = Advisor(load(STORIES)).start("ann").send(NAUTICAL).text
    assert 'Nothing mentions "nautical".' in text
    assert "guessing" not in text


def test_a_soft_wish_that_no_match_meets_is_not_said_to_be_favoured(talk):
    text = talk.send([*FOR_TWO, Constraint("Year Published", min=2021, soft=True)]).text
    assert "None of them is from 2021 or later." in text
    assert "favouring" not in text


def test_a_blank_cell_is_not_said_to_miss_a_soft_wish(talk):
    text = talk.send([Constraint("Price", min=40), Constraint("Cooperative", ("yes",), soft=True)])
    assert "I don't know whether it is cooperative." in text.text


def test_an_offer_quotes_the_words_around_its_match(talk):
    offer = talk.send([Describe(all_of=("snail",))]).text
    assert (
        'Its description says "…on old stones, with snails that wander over everything…".' in offer
    )
    assert "snails that wander" in talk.send([AskWhy()]).text


def test_a_long_soft_phrase_is_quoted_by_its_rarer_words(talk):
    lines = talk.send([Describe(("something with a camel in it",), soft=True), AskList()]).text
    assert '. Salt Road: "Lead camels across the desert, trade…"' in lines


def test_nothing_that_a_cell_holds_is_said_to_be_lacking(talk):
    for problem in (Problem.NOT_FOUND, Problem.MISSING_ATTRIBUTE, Problem.MISSING_VALUE):
        text = talk.send([Unclear(problem, "storm", "Cooperative")]).text
        assert "I have no" not in text
        assert "Nothing mentions" not in text


def test_an_extreme_gives_its_figure(talk):
    assert "the cheapest (€12.50) is Moss" in talk.send([AskBest("Price", "less")]).text


def test_relaxing_words_names_them(talk):
    assert 'Shall I drop the word "dragons"?' in talk.send([Describe(("dragons",))]).text


def test_a_range_is_dropped_or_kept_whole(talk):
    reply = talk.send([Constraint("Min Players", max=20), Constraint("Max Players", min=20)])
    assert reply.text.endswith("Shall I drop the number of players? That gives four.")
    assert talk.send([RejectRelax()]).act == "quit_start_mod"


def test_every_built_in_reason_has_words_and_any_other_text_is_kept():
    assert all(" " in reason_words(reason.with_share(0.5)) for reason in Reason)
    assert reason_words("so few are left: {two}") == "so few are left: {two}"
