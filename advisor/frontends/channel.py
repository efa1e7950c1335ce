"""The protocol for a chat's input and output, and its plainest form: standard input and output."""

import io
import json
import os
import select
import sys
from collections.abc import Callable
from threading import Event
from typing import Protocol, cast

import click

from advisor.dialogue import Reply
from advisor.frontends.comparison import comparison_lines
from advisor.frontends.options import is_terminal
from advisor.language.generation.phrases import printable

# Waits for speech, and gives its words, if any. Setting the event makes it give up.
Listen = Callable[[Event], str]
SECONDS_FOR_A_FOLLOW_UP = 1  # a program may keep the pipe open and wait for the chat to exit


class Channel(Protocol):
    """A chat's input and output: it shows the replies, and reads the user's answers."""

    @property
    def is_interactive(self) -> bool:
        """Whether a person is at the other end, and not a script."""

    def greet(self, greeting: str, hint: str) -> None:
        """Open the chat."""

    def hint(self, words: str) -> None:
        """Tell a person what they can do next."""

    def show(self, reply: Reply) -> None:
        """Present a reply."""

    def show_farewell(self, farewell: Reply) -> None:
        """Show the farewell to a user who left without a word, as with Ctrl-D."""

    def end(self) -> None:
        """Finish up, once the chat is over."""

    def read(self, reply: Reply) -> str:
        """Read the user's answer to the reply. Raises EOFError when there will be no more."""

    def read_after_choice(self, reply: Reply) -> str:
        """Read a question about the chosen item, or an undo; empty if the user has finished."""

    def ask(self, question: str) -> str:
        """Ask a question outside the conversation, and return the answer, which may be empty."""


class TextChannel(Channel, Protocol):
    """A written channel, to which speech can be added."""

    def read(self, reply: Reply, listen: Listen | None = None) -> str:
        """Read what is typed or, with `listen`, what is heard."""

    def read_after_choice(self, reply: Reply, listen: Listen | None = None) -> str:
        """Read what is typed or heard; empty if the user has no more to say."""

    def show_heard(self, words: str) -> None:
        """Show what speech recognition made of an answer."""


def heard_line(words: str) -> str:
    """Return the line that shows what speech recognition heard."""
    return f"Heard: {printable(words)}" if words else "Heard no words."


class Pipe:
    """A channel on standard input and output: plain lines, or one JSON object for each reply."""

    def __init__(self, *, as_json: bool) -> None:
        self._as_json = as_json
        self._heard: dict[str, str] = {}
        self.is_interactive = not as_json and is_terminal(sys.stdin)  # as in `advisor chat | tee`

    def greet(self, greeting: str, hint: str) -> None:
        """Print the greeting, unless the output is JSON."""
        if not self._as_json:
            click.echo(f"{greeting} {hint}")

    def hint(self, words: str) -> None:
        """Print the words, unless a script is typing."""
        if self.is_interactive:
            click.echo(words)

    def show(self, reply: Reply) -> None:
        """Print the reply, below the table of a comparison."""
        if self._as_json:
            click.echo(json.dumps(reply.to_dict() | self._heard))
        else:
            click.echo("\n".join([*comparison_lines(reply.comparison), reply.text]))
        self._heard = {}

    def show_heard(self, words: str) -> None:
        """Print the words, or add them to the next JSON reply."""
        self._heard = {"heard": words}
        if not self._as_json:
            click.echo(heard_line(words))

    def show_farewell(self, farewell: Reply) -> None:
        """Print the farewell, unless the output is JSON."""
        if not self._as_json:  # a program expects one reply for each line that it sent
            self.show(farewell)

    def end(self) -> None:
        """Do nothing, since all has been printed."""

    def read(self, reply: Reply, listen: Listen | None = None) -> str:
        """Read a line. An empty one is the cue to listen."""
        if sys.stdin is None or not (line := sys.stdin.buffer.readline()):
            raise EOFError
        return line.decode(errors="replace").strip() or self._hear(listen)

    def read_after_choice(self, reply: Reply, listen: Listen | None = None) -> str:
        """Read a line, which from a script must come at once."""
        if self.is_interactive or _has_input(SECONDS_FOR_A_FOLLOW_UP):
            return self.read(reply) or self._hear(listen)
        return ""

    def _hear(self, listen: Listen | None) -> str:
        if not listen:
            return ""
        self.show_heard(words := listen(Event()))
        return words

    def ask(self, question: str) -> str:
        """Print the question, and read a line."""
        if not self._as_json:
            click.echo(question)
        return sys.stdin.buffer.readline().decode(errors="replace").strip()


def _has_input(seconds: float) -> bool:
    """Return whether standard input can be read within some seconds."""
    try:
        descriptor = sys.stdin.fileno()
        os.set_blocking(descriptor, False)
        try:
            buffered = cast("io.BufferedReader", sys.stdin.buffer).peek()  # unseen by select
        finally:
            os.set_blocking(descriptor, True)
        return bool(buffered or select.select([descriptor], [], [], seconds)[0])
    except io.UnsupportedOperation:  # it is in memory
        return True
    except (OSError, AttributeError):  # Windows cannot wait on a pipe
        return False
