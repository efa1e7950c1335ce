"""One conversation on standard input and output: in a terminal, from a pipe, or as JSON."""

import sys

from advisor.catalog import Catalog
from advisor.frontends.channel import Channel, Keyboard, Pipe
from advisor.frontends.host import RATINGS, Host, Rate, acquaintance
from advisor.frontends.options import is_terminal
from advisor.moves import Quit


def open_channel(catalog: Catalog, *, as_json: bool) -> Keyboard:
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
