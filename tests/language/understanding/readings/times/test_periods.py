from datetime import datetime

import pytest

from advisor.language.understanding.readings.times.periods import resolve_periods
from advisor.language.understanding.readings.times.time_words import TimeWord

LEAP_DAY_AT_NOON = [TimeWord(0, 2, "date", "February 29"), TimeWord(3, 4, "clock", "24", 12)]


@pytest.mark.parametrize(
    ("now", "periods"),
    [
        (datetime(2028, 2, 1), ("2028-02-29T12:00",)),
        (datetime(2027, 12, 1), ("2028-02-29T12:00",)),
        (datetime(2026, 2, 1), ()),
    ],
)
def test_a_leap_day_is_a_date_if_this_year_or_the_next_has_one(now, periods):
    assert resolve_periods(LEAP_DAY_AT_NOON, now).periods == periods
