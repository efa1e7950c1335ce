"""How a chat reaches its user, and the plainest way: lines on standard input and output."""

import json
import sys
from collections.abc import Callable
from threading import Event
from typing import Protocol

import click

from advisor.dialogue import Reply
from advisor.language.phrases import printable

# Waits for speech, and gives its words, if any. Setting the event makes it give up.
Listen = Callable[[Event], str]


class Channel(Protocol):
    def greet(self, greeting: str, hint: str) -> None: ...

    def show(self, reply: Reply) -> None: ...

    def part(self, farewell: Reply) -> None:
        """The user has left without a word."""

    def read(self, reply: Reply) -> str:
        """The user's answer to the reply. Raises EOFError when there will be no more."""

    def ask(self, question: str) -> str:
        """The answer to a question outside the conversation; empty if there is none."""


class Keyboard(Channel, Protocol):
    """A written channel, to which speech can be added."""

    def read(self, reply: Reply, listen: Listen | None = None) -> str:
        """What is typed, or else what is heard."""

    def show_heard(self, words: str) -> None: ...


def heard_line(words: str) -> str:
    return f"Heard: {printable(words)}" if words else "Heard no words."


class Pipe:
    def __init__(self, *, as_json: bool) -> None:
        self._as_json = as_json
        self._heard: dict[str, str] = {}

    def greet(self, greeting: str, hint: str) -> None:
        if not self._as_json:
            click.echo(f"{greeting} {hint}")

    def show(self, reply: Reply) -> None:
        click.echo(json.dumps(reply.to_dict() | self._heard) if self._as_json else reply.text)
        self._heard = {}

    def show_heard(self, words: str) -> None:
        self._heard = {"heard": words}
        if not self._as_json:
            click.echo(heard_line(words))

    def part(self, farewell: Reply) -> None:
        if not self._as_json:  # a program expects one reply for each line that it sent
            self.show(farewell)

    def read(self, reply: Reply, listen: Listen | None = None) -> str:
        """An empty line is the cue to listen."""
        if sys.stdin is None or not (line := sys.stdin.buffer.readline()):
            raise EOFError
        if (words := line.decode(errors="replace").strip()) or not listen:
            return words
        self.show_heard(words := listen(Event()))
        return words

    def ask(self, question: str) -> str:
        if not self._as_json:
            click.echo(question)
        return sys.stdin.buffer.readline().decode(errors="replace").strip()
