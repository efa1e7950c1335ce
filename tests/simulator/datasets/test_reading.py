import pytest

from advisor import AdvisorError
from simulator.datasets import read_events

DAY = 86_400
ROWS = [("7", "10", 4.5, 19_800 * DAY), ("7", "9", 3, 19_801 * DAY), ("12", "10", 1, 19_815 * DAY)]


@pytest.fixture
def read(tmp_path):
    def read(text, **options):
        (tmp_path / "ratings").write_text(text, encoding="utf-8")
        events = read_events(tmp_path / "ratings", **options)
        return [
            (events.user_ids[e.user], events.item_ids[e.item], e.rating, e.time) for e in events
        ]

    return read


@pytest.mark.parametrize(
    "text",
    [
        "userId,movieId,rating,timestamp\n7,10,4.5,1710720000\n7,9,3,1710806400\n12,10,1,1712016000",
        "7\t10\t4.5\t1710720000\n7\t9\t3\t1710806400\n12\t10\t1\t1712016000\n",
        "7::10::4.5::1710720000\n7::9::3::1710806400\n12::10::1::1712016000\n",
        "Export\n\nDate;Stars;ITEM_ID;User\n18.03.2024;4,5;10;7\n19.3.2024;3;9;7\n\n2.4.2024;1;10;12",
        "user,item,rating,date\n7.0,10,4.5,3/18/2024 0:00\n7.0,9,3,3/19/2024\n12.0,10,1,4/2/2024",
        "user,item,rating,time\n7,10,4.5,2024-03-18T01:00+01:00\n7,9,3,2024/03/19\n12,10,1,2024-04-02",
    ],
)
def test_ratings_as_people_save_them(read, text):
    assert read(text) == ROWS


def test_a_third_column_of_timestamps_is_not_taken_for_ratings(read):
    assert read("1,2,1710720000\n1,3,1710720001\n")[0] == ("1", "2", None, 1710720000)


def test_a_column_can_be_named(read):
    assert read("who,item,user\nann,a,x\n", columns={"user": "who"}) == [("ann", "a", None, None)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("user,item,date\nu,a,01/02/2024\n", "line 2.*day or the month first"),
        ("user,item,date\nu,a,soon\n", "line 2.*not a time"),
        ("user,item,rating\nu,a,4\nu,b,good\n", 'line 3: the cell "good"'),
        ("user,item,rating\nu,a,4\nu,b,\n", "line 3"),
        ("user,item\nu,a\n,b\n", "line 3.*blank"),
        ("user,thing\nu,a\n", "--column item=HEADER"),
    ],
)
def test_a_doubtful_file_is_refused_with_its_cause(read, text, message):
    with pytest.raises(AdvisorError, match=message):
        read(text)
