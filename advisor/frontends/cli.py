"""The `advisor` command. Each subcommand imports what it needs, so that help is quick."""

import signal
from functools import partial
from pathlib import Path
from typing import Any

import click

from advisor.errors import requires_extra
from advisor.frontends.commands.catalog import catalog_group
from advisor.frontends.commands.history import history
from advisor.frontends.commands.parse import parse
from advisor.frontends.commands.profile import profile
from advisor.frontends.commands.store import store_group
from advisor.frontends.options import (
    CommandGroup,
    Point,
    chat_catalog_options,
    combine_options,
    json_option,
    listening_options,
    model_option,
    policy_option,
    store_option,
    user_option,
)

_speech_options = combine_options(
    click.option("--voice", is_flag=True, help="Listen to the microphone, and speak the replies."),
    click.option("--audio", is_flag=True, help="Take the first turns from the recordings FILE..."),
    click.argument("recordings", nargs=-1, metavar="[--audio FILE...]", type=Path),
    click.option(
        "--speak-to", type=Path, metavar="DIR", help="Write the spoken replies as WAV files in DIR."
    ),
    click.option(
        "--recognizer",
        default="base",
        metavar="NAME|DIR",
        envvar="ADVISOR_RECOGNIZER",
        show_default=True,
        help="The Whisper model that recognises speech: a size, a Hugging Face name or a folder.",
    ),
    click.option(
        "--synthesizer",
        metavar="NAME|FILE",
        envvar="ADVISOR_SYNTHESIZER",
        help='The voice that speaks: a Piper voice, or "system" for the operating system\'s.  '
        "[default: Piper if it is installed]",
    ),
)


@click.group(cls=CommandGroup, commands=[catalog_group, history, parse, profile, store_group])
@click.version_option(package_name="adaptive-advisor")
def main() -> None:
    """Find something in a table by talking about it."""


@main.command()
@chat_catalog_options
@user_option
@policy_option
@model_option
@store_option
@json_option
@_speech_options
def chat(
    catalog: str | None,
    schema: str | None,
    name: str | None,
    near: Point | None,
    user: str,
    policy: str,
    model: str | None,
    store: str,
    as_json: bool,
    audio: bool,
    **speech: Any,
) -> None:
    """Hold one conversation about a catalog.

    With --json, each line of input gets its reply as one line of JSON.
    """
    if audio != bool(speech["recordings"]):
        raise click.UsageError("Give recordings as --audio FILE..., and a table as --catalog FILE.")
    from advisor.engine import Advisor
    from advisor.frontends.catalogs import open_catalog
    from advisor.frontends.chat import open_channel, run_chat

    found = open_catalog(catalog, store, schema=schema, name=name, near=near)
    advisor = Advisor(found, policy=policy, store=store, model=model)
    text_channel = open_channel(advisor.catalog, as_json=as_json)
    if audio or speech["voice"] or speech["speak_to"]:
        with requires_extra("voice", "Speech"):
            from advisor.frontends.voice.channel import with_voice

            channel = with_voice(text_channel, advisor.catalog, **speech)
        run_chat(advisor, user, channel)
    else:
        run_chat(advisor, user, text_channel)


@main.command()
@chat_catalog_options
@policy_option
@model_option
@store_option
@listening_options
@json_option
def serve(
    catalog: str | None,
    schema: str | None,
    name: str | None,
    near: Point | None,
    policy: str,
    model: str | None,
    store: str,
    **listening: Any,
) -> None:
    """Serve the web chat and its JSON API."""
    from advisor.engine import Advisor
    from advisor.frontends.web import BackendSettings, run_server

    make_advisor = partial(Advisor, policy=policy, model=model)
    run_server(BackendSettings(make_advisor, catalog, schema, name, near, store), **listening)


@main.command()
@chat_catalog_options
@user_option
@store_option
@click.option("--json", is_flag=True, expose_value=False, help="Has no effect: MCP is always JSON.")
def mcp(
    catalog: str | None,
    schema: str | None,
    name: str | None,
    near: Point | None,
    user: str,
    store: str,
) -> None:
    """Offer the catalog to an agent as MCP tools, over standard input and output."""
    from advisor.engine import Advisor
    from advisor.frontends.catalogs import open_catalog

    with requires_extra("mcp", "The MCP server"):
        from advisor.frontends.mcp_server import create_server

    found = open_catalog(catalog, store, schema=schema, name=name, near=near)
    server = create_server(Advisor(found, store=store), user)
    # The SDK would wait for the next line, or for a tool that hangs. The store loses nothing.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    server.run()
