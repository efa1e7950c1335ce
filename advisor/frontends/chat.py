"""One conversation on standard input and output: in a terminal, from a pipe, or as JSON."""

import sys

import click

from advisor.catalog import Catalog
from advisor.dialogue import Conversation, Reply
from advisor.frontends.backend import Backend, RatingCallback, introduce_catalog
from advisor.frontends.channel import Channel, Pipe, TextChannel
from advisor.frontends.follow_ups import is_follow_up, only_implies_undo
from advisor.frontends.options import is_terminal
from advisor.frontends.ratings import parse_rating
from advisor.language import DefaultInterpreter
from advisor.language.generation.phrases import printable
from advisor.moves import Close, Quit

_AFTER_A_CHOICE = 'Ask about it, say "undo" to take it back, or press Enter to leave.'


def open_channel(catalog: Catalog, *, as_json: bool) -> TextChannel:
    """Open the full terminal where there is one, and otherwise a channel of plain lines."""
    if not as_json and is_terminal(sys.stdin) and is_terminal(sys.stdout):
        from advisor.frontends.terminal import Terminal

        return Terminal(catalog)
    return Pipe(as_json=as_json)


def run_chat(
    backend: Backend, user: str, channel: Channel, rate: RatingCallback | None = None
) -> None:
    """Hold one conversation to its end. With `rate`, the user is then asked for a rating."""
    is_added = backend.catalog.indexes is not None  # its notes were shown when it was added
    if not is_added:
        for note in backend.catalog.notes:
            click.echo(printable(note), err=True)
    chat, interpreter = backend.start(user), DefaultInterpreter(backend.catalog)
    try:
        hello = "Welcome back" if backend.profile(user).conversations else "Hello"
        channel.greet(
            f"{hello}, {user}. {introduce_catalog(backend.catalog)}", 'Say "help" at any time.'
        )
        channel.show(chat.reply)
        while not chat.reply.done:
            channel.show(chat.say(channel.read(chat.reply)))
            if chat.reply.done and rate:
                _take_rating(chat, channel, interpreter, rate)
            if chat.reply.done and chat.reply.item:
                _take_follow_ups(chat, channel, interpreter)
    except (EOFError, KeyboardInterrupt):
        # Leaving is quitting: what was turned down so far is still learned.
        if not chat.reply.done:
            channel.show_farewell(chat.send([Quit()]))
    channel.end()


def _take_rating(
    chat: Conversation, channel: Channel, interpreter: DefaultInterpreter, rate: RatingCallback
) -> None:
    """Ask until a rating is given or skipped, or the choice is taken back."""
    question = "How was this conversation, from 1 (poor) to 5 (great)? Press Enter to skip."
    while chat.reply.done and (answer := channel.ask(question)):
        if rating := parse_rating(answer):
            rate(chat.id, rating)
            return
        reply = _follow_up(chat, channel, interpreter, answer) if rating is None else None
        if reply and is_follow_up(answer, reply):
            channel.show(reply)
        question = "Type a number from 1 to 5, or press Enter to skip."


def _take_follow_ups(chat: Conversation, channel: Channel, interpreter: DefaultInterpreter) -> None:
    """Answer questions about the chosen item, until the user leaves or takes the choice back."""
    channel.hint(_AFTER_A_CHOICE)
    while chat.reply.done and (line := channel.read_after_choice(chat.reply)):
        if not (reply := _follow_up(chat, channel, interpreter, line)):
            return
        channel.show(reply)
        if isinstance(reply.move, Close):
            return


def _follow_up(
    chat: Conversation, channel: Channel, interpreter: DefaultInterpreter, line: str
) -> Reply | None:
    """Take a line after the close. A script's spare line gives None, and the choice stands."""
    if channel.is_interactive:
        return chat.follow_up(line)
    if only_implies_undo(line, chat.reply, interpreter):
        return None
    reply = chat.follow_up(line)
    return reply if is_follow_up(line, reply) else None
