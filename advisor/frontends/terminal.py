"""The chat in a real terminal: history, completion, a status bar and item cards."""

import asyncio
import re
import shutil
import textwrap
from threading import Event

from prompt_toolkit import PromptSession, print_formatted_text
from prompt_toolkit.formatted_text import FormattedText

from advisor.catalog import Catalog, Item
from advisor.dialogue import Reply
from advisor.errors import AdvisorError
from advisor.frontends.channel import Listen, heard_line
from advisor.frontends.comparison import comparison_lines
from advisor.frontends.completion import ValueCompleter
from advisor.language.generation.alternatives import SECOND_OPTION
from advisor.language.generation.item_words import item_facts
from advisor.language.generation.phrases import printable
from advisor.language.generation.verbalizer import Verbalizer
from advisor.language.generation.wish_list import wish_list

WIDEST = 100
MOST_CARD_ROWS = 14
_LAST_QUESTION = re.compile(r"(.*[.!])\s+([^.!?]+\?)", re.DOTALL)
_ALTERNATIVES = re.compile(rf"(.*)\s+({SECOND_OPTION} .*)", re.DOTALL)


class Terminal:
    """A `TextChannel` on prompt_toolkit, for a person at a terminal."""

    is_interactive = True

    def __init__(self, catalog: Catalog) -> None:
        self._verbalizer = Verbalizer(catalog)
        self._completer = ValueCompleter(catalog)
        self._session = PromptSession[str](
            completer=self._completer,
            reserve_space_for_menu=4,
            include_default_pygments_style=False,
        )

    def greet(self, greeting: str, hint: str) -> None:
        """Print the greeting and the hint."""
        self.hint(f"{greeting}\n{hint}")

    def hint(self, words: str) -> None:
        """Print the words faintly."""
        _print("ansibrightblack", _wrap(words))

    def show(self, reply: Reply) -> None:
        """Print the reply, with a card if it offers an item and a table if it compares some."""
        _print("", "")
        if table := comparison_lines(reply.comparison, _width()):
            _print("", "\n".join([*table, ""]))
        text = reply.text
        if reply.act != "recommend_item" or not reply.item:
            _print("ansicyan", _wrap(text))
            return
        # The alternatives and the question go below the card, next to the prompt that answers them.
        parts = (_ALTERNATIVES if reply.items else _LAST_QUESTION).fullmatch(text)
        above, below = parts.groups() if parts else (text, "")
        _print("ansicyan", _wrap(above))
        self._show_card(reply.item)
        if below:
            _print("ansicyan", _wrap(below))

    def show_farewell(self, farewell: Reply) -> None:
        """Print the farewell."""
        self.show(farewell)

    def end(self) -> None:
        """Do nothing, since all has been printed."""

    def ask(self, question: str) -> str:
        """Print the question, and read a line."""
        _print("ansicyan", _wrap(question))
        return self._session.prompt([("bold", "> ")], bottom_toolbar="").strip()

    def show_heard(self, words: str) -> None:
        """Print the recognised words, and add them to the history."""
        _print("bold", _wrap(heard_line(words)))
        if words:
            self._session.history.append_string(words)  # so that a mishearing can be edited

    def read(self, reply: Reply, listen: Listen | None = None) -> str:
        """Read the next line that is typed or, with `listen`, spoken."""
        self._completer.likely = [printable(str(value)) for value in reply.values]
        self._completer.names = [printable(item.name) for item in reply.items]
        while True:
            line = self._prompt(self._status(reply), listen)
            if self._was_spoken or line.strip():
                return line

    def read_after_choice(self, reply: Reply, listen: Listen | None = None) -> str:
        """Read the next line, which may be empty."""
        self._completer.likely = ["undo"]
        self._completer.names = []
        return self._prompt(' "undo" takes it back  │  Enter or Ctrl-D quits', listen).strip()

    @property
    def _was_spoken(self) -> bool:
        """Whether speech ended the last prompt. Such a prompt is erased, and a typed one is not."""
        return self._session.app.erase_when_done

    def _prompt(self, status: str, listen: Listen | None) -> str:
        app = self._session.app

        def start_listening() -> None:
            if listen:
                app.create_background_task(self._take_speech(listen))

        app.erase_when_done = False
        line = self._session.prompt(
            [("bold", "> ")],
            bottom_toolbar=[("", status)],
            placeholder=[("ansibrightblack", "Speak, or type" if listen else "")],
            pre_run=start_listening,
        )
        if self._was_spoken:
            self.show_heard(line)
        return line

    async def _take_speech(self, listen: Listen) -> None:
        """End the prompt with what is heard, unless the user has begun to type."""
        app, stop = self._session.app, Event()
        try:
            words = await asyncio.to_thread(listen, stop)
            while app.current_buffer.text:
                words = await asyncio.to_thread(listen, stop)
            if not app.is_done:
                app.erase_when_done = True
                app.exit(result=words)
        except AdvisorError as error:
            app.exit(exception=error)
        finally:
            stop.set()

    def _status(self, reply: Reply) -> str:
        count = f" {reply.match_count:,} {'match' if reply.match_count == 1 else 'matches'}"
        wishes = (wish.words for wish in wish_list(reply.wishes, self._verbalizer))
        status = printable(" · ".join([count, *wishes])).replace("\n", " ")
        hinted = f"{status}  │  Tab completes, Ctrl-D quits"
        room = shutil.get_terminal_size().columns - 1
        if len(hinted) <= room:
            return hinted
        return status if len(status) <= room else f"{status[: room - 1]}…"

    def _show_card(self, item: Item) -> None:
        rows = [
            (self._verbalizer.label(name), words)
            for name, words in item_facts(item, self._verbalizer).items()
        ]
        indent = max((len(label) for label, _ in rows[:MOST_CARD_ROWS]), default=0)
        _print("bold", f"  ╭ {item.name}")
        for label, words in rows[:MOST_CARD_ROWS]:
            first, rest = f"  │ {label:<{indent}}  ", f"  │ {'':<{indent}}  "
            _print(
                "",
                textwrap.fill(
                    words,
                    _width(),
                    initial_indent=first,
                    subsequent_indent=rest,
                    max_lines=3,
                    placeholder=" …",
                ),
            )
        _print("", '  ╰ Say "tell me more" for the rest.' if len(rows) > MOST_CARD_ROWS else "  ╰")


def _width() -> int:
    return max(min(shutil.get_terminal_size().columns - 1, WIDEST), 40)


def _wrap(text: str) -> str:
    return "\n".join(
        textwrap.fill(line, _width(), break_on_hyphens=False) for line in text.splitlines()
    )


def _print(style: str, text: str) -> None:
    print_formatted_text(
        FormattedText([(style, printable(text))]), include_default_pygments_style=False
    )
