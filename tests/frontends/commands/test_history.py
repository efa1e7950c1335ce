import json

import pytest

from advisor import Advisor, Catalog
from tests.personalization.user_numbers import user_numbers

ZEB = "zebedee@example.com"
JANUARY = f"{ZEB},Lotus,2024-01-05\nbob,Olive,2024-01-06\n{ZEB},Lotus,2024-01-20\n"
FEBRUARY = f"{ZEB},Lotus,2024-02-01\n{ZEB},Roma,2024-02-02\n"


@pytest.fixture
def take(run, places, tmp_path):
    def take(rows, *options, header="customer,product,date"):
        (tmp_path / "orders.csv").write_text(f"{header}\n{rows}", encoding="utf-8")
        return run("history", "import", tmp_path / "orders.csv", "--catalog", places, *options)

    return take


@pytest.fixture
def advisor(places, store):
    """Stays open, as a server would."""
    return Advisor(Catalog.load(places), policy="paper", store=store)


def test_json_says_what_was_taken_and_left_out(take):
    assert json.loads(take(JANUARY + "bob,Ritz,2024-01-21\nbob,Roma,\n", "--json").stdout) == {
        "catalog": "places",
        "rows": 5,
        "choices": 4,
        "users": 2,
        "items": 3,
        "new": 4,
        "imported_before": 0,
        "without_time": 1,
        "columns": {"user": "customer", "item": "product", "time": "date"},
        "good": None,
        "scale": None,
        "matched_by": {"id": 4},
        "left_out": [
            {"reason": "not in the catalog", "rows": 1, "first": "line 5", "cell": "Ritz"}
        ],
    }


@pytest.mark.parametrize(
    "files",
    [
        [JANUARY + FEBRUARY] * 2,
        [JANUARY, JANUARY + FEBRUARY],
        [FEBRUARY, JANUARY + FEBRUARY],
        [FEBRUARY, JANUARY],
    ],
)
def test_exports_may_overlap_and_come_in_any_order(take, advisor, files):
    assert sum(json.loads(take(rows, "--json").stdout)["new"] for rows in files) == 5
    assert advisor.profile(ZEB).history.choices == ["Roma", "Lotus", "Lotus", "Lotus"]


def test_the_flags_reach_the_reader(take, advisor):
    rows = "ann,Lotus,3,01/02/2024\nann,Roma,3,02/01/2024\nann,Olive,2,03/03/2024\n"
    flags = "--column", "user=who", "--good", "3", "--day-first"
    assert "at least 3 is a choice" in take(rows, *flags, header="who,item,stars,date").stdout
    assert advisor.profile("ann").history.choices == ["Lotus", "Roma"]


@pytest.mark.parametrize(
    ("rows", "options", "message"),
    [
        (JANUARY + "bob,Roma,soon\n", (), 'line 5: "soon"'),
        (JANUARY, ("--column", "customer"), "such as user=Email"),
        (JANUARY, ("--good", "nan"), "such as 3.5"),
    ],
)
def test_bad_input_gives_a_message_and_touches_no_store(take, store, rows, options, message):
    result = take(rows, *options)
    assert (bool(result.exit_code), message in result.stderr, store.exists()) == (True, True, False)


def test_a_files_text_stays_text(take):
    assert "Ri tz" in take(JANUARY + "bob,R\u202ei\x1btz,2024-01-21\n").stdout


def test_show_and_export_cover_a_user_who_has_only_imports(take, run):
    take(f"{ZEB},Roma,1970-01-02\n" + f"{ZEB},Lotus,2024-01-05\n" * 600)
    words = run("profile", "show", "--user", ZEB).stdout
    assert "ratings: 601." in words
    assert "chosen Lotus" in words
    assert json.loads(run("profile", "show", "--user", ZEB, "--json").stdout)[0]["imported"] == 601
    (part,) = json.loads(run("profile", "export", "--user", ZEB).stdout)
    assert len(part["imported"]) == 601
    assert part["imported"][0] == {"item_id": "Roma", "time": 86_400}


@pytest.mark.parametrize("way", ["command", "chat", "library"])
@pytest.mark.usefixtures("lasting_log")
def test_erasing_leaves_no_trace_of_imports(take, run, advisor, places, store, way):
    def traces():
        return b"".join(path.read_bytes() for path in store.parent.glob("store.db*"))

    take(JANUARY)
    assert ZEB.encode() in traces()
    assert len(advisor.profile("bob").everyones_choices) == 2
    if way == "command":
        said = run("profile", "forget", "--user", ZEB).stdout
        assert said == f"Erased {ZEB} from places; conversations: 0; imported choices: 2.\n"
    elif way == "chat":
        run("chat", "--catalog", places, "--user", ZEB, typed="forget me\nyes\n")
    else:
        advisor.forget(ZEB)
    # A chat goes on as a new conversation, which has the user's name.
    assert (ZEB.encode() in traces()) == (way == "chat")
    left = advisor.profile("bob").everyones_choices
    assert (user_numbers(left), left.users.tolist(), left.rows.tolist()) == ({"bob": 0}, [0], [4])


def test_an_email_in_another_case_is_pointed_to(take, run):
    take(JANUARY)
    assert f"Did you mean {ZEB}?" in run("profile", "forget", "--user", ZEB.title()).stdout
