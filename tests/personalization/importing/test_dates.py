import pytest

from advisor import AdvisorError


def dated(*times):
    return "user,item,date\n" + "".join(f"ann,{n},{t}\n" for n, t in enumerate(times, 1))


@pytest.mark.parametrize(
    "time", ["2001-09-09", "20010909", "999993600", "999993600000", "37143", "9 Sep 2001"]
)
def test_every_spelling_gives_seconds(read, time):
    assert read(dated(time)).choices[0].time == 11_574 * 86_400


def test_without_a_header_a_spreadsheets_days_are_no_ratings(read):
    assert read("7,1,37143\n7,2,37144\n").choices[0].time == 11_574 * 86_400


def test_choices_come_oldest_first_after_those_without_a_time(chosen):
    assert chosen(dated("13/1/2024", "2/2/2024", "", "5/1/2024")) == "ann:3 ann:4 ann:1 ann:2"


def test_the_same_day_keeps_the_files_direction(chosen):
    assert chosen(dated("2024-01-01", "2024-01-02", "2024-01-02")) == "ann:1 ann:2 ann:3"
    assert chosen(dated("2024-01-02", "2024-01-02", "2024-01-01")) == "ann:3 ann:2 ann:1"


def test_day_or_month_first_is_asked_and_not_guessed(chosen):
    text = dated("01/02/2024", "02/01/2024")
    with pytest.raises(AdvisorError, match=r'line 2: "01/02/2024".*--day-first or --month-first'):
        chosen(text)
    assert chosen(text, day_first=True) == "ann:2 ann:1"
    assert chosen(text, day_first=False) == "ann:1 ann:2"


@pytest.mark.parametrize("first", ["2024-01-01", "964982703"])
def test_a_cell_that_is_no_time_is_named(read, first):
    with pytest.raises(AdvisorError, match='line 3: "soon" under "date" is not a time'):
        read(dated(first, "soon"))
