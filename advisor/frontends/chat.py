"""One conversation on standard input and output: in a terminal, from a pipe, or as JSON."""

import json
import sys
from typing import Protocol

import click

from advisor.dialogue import Reply
from advisor.engine import Advisor
from advisor.frontends.options import is_terminal
from advisor.language.phrases import count_words, plural, printable
from advisor.moves import Quit


class Channel(Protocol):
    def greet(self, greeting: str, hint: str) -> None: ...

    def show(self, reply: Reply) -> None: ...

    def read(self, reply: Reply) -> str:
        """The user's answer to the reply. Raises EOFError when there will be no more."""


class Pipe:
    def __init__(self, *, as_json: bool) -> None:
        self._as_json = as_json

    def greet(self, greeting: str, hint: str) -> None:
        if not self._as_json:
            click.echo(f"{greeting} {hint}")

    def show(self, reply: Reply) -> None:
        click.echo(json.dumps(reply.to_dict()) if self._as_json else reply.text)

    def read(self, reply: Reply) -> str:
        if sys.stdin is None or not (line := sys.stdin.buffer.readline()):
            raise EOFError
        return line.decode(errors="replace").strip()


def run_chat(advisor: Advisor, user: str, *, as_json: bool) -> None:
    channel: Channel = Pipe(as_json=as_json)
    if not as_json and is_terminal(sys.stdin) and is_terminal(sys.stdout):
        from advisor.frontends.terminal import Terminal

        channel = Terminal(advisor.catalog)
    chat = advisor.start(user)
    try:
        channel.greet(_greeting(advisor, user), 'Say "help" at any time.')
        channel.show(chat.reply)
        while not chat.reply.done:
            channel.show(chat.say(channel.read(chat.reply)))
    except (EOFError, KeyboardInterrupt):
        # Leaving is quitting: what was turned down so far is still learned.
        if not chat.reply.done:
            farewell = chat.send([Quit()])
            if not as_json:
                channel.show(farewell)


def _greeting(advisor: Advisor, user: str) -> str:
    catalog = advisor.catalog
    noun = catalog.contents.schema.noun
    things = noun if len(catalog) == 1 else plural(noun)
    known = f"{count_words(len(catalog))} {'fictional Bay Area ' * catalog.is_demo}{things}"
    hello = f"Welcome back, {user}." if advisor.profile(user).conversations else f"Hello, {user}."
    credit = catalog.contents.schema.credit
    return printable(f"{hello} I know {known}{f' ({credit})' if credit else ''}.")
