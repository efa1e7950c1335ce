import io
import os

import pytest

pexpect = pytest.importorskip("pexpect")

UP = "\x1b[A"


class Screen:
    """The chat in a pseudo-terminal that answers cursor queries, as a real one does."""

    def __init__(self, command):
        env = os.environ | {"TERM": "xterm", "PYTHONUTF8": "1", "COLUMNS": "120"}
        self.child = pexpect.spawn(
            command[0], command[1:], env=env, encoding="utf-8", dimensions=(40, 120), timeout=60
        )
        self.child.logfile_read = self.log = io.StringIO()
        self.press = self.child.send

    def sees(self, *texts):
        for text in texts:
            while self.child.expect_exact([text, "\x1b[6n"]):
                self.press("\x1b[1;1R")

    def waits(self):
        self.sees("Ctrl-D quits")

    def says(self, line):
        self.waits()
        self.press(line + "\r")

    def ends_cleanly(self):
        self.child.expect(pexpect.EOF)
        return self.child.wait() == 0 and "Traceback" not in self.log.getvalue()


@pytest.fixture
def visit(chat_command):
    screens = []

    def visit(command=chat_command):
        screens.append(Screen(command))
        return screens[-1]

    yield visit
    for screen in screens:
        screen.child.close(force=True)


def test_a_user_picks_a_place_and_is_known_on_the_next_visit(visit):
    screen = visit()
    screen.sees("Hello, ann.", "cuisine", "6 matches")
    screen.says("Thai in Oakland")
    screen.sees("╭ Lotus", "│ cuisine  Thai", "│ city     Oakland", "╰", "?")
    screen.sees("1 match · Thai · in Oakland")
    screen.says("yes")
    screen.sees("Lotus it is")
    assert screen.ends_cleanly()
    visit().sees("Welcome back, ann.")


def test_tab_completes_a_value(visit):
    screen = visit()
    screen.says("help")
    screen.sees("start over")
    screen.waits()
    screen.press("it\t")
    screen.sees("alian")
    screen.press("\r")
    screen.sees("two Italian")


def test_the_up_arrow_brings_back_an_earlier_line(visit):
    screen = visit()
    screen.says("Greek")
    screen.sees("two Greek")
    screen.says("Thai")
    screen.sees("two Thai")
    screen.says(UP + UP)
    screen.sees("two Greek")


@pytest.mark.parametrize("keys", ["half a li\x03", "\x04"], ids=["Ctrl-C", "Ctrl-D"])
def test_leaving_says_goodbye(visit, keys):
    screen = visit()
    screen.waits()
    screen.press(keys)
    screen.sees("Goodbye")
    assert screen.ends_cleanly()


def test_escape_codes_in_cells_stay_inert(visit, places):
    text = places.read_text().replace("Lotus", "Lotus\x1b]0;title\x07\x9b41m<b>")
    places.write_text(text.replace("Oakland", "Oakland\x1b[45m"), encoding="utf-8")
    screen = visit()
    screen.says("Thai, not Berkeley")
    screen.sees("╭ Lotus", "<b>", "╰")
    screen.says("yes")
    assert screen.ends_cleanly()
    for code in ("\x1b]0;", "\x9b", "\x1b[45m"):
        assert code not in screen.log.getvalue()


def test_forget_asks_first(visit, run, chat_command):
    run(*chat_command[1:], typed="quit\n")
    screen = visit([chat_command[0], "profile", "forget", "--user", "ann"])
    screen.sees("Erase all that is kept about ann for places?")
    screen.press("n\r")
    screen.sees("Aborted")
    assert "places" in run("profile", "show", "--user", "ann").stdout
