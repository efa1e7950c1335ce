import numpy as np
import pytest
from numpy.random import default_rng

from advisor import Advisor
from advisor.retrieval.filtering import filter_by_constraints
from simulator.users import USER_KINDS, Manner, converse, make_user


def visits(catalog, kind, count, manner=None, policy="paper"):
    """Yields the user, their wishes at the start, the conversation and its outcome."""
    for number in range(count):
        rng = default_rng(number)
        user = make_user(kind, catalog, rng)
        user.begin(rng)
        wishes, chat = list(user.wishes), Advisor(catalog, policy=policy).start("user")
        yield user, wishes, chat, converse(chat, user, manner or Manner(), rng)


@pytest.mark.parametrize("kind", USER_KINDS)
def test_every_kind_finishes_its_conversations_with_legal_moves(village, kind):
    for _, _, chat, outcome in visits(village, kind, 40):
        assert chat.reply.done
        assert outcome.replies <= 15
        assert "clarify" not in [turn.reply.act for turn in chat.transcript.turns]


def test_goals_cover_every_kind_of_attribute_and_some_cannot_be_met(village):
    goals = [wishes for _, wishes, _, _ in visits(village, "goal", 200)]
    kinds = {village.columns[wish.attribute].attribute.kind for goal in goals for wish in goal}
    impossible = sum(not len(filter_by_constraints(village, goal, village.rows)) for goal in goals)
    assert kinds == {"choice", "list", "ordered", "number", "yes_no"}
    assert 5 < impossible < 40


def test_a_goal_user_accepts_only_an_item_that_lacks_at_most_the_impossible_wish(demo):
    for _, wishes, _, outcome in visits(demo, "goal", 60, policy="random"):
        row = np.array([demo.row_of(outcome.accepted)])
        unmet = sum(not len(filter_by_constraints(demo, [wish], row)) for wish in wishes)
        assert unmet == (not len(filter_by_constraints(demo, wishes, demo.rows)))


def test_a_target_user_accepts_exactly_one_item(village):
    for user, _, _, outcome in visits(village, "target", 20):
        assert [n for n in map(str, range(1, 13)) if user.accepts(n)] == [outcome.accepted]


def test_a_paper_user_answers_as_often_as_the_attribute_weighs(demo):
    rng = default_rng(0)
    user, answered = make_user("paper", demo, rng), []
    for _ in range(2000):
        user.begin(rng)
        answered += [wish.attribute for wish in user.wishes]
    weights = user.tastes.weights
    for name, weight in weights.items():
        assert answered.count(name) / 2000 == pytest.approx(
            weight / max(weights.values()), abs=0.04
        )


def replies(catalog, **manner):
    return sum(outcome.replies for *_, outcome in visits(catalog, "target", 30, Manner(**manner)))


def test_volunteering_shortens_and_mishearing_lengthens(demo):
    assert replies(demo, volunteer=0.8) < replies(demo) < replies(demo, mishear=0.3)


def test_patience_ends_a_conversation(demo):
    assert replies(demo, patience=1) == 30


def test_words_lead_to_the_same_wishes_as_moves(demo):
    for _, wishes, chat, outcome in visits(demo, "target", 8, Manner(text=True)):
        assert outcome.accepted
        assert chat.transcript.turns[1].text
        assert set(chat.reply.constraints) <= set(wishes)


def test_drift_changes_tastes(demo):
    rng = default_rng(0)
    tastes = make_user("goal", demo, rng).tastes
    before = tastes.weights
    tastes.drift(0, rng)
    assert tastes.weights == before
    tastes.drift(1, rng)
    assert tastes.weights != before


def test_drift_changes_what_a_combining_user_wants_in_each_mood(village):
    rng = default_rng(0)
    user = make_user("combining", village, rng)
    before = user.liking("cuisine")
    user.tastes.drift(1, rng)
    assert not np.allclose(user.liking("cuisine"), before)
    by_mood = [mood.values["cuisine"] for mood in user.tastes.moods]
    assert np.allclose(user.tastes.values["cuisine"], np.mean(by_mood, axis=0))
