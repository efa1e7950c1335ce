import pytest

from advisor import Advisor, AdvisorError


@pytest.mark.parametrize(
    ("constraint", "ids"),
    [
        ({"attribute": "cuisine", "any_of": ["Seafood", "French"]}, {5, 11}),
        ({"attribute": "payment", "all_of": ["cards", "mobile"]}, {3, 5}),
        ({"attribute": "cost", "min": 12, "max": 22}, {2, 3, 10}),
        ({"attribute": "rating", "any_of": [4.5]}, {2, 7}),
        ({"attribute": "rating", "any_of": ["4.5"]}, {2, 7}),
        ({"attribute": "city", "any_of": ["PALO ALTO"]}, {8, 9}),
        ({"attribute": "parking", "any_of": [False]}, {2, 4, 6, 10, 12}),
    ],
)
def test_filtering_is_exact_and_a_blank_meets_no_wish(chat, send, constraint, ids):
    send(chat, "provide_constrain", **constraint)
    assert {int(item.id) for item in chat.matches()} == ids


@pytest.mark.parametrize(
    ("attribute", "value", "blank"),
    [("parking", "no", "8"), ("cuisine", "Thai", "12"), ("cost", 9, "12")],
)
def test_an_exclusion_does_not_rule_out_a_blank(chat, send, attribute, value, blank):
    reply = send(chat, "provide_constrain", attribute=attribute, none_of=[value])
    assert reply.match_count < 12
    assert blank in {item.id for item in chat.matches()}


class Dearest:
    def score(self, search, profile):
        return [item.values["cost"] or 0 for item in search.items]


def test_a_users_own_ranker_orders_matches_and_offers(village):
    chat = Advisor(village, policy="paper", ranker=Dearest()).start("ann")
    assert chat.say("Thai").item.name == "Green Mango"
    assert [item.id for item in chat.matches()] == ["2", "3", "1"]


def test_a_ranker_with_too_few_scores_is_told_so(village):
    class Short:
        def score(self, search, profile):
            return [1]

    with pytest.raises(AdvisorError, match="1 scores for 12 matches"):
        Advisor(village, policy="paper", ranker=Short()).start("ann").matches()
