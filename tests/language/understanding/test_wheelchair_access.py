"""A wish for wheelchair access, where some places have only a little of it."""

import pytest

from advisor import Advisor, Catalog

ACCESS = ["yes", "designated", "limited", "no", ""]


def matching(line, access=ACCESS):
    records = [
        {
            "name": f"Place {number}",
            "wheelchair": access[number % len(access)],
            "parking": ["yes", "limited", "no"][number % 3],
            "diet:non-vegetarian": ["yes", "no"][number % 2],
        }
        for number in range(30)
    ]
    advisor = Advisor(Catalog.from_records(records))
    return advisor.start("ann").say(line).match_count


@pytest.mark.parametrize(
    "line",
    [
        "step-free",
        "no steps",
        "without stairs",
        "wheelchair accessible",
        "a level entrance",
        "I use a wheelchair",
        "I don't want steps",
        "no, step-free",
        "no no steps",
    ],
)
def test_limited_access_is_not_step_free(line):
    assert matching(line) == 30 * 2 / 5


def test_other_spellings_fall_short_too():
    assert matching("step-free", ["Full", "Partial", "With assistance", "None", "Some"]) == 30 / 5


def test_limited_access_can_be_accepted():
    assert matching("at least partly accessible") == 30 * 3 / 5


def test_limited_parking_is_still_parking():
    assert matching("with parking") == 30 * 2 / 3
