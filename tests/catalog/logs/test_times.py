import math
from datetime import UTC, datetime

import pytest

from advisor.catalog.logs.times import read_times

MOMENT = datetime(2024, 3, 25, 14, 5, tzinfo=UTC).timestamp()


@pytest.mark.parametrize(
    "text",
    [
        "2024-03-25T14:05:00Z",
        "2024-03-25 09:05:00 -0500",
        "2024-03-25 14:05:00 UTC",
        "2024/3/25 14:05",
        "2024-03-25 2:05 PM",
        "25.03.2024 14:05",
        "3/25/24 14:05",
        "03 25, 2024 14:05",
        "3/25/2024, 2:05:00 PM",
        "March 25, 2024 2:05 pm",
        "25-Mar-24 14:05",
        "20240325140500",
        "2024-03-25 07:05 PDT",
        "Mon, 25 Mar 2024 14:05:00 GMT",
        "Mon Mar 25 2024 15:05:00 GMT+0100 (Central European Standard Time)",
    ],
)
def test_one_moment_in_many_spellings(text):
    assert read_times([text]) == [MOMENT]


@pytest.mark.parametrize("text", ["", "7", "soon", "March", "2024-13-01", "3/4/2024", "24-03-25"])
def test_what_is_no_sure_date_is_nan(text):
    assert math.isnan(read_times([text])[0])


def test_a_zone_that_may_be_one_of_several_is_not_dropped():
    assert math.isnan(read_times(["2024-03-25 14:05 IST"])[0])


def test_dates_in_both_orders_settle_nothing():
    assert all(map(math.isnan, read_times(["25/3/2024", "3/25/2024"])))


def test_the_order_can_be_given():
    assert [read_times(["2/1/1970"], day_first=f)[0] / 86_400 for f in (True, False)] == [1, 31]
