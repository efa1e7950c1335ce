"""What all commands share: their options, and how an error is shown."""

import gc
import getpass
import io
import os
import sys
from collections.abc import Callable
from functools import partial
from typing import Any, TextIO

import click

from advisor.characters import printable_line
from advisor.errors import AdvisorError

Command = Callable[..., Any]
Decorator = Callable[[Command], Command]
Point = tuple[float, float]


class CommandGroup(click.Group):
    """A group of commands that reports a user's error in one message, with no traceback."""

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, context_settings={"help_option_names": ["-h", "--help"]}, **options)

    def invoke(self, ctx: click.Context) -> Any:
        """Run the command, and turn any error that the user can mend into a message."""
        ctx.call_on_close(partial(gc.set_threshold, *gc.get_threshold()))
        gc.set_threshold(250_000)  # importing and loading make many objects, and little garbage
        if isinstance(sys.stdout, io.TextIOWrapper):
            # A name that the output's encoding lacks should not end the conversation.
            sys.stdout.reconfigure(errors="replace")
        try:
            return super().invoke(ctx)
        except Exception as error:
            if os.environ.get("ADVISOR_TRACEBACK") or not (problem := _user_message(error)):
                raise
            message = "\n".join(map(printable_line, problem.split("\n")))
            raise click.ClickException(message) from error


def _user_message(error: Exception) -> str | None:
    """Return the message for an error that the user can mend, or None for any other."""
    if isinstance(error, AdvisorError):
        return str(error)
    if type(error).__module__.startswith("click"):
        return None
    from advisor.policies.plug_ins import describe_plug_in_error

    fault = describe_plug_in_error(error)
    return fault and f"{fault}. Set ADVISOR_TRACEBACK=1 for the traceback."


def _login_name() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):
        return "guest"


def _parse_point(context: click.Context, option: click.Parameter, text: str | None) -> Point | None:
    if text is None:
        return None
    try:
        latitude, longitude = map(float, text.split(","))
    except ValueError:
        raise click.BadParameter("give two numbers in degrees, such as 37.87,-122.27") from None
    return latitude, longitude


def headers_by_role(
    context: click.Context, option: click.Parameter, pairs: tuple[str, ...]
) -> dict[str, str]:
    """Parse the values of `--column ROLE=HEADER`, as a click callback."""
    if not all("=" in pair for pair in pairs):
        raise click.BadParameter("write it as ROLE=HEADER, such as user=Email")
    return dict(pair.split("=", 1) for pair in pairs)


def default_store() -> str:
    """Return the store to use when none is given: $ADVISOR_STORE, or a file of the user's."""
    import platformdirs

    usual = platformdirs.user_data_path("adaptive-advisor", appauthor=False) / "store.db"
    return os.environ.get("ADVISOR_STORE") or str(usual)


def combine_options(*options: Decorator) -> Decorator:
    """Combine click options into one decorator, which lists them in the order given."""

    def decorate(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


def is_terminal(stream: TextIO | None) -> bool:
    """Return whether a standard stream is a terminal. One that was closed at the start is None."""
    return stream is not None and stream.isatty()


catalog_option = click.option(
    "--catalog",
    metavar="FILE|NAME",
    help="A table's file, or an added catalog's name.  [default: the fictional demo]",
)
schema_option = click.option(
    "--schema",
    metavar="FILE",
    help="A TOML file that overrides what is inferred about the catalog.",
)
name_option = click.option(
    "--name",
    help="The name that the catalog's profiles are kept under.  [default: its file's stem]",
)
chat_catalog_options = combine_options(
    catalog_option,
    schema_option,
    name_option,
    click.option(
        "--near",
        metavar="LAT,LON",
        callback=_parse_point,
        help="Add each item's distance from this point.",
    ),
)
user_option = click.option(
    "--user",
    default=_login_name,
    metavar="NAME",
    help="The user whose profile is meant.  [default: your login name]",
)
store_option = click.option(
    "--store",
    type=click.Path(dir_okay=False),
    metavar="FILE|URL",
    default=default_store,
    help="A SQLite file or a postgresql:// address, for conversations and profiles.  "
    "[default: $ADVISOR_STORE, or in your user data folder]",
)
policy_option = click.option(
    "--policy",
    default="adaptive",
    metavar="NAME",
    show_default=True,
    help="What decides the advisor's next move: a built-in policy, or your own as module:name.",
)
model_option = click.option(
    "--model",
    metavar="NAME",
    envvar="ADVISOR_MODEL",
    help="A language model, as `llm models` lists them, to interpret what you say.  "
    "[default: $ADVISOR_MODEL, or none]",
)
listening_options = combine_options(
    click.option(
        "--host",
        default="127.0.0.1",
        metavar="ADDRESS",
        show_default=True,
        help="The address to listen on; 0.0.0.0 lets other machines in.",
    ),
    click.option(
        "--port",
        default=8000,
        type=click.IntRange(0, 65535),
        metavar="N",
        show_default=True,
        help="The port to listen on; 0 takes any free one.",
    ),
    click.option(
        "--allow-host",
        "names",
        multiple=True,
        metavar="NAME",
        help="A host name that visitors use, as behind a proxy. Repeat it for more.",
    ),
    click.option(
        "--allow-origin",
        "origins",
        multiple=True,
        metavar="URL",
        help="A site that may embed the chat, such as https://shop.example. Repeat it for more.",
    ),
    click.option(
        "--token-secret",
        envvar="ADVISOR_TOKEN_SECRET",
        metavar="TEXT",
        help="The secret with which a site signs its visitors' tokens. Prefer "
        "$ADVISOR_TOKEN_SECRET, which other users of the machine cannot see.",
    ),
    click.option(
        "--root-path",
        default="",
        metavar="PATH",
        help="The path at which a proxy serves the chat, such as /advisor.",
    ),
    click.option(
        "--trusted-proxy",
        "trusted_proxies",
        multiple=True,
        metavar="ADDRESS",
        help="A proxy, or a network of them, whose X-Forwarded headers are trusted. Repeat it "
        "for more.  [default: loopback]",
    ),
    click.option(
        "--workers",
        default=1,
        type=click.IntRange(1, 256),
        metavar="N",
        show_default=True,
        help="The number of server processes; one for each core is about right.",
    ),
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
