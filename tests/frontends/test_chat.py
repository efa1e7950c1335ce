import json
import os
import signal
import subprocess
from importlib.metadata import version
from subprocess import PIPE

import pytest


@pytest.fixture
def chat(run, chat_command):
    return lambda typed, *options: run(*chat_command[1:], *options, typed=typed)


def replies(result):
    assert result.exit_code == 0
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_a_pipe_holds_a_whole_conversation_in_plain_lines(chat):
    result = chat("Thai in Oakland\nyes\nnever read\n")
    greeting, question, offer, farewell = result.stdout.splitlines()
    assert greeting.startswith("Hello, ann.")
    assert "cuisine" in question
    assert "Lotus" in offer
    assert "Lotus" in farewell
    assert (result.exit_code, result.stderr) == (0, "")


def test_a_pipe_reads_on_after_a_choice_while_lines_ask_about_it_or_undo_it(chat_command):
    typed = b"Thai in Oakland\nyes\nwhich city is it in?\nis there wifi?\nundo\nyes\nthanks\nundo\n"
    lines = subprocess.check_output([*chat_command, "--json"], input=typed).splitlines()
    acts = [json.loads(line)["act"] for line in lines[2:]]
    assert acts == ["close", "provide_detail", "clarify", "recommend_item", "close"]


@pytest.mark.parametrize("spare", ["no", "not Thai", "that one was awful", "Greek", ""])
def test_a_line_that_a_script_has_to_spare_leaves_the_choice_standing(chat, run, spare):
    assert len(replies(chat(f"Thai in Oakland\nyes\n{spare}\n", "--json"))) == 3
    assert "chosen Lotus" in run("profile", "show", "--user", "ann").stdout


def test_a_pipe_shows_a_comparison_as_a_table(run):
    typed = "cheap Chinese in Palo Alto, show me a few\ncompare them\n"
    lines = run("chat", typed=typed).stdout.splitlines()
    assert ["Price", "cheap", "cheap"] in [line.split() for line in lines]


def test_the_demo_is_the_default_and_says_that_it_is_fictional(run):
    assert "1,900 fictional" in run("chat").stdout


def test_each_json_reply_arrives_before_the_next_line_is_sent(chat_command):
    with subprocess.Popen([*chat_command, "--json"], stdin=PIPE, stdout=PIPE) as process:
        acts = [json.loads(process.stdout.readline())["act"]]
        for line in (b"Thai in Oakland\n", b"yes\n"):
            process.stdin.write(line)
            process.stdin.flush()
            acts.append(json.loads(process.stdout.readline())["act"])
        assert process.wait(60) == 0
    assert acts == ["attempt_constrain", "recommend_item", "close"]


def test_the_end_of_input_prints_no_reply_of_its_own_but_is_learned_from(chat, run):
    assert len(replies(chat("Thai in Oakland\nno", "--json"))) == 3
    assert "turned down Lotus" in run("profile", "show", "--user", "ann").stdout


@pytest.mark.parametrize("line", [b"\xff\xfe\x80", b"", b"\x00", b"\xed\xa0\x80"])
def test_a_line_that_is_not_text_gets_one_reply_and_the_chat_goes_on(chat, line):
    _, _, offer = replies(chat(line + b"\nThai in Oakland\r\n", "--json"))
    assert offer["item"]["name"] == "Lotus"


def test_a_reader_that_goes_away_ends_the_chat_quietly(chat_command):
    with subprocess.Popen(chat_command, stdin=PIPE, stdout=PIPE, stderr=PIPE) as process:
        process.stdout.close()
        assert process.communicate(b"Thai\n", timeout=60)[1] == b""


def test_closed_standard_streams_end_the_chat_quietly(chat_command):
    command = ["sh", "-c", '"$@" <&- >&-', "sh", *chat_command]
    result = subprocess.run(command, capture_output=True)
    assert (result.returncode, result.stderr) == (0, b"")


def test_an_interrupt_ends_a_piped_chat_cleanly(chat_command):
    def heed_interrupts():  # a test run in the background inherits "ignore"
        signal.signal(signal.SIGINT, signal.default_int_handler)

    with subprocess.Popen(chat_command, stdin=PIPE, stdout=PIPE, preexec_fn=heed_interrupts) as p:
        p.stdout.readline()
        p.send_signal(signal.SIGINT)
        assert p.wait(60) == 0


def test_a_name_that_the_output_cannot_encode_is_approximated(chat_command, places):
    places.write_text(places.read_text().replace("Lotus", "Lotus 蓮"), encoding="utf-8")
    env = os.environ | {"PYTHONIOENCODING": "cp1252"}
    result = subprocess.run(chat_command, input=b"Thai in Oakland\n", capture_output=True, env=env)
    assert b"Lotus ?" in result.stdout


def test_escape_codes_in_cells_do_not_reach_a_pipe(chat, run, places):
    places.write_text(places.read_text().replace("Lotus", "Lotus\x1b]0;title\x07"))
    said = chat("Thai in Oakland\nyes\n").stdout + run("profile", "show", "--user", "ann").stdout
    assert "Lotus" in said
    assert said.replace("\n", "").isprintable()


@pytest.mark.parametrize(
    ("option", "value", "named"),
    [
        ("--catalog", "missing.csv", "missing.csv"),
        ("--policy", "papre", "paper"),
        ("--user", " ", "cannot name a user"),
    ],
)
def test_a_mistake_gives_one_message_and_a_failing_exit(chat, option, value, named):
    result = chat("", option, value)
    (message,) = result.stderr.splitlines()
    assert named in message
    assert (result.exit_code, result.stdout) == (1, "")


def test_the_store_option_wins_over_the_environment(chat, store, tmp_path):
    chat("", "--store", tmp_path / "new folder" / "other.db")
    assert (tmp_path / "new folder" / "other.db").exists()
    assert not store.exists()


def test_the_version_is_the_distributions(run):
    assert version("adaptive-advisor") in run("--version").stdout


def test_what_was_left_out_of_a_file_is_said_once_on_standard_error(run, tmp_path):
    rows = [f"Hut {number},{number}" for number in range(1, 60)]
    (tmp_path / "huts.csv").write_text("\n".join(["name,price", *rows, "Last,ask us"]))
    result = run("chat", "--catalog", str(tmp_path / "huts.csv"), typed="help\n")
    assert result.stderr.count("ask us") == 1
    assert "ask us" not in result.stdout
