"""One conversation on standard input and output: in a terminal, from a pipe, or as JSON."""

import json
import sys
from typing import Protocol

import click

from advisor.catalog import Catalog
from advisor.dialogue import Reply
from advisor.frontends.host import RATINGS, Host, Rate, acquaintance
from advisor.frontends.options import is_terminal
from advisor.moves import Quit


class Channel(Protocol):
    def greet(self, greeting: str, hint: str) -> None: ...

    def show(self, reply: Reply) -> None: ...

    def part(self, farewell: Reply) -> None:
        """The user has left without a word."""

    def read(self, reply: Reply) -> str:
        """The user's answer to the reply. Raises EOFError when there will be no more."""

    def ask(self, question: str) -> str:
        """The answer to a question outside the conversation; empty if there is none."""


class Pipe:
    def __init__(self, *, as_json: bool) -> None:
        self._as_json = as_json

    def greet(self, greeting: str, hint: str) -> None:
        if not self._as_json:
            click.echo(f"{greeting} {hint}")

    def show(self, reply: Reply) -> None:
        click.echo(json.dumps(reply.to_dict()) if self._as_json else reply.text)

    def part(self, farewell: Reply) -> None:
        if not self._as_json:  # a program expects one reply for each line that it sent
            self.show(farewell)

    def read(self, reply: Reply) -> str:
        if sys.stdin is None or not (line := sys.stdin.buffer.readline()):
            raise EOFError
        return line.decode(errors="replace").strip()

    def ask(self, question: str) -> str:
        if not self._as_json:
            click.echo(question)
        return sys.stdin.buffer.readline().decode(errors="replace").strip()


def open_channel(catalog: Catalog, *, as_json: bool) -> Channel:
    if not as_json and is_terminal(sys.stdin) and is_terminal(sys.stdout):
        from advisor.frontends.terminal import Terminal

        return Terminal(catalog)
    return Pipe(as_json=as_json)


def run_chat(host: Host, user: str, channel: Channel, rate: Rate | None = None) -> None:
    chat = host.start(user)
    try:
        hello = "Welcome back" if host.profile(user).conversations else "Hello"
        channel.greet(f"{hello}, {user}. {acquaintance(host.catalog)}", 'Say "help" at any time.')
        channel.show(chat.reply)
        while not chat.reply.done:
            channel.show(chat.say(channel.read(chat.reply)))
        if rate and (rating := _rating(channel)):
            rate(chat.id, rating)
    except (EOFError, KeyboardInterrupt):
        # Leaving is quitting: what was turned down so far is still learned.
        if not chat.reply.done:
            channel.part(chat.send([Quit()]))


def _rating(channel: Channel) -> int | None:
    question = "How was this conversation, from 1 (poor) to 5 (great)? Press Enter to skip."
    while answer := channel.ask(question):
        if answer in map(str, RATINGS):
            return int(answer)
        question = "Type a number from 1 to 5, or press Enter to skip."
    return None
