"""Listening on a port."""

import json
import socket
from collections.abc import Sequence
from contextlib import suppress
from ipaddress import ip_address

import click
import uvicorn

from advisor.errors import AdvisorError
from advisor.frontends.host import Host, Rate
from advisor.frontends.web.app import create_app


def run_server(
    advisor: Host,
    *,
    host: str,
    port: int,
    names: Sequence[str] = (),
    as_json: bool = False,
    rate: Rate | None = None,
) -> None:
    """Serves until it is interrupted."""
    with _listen(host, port) as listener:
        address, port = listener.getsockname()[:2]
        is_wildcard = ip_address(address).is_unspecified
        app = create_app(advisor, names=[host, *names], any_address=is_wildcard, rate=rate)
        shown = "127.0.0.1" if address == "0.0.0.0" else "::1" if is_wildcard else address
        url = f"http://[{shown}]:{port}" if ":" in shown else f"http://{shown}:{port}"
        click.echo(json.dumps([{"url": url}]) if as_json else f"Open {url}. Ctrl-C stops.")
        config = uvicorn.Config(app, log_level="warning", server_header=False)
        with suppress(KeyboardInterrupt):
            uvicorn.Server(config).run([listener])


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=1024)
    except (OSError, TypeError) as error:
        raise AdvisorError(
            f"Cannot listen on {host}, port {port}: {error}. Choose another --host or --port."
        ) from error
    # Connections inherit this. Without it, each reply waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
