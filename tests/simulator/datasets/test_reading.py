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
        "item_id:token\tuser_id:token\trating:float\ttimestamp:float\ttags:token_seq\n"
        "10\t7\t4.5\t1710720000.0\ta b\n9\t7\t3\t1710806400.0\tb\n10\t12\t1\t1712016000.0\t\n",
        "user,item,rating,date\n7,10,4.5,45369\n7,9,3,45370\n12,10,1,45384\n",
        "user;item;rating;date\n7;10;4,5;45369,0\n7;9;3;45370\n12;10;1;45384\n",
        "user,item,rating,date\n7,10,4.5,20240318\n7,9,3,20240319000000\n12,10,1,20240402\n",
        "7,10,4.5,1710720000000\n7,9,3,1710806400000\n12,10,1,1712016000000\n",
        "7,10,45369,4.5\n7,9,45370,3\n12,10,45384,1\n",
        "7,10,2024-03-18,4.5\n7,9,2024-03-19,3\n12,10,2024-04-02,1\n",
        "7,10,1710720000,4.5\n7,9,1710806400,3\n12,10,1712016000,1\n",
        "rating_id,user,item,rating,date\n"
        '1,7,10,4.5,"03 18, 2024"\n2,7,9,3,"03 19, 2024"\n3,12,10,1,"04 2, 2024"',
    ],
)
def test_ratings_as_people_save_them(read, text):
    assert read(text) == ROWS


def test_a_third_column_of_timestamps_is_not_taken_for_ratings(read):
    assert read("1,2,1710720000\n1,3,1710720001\n")[0] == ("1", "2", None, 1710720000)


def test_a_separator_at_the_end_of_each_line_is_no_column(read):
    assert read("1,2,4,\n1,3,5,\n")[0] == ("1", "2", 4, None)


def test_an_id_that_may_mean_unknown_is_noted():
    (note,) = read_events({"user": ["7", "NULL", "NULL"], "item": ["a", "b", "c"]}).notes
    assert '"NULL" is read as one user, in 2 of 3 rows' in note


def test_spellings_of_one_action_or_one_id_are_one():
    actions = ["View", "view.", "ｖｉｅｗ"]
    events = read_events({"user": ["1e+05", "100000", "7"], "item": [1, 2, 3], "action": actions})
    assert (events.user_ids, set(events.actions)) == (["7", "100000"], {"view"})


def test_a_column_can_be_named(read):
    assert read("who,item,user\nann,a,x\n", columns={"user": "who"}) == [("ann", "a", None, None)]


@pytest.mark.parametrize("header", ["hours", "hours:float"])
def test_a_recbole_column_is_named_with_or_without_its_type(read, header):
    text = "user_id:token\titem_id:token\thours:float\nann\ta\t2\n"
    assert read(text, columns={"rating": header}) == [("ann", "a", 2, None)]


def test_an_events_number_is_not_its_action():
    table = {"event_id": [1], "user": ["ann"], "item": ["a"], "event_type": ["buy"]}
    assert read_events(table).actions.tolist() == ["buy"]


def test_without_a_header_the_order_of_text_ids_is_said_and_can_be_turned(tmp_path, read):
    assert read("1,2,4\n1,3,5\n")
    assert not read_events(tmp_path / "ratings").notes
    turned = {"user": "item", "item": "user"}
    assert read("B01,ann,4\nB02,bo,5\n", columns=turned)[0] == ("ann", "B01", 4, None)
    assert not read_events(tmp_path / "ratings", columns=turned).notes
    (note,) = read_events(tmp_path / "ratings").notes
    assert 'read as the user, such as "B01"' in note


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("user,item,date\nu,a,01/02/2024\n", "line 2.*day or the month first"),
        ("user,item,date\nu,a,soon\n", "line 2.*not a time"),
        ("user,item,date\nu,a,45369\nu,b,\n", "line 3.*blank"),
        ("user,item,time\nu,a,1.71072E+09\n", "line 2.*rounded by a spreadsheet"),
        ("user,item\n5.51235E+12,a\n", "line 2.*users would merge"),
        ("user,item,time\nu,a,1710720000\nu,b,1710720001000\n", "line 3.*another unit"),
        ("user,item,time\nu,a,45369\nu,b,1710720000\n", "line 3.*another unit"),
        ("user,item,time\nu,a,2024-03-18\nu,b,1701011200000\n", "line 3.*not a time"),
        ("user,item,rating\nu,a,4\nu,b,good\n", 'line 3: the cell "good"'),
        ("user,item,rating\nu,a,4\nu,b,\n", "line 3"),
        ("user,item\nu,a\n,b\n", "line 3.*blank"),
        ("user,thing\nu,a\n", "--column item=HEADER"),
        ("user_id:token\titem_id:token_seq\nu\t1 2 3\n", "a sequence, not one item"),
    ],
)
def test_a_doubtful_file_is_refused_with_its_cause(read, text, message):
    with pytest.raises(AdvisorError, match=message):
        read(text)
