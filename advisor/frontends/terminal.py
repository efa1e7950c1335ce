"""The chat in a real terminal: history, completion, a status bar and item cards."""

import asyncio
import re
import shutil
import textwrap
from bisect import bisect_left
from collections.abc import Iterator
from itertools import islice
from threading import Event

from prompt_toolkit import PromptSession, print_formatted_text
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.formatted_text import FormattedText

from advisor.catalog import Catalog, Item, Kind
from advisor.dialogue import Reply
from advisor.errors import AdvisorError
from advisor.frontends.channel import Listen, heard_line
from advisor.language.item_words import facts
from advisor.language.phrases import Describer, printable
from advisor.language.words import fold

WIDEST = 100
MOST_COMPLETIONS = 12
MOST_CARD_ROWS = 14
_LAST_QUESTION = re.compile(r"(.*[.!])\s+([^.!?]+\?)", re.DOTALL)


class Terminal:
    def __init__(self, catalog: Catalog) -> None:
        self._describe = Describer(catalog)
        self._completer = ValueCompleter(catalog)
        self._session = PromptSession[str](completer=self._completer, reserve_space_for_menu=4)

    def greet(self, greeting: str, hint: str) -> None:
        _print("ansibrightblack", _wrapped(f"{greeting}\n{hint}"))

    def show(self, reply: Reply) -> None:
        _print("", "")
        text = reply.text
        if reply.act != "recommend_item" or not reply.item:
            _print("ansicyan", _wrapped(text))
            return
        # The question goes below the card, next to the prompt that answers it.
        parts = _LAST_QUESTION.fullmatch(text)
        _print("ansicyan", _wrapped(parts[1] if parts else text))
        self._show_card(reply.item)
        if parts:
            _print("ansicyan", _wrapped(parts[2]))

    def part(self, farewell: Reply) -> None:
        self.show(farewell)

    def ask(self, question: str) -> str:
        _print("ansicyan", _wrapped(question))
        return self._session.prompt([("bold", "> ")], bottom_toolbar="").strip()

    def show_heard(self, words: str) -> None:
        _print("bold", _wrapped(heard_line(words)))
        if words:
            self._session.history.append_string(words)  # so that a mishearing can be edited

    def read(self, reply: Reply, listen: Listen | None = None) -> str:
        self._completer.likely = [printable(str(value)) for value in reply.values]
        app = self._session.app

        def start_listening() -> None:
            if listen:
                app.create_background_task(self._take_speech(listen))

        while True:
            app.erase_when_done = False
            line = self._session.prompt(
                [("bold", "> ")],
                bottom_toolbar=[("", self._status(reply))],
                placeholder=[("ansibrightblack", "Speak, or type" if listen else "")],
                pre_run=start_listening,
            )
            if app.erase_when_done:
                self.show_heard(line)
            if app.erase_when_done or line.strip():
                return line

    async def _take_speech(self, listen: Listen) -> None:
        """Ends the prompt with what is heard, unless the user has begun to type."""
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
        wishes = map(self._describe.wish, reply.constraints)
        status = printable(" · ".join([count, *wishes])).replace("\n", " ")
        hinted = f"{status}  │  Tab completes, Ctrl-D quits"
        room = shutil.get_terminal_size().columns - 1
        if len(hinted) <= room:
            return hinted
        return status if len(status) <= room else f"{status[: room - 1]}…"

    def _show_card(self, item: Item) -> None:
        rows = [
            (self._describe.label(name), words)
            for name, words in facts(item, self._describe).items()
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


class ValueCompleter(Completer):
    """Completes the catalog's values; Tab on an empty line gives the likely answers."""

    def __init__(self, catalog: Catalog) -> None:
        attributes = (column.attribute for column in catalog.columns.values())
        values = {
            v
            for attribute in attributes
            if attribute.kind is not Kind.YES_NO
            for v in attribute.values
        }
        self._values = sorted((fold(value), printable(value)) for value in values)
        self.likely: list[str] = []

    def get_completions(
        self, document: Document, complete_event: CompleteEvent
    ) -> Iterator[Completion]:
        words = document.text_before_cursor.split(" ")
        if not document.text and complete_event.completion_requested:
            yield from map(Completion, self.likely)
        for count in range(min(len(words), 4), 0, -1):
            typed = " ".join(words[-count:])
            if len(typed) >= (1 if complete_event.completion_requested else 3) and (
                found := self._starting(fold(typed))
            ):
                yield from (Completion(value, -len(typed)) for value in found)
                return

    def _starting(self, prefix: str) -> list[str]:
        first = bisect_left(self._values, (prefix, ""))
        nearby = islice(self._values, first, first + MOST_COMPLETIONS)
        return [value for folded, value in nearby if folded.startswith(prefix)]


def _width() -> int:
    return max(min(shutil.get_terminal_size().columns - 1, WIDEST), 40)


def _wrapped(text: str) -> str:
    return "\n".join(
        textwrap.fill(line, _width(), break_on_hyphens=False) for line in text.splitlines()
    )


def _print(style: str, text: str) -> None:
    print_formatted_text(FormattedText([(style, printable(text))]))
