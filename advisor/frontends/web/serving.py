"""Listening on a port, with one process or several."""

import json
import multiprocessing
import os
import signal
import socket
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from ipaddress import ip_address
from threading import Thread
from typing import Any

import click
import uvicorn
from fastapi import FastAPI
from uvicorn.supervisors import Multiprocess

from advisor.errors import AdvisorError
from advisor.frontends.backend import Backend, RatingCallback
from advisor.frontends.web.addresses import checked_proxy, checked_root_path
from advisor.frontends.web.app import create_app
from advisor.frontends.web.settings import BackendSettings

GRACE_SECONDS = 3  # for the requests that are under way when the server is stopped


def run_server(
    advisor: Backend | BackendSettings,
    *,
    host: str,
    port: int,
    names: Sequence[str] = (),
    as_json: bool = False,
    rate: RatingCallback | None = None,
    origins: Sequence[str] = (),
    token_secret: str | None = None,
    root_path: str = "",
    trusted_proxies: Sequence[str] = (),
    workers: int = 1,
) -> None:
    """Serve the web chat with Uvicorn until the process is interrupted.

    Args:
        advisor: An `Advisor` or the like, or the settings from which to open one.
        host: The address to listen on.
        port: The port to listen on; 0 takes any free one.
        names: As for `create_app`, and so are `rate`, `origins`, `token_secret` and `root_path`.
        as_json: Whether to print the server's address as JSON.
        trusted_proxies: The addresses or networks whose X-Forwarded headers are trusted; by
            default loopback.
        workers: The number of processes. More than one needs settings as `advisor`, since
            processes cannot share an object.

    Raises:
        AdvisorError: An argument is not valid, or the port cannot be listened on.
    """
    proxies = [checked_proxy(one.strip()) for given in trusted_proxies for one in given.split(",")]
    if isinstance(advisor, BackendSettings):
        # Even for workers, it is opened here first, so that a mistake is told once.
        served, rate = advisor.open(watching=workers == 1)
    elif workers == 1:
        served = advisor
    else:
        raise AdvisorError("Processes cannot share an object. Use: advisor serve --workers N")
    with _listen(host, port) as listener:
        make_app = partial(
            create_app,
            names=[host, *names],
            any_address=ip_address(listener.getsockname()[0]).is_unspecified,
            origins=origins,
            token_secret=token_secret,
            root_path=root_path,
        )
        app = make_app(served, rate=rate)
        url = _url_of(listener) + checked_root_path(root_path)
        click.echo(json.dumps([{"url": url}]) if as_json else f"Open {url}. Ctrl-C stops.")
        settings: dict[str, Any] = {
            "log_level": "warning",
            "server_header": False,
            "timeout_graceful_shutdown": GRACE_SECONDS,
            "forwarded_allow_ips": proxies or None,  # None is loopback
        }
        if isinstance(advisor, BackendSettings) and workers > 1:
            del app, served, rate  # each worker opens its own
            _run_workers(partial(_worker_app, advisor, make_app), listener, workers, settings)
        else:
            _run_alone(uvicorn.Server(uvicorn.Config(app, **settings)), listener)


def _run_alone(server: uvicorn.Server, listener: socket.socket) -> None:
    """Serve from a daemon thread, so that a request that hangs cannot keep the process alive."""
    serving = Thread(target=server.run, args=[[listener]], daemon=True)
    with suppress(KeyboardInterrupt), server.capture_signals():
        serving.start()
        while serving.is_alive() and not server.should_exit:
            serving.join(0.2)  # on Windows, signals wait until this returns
        serving.join(GRACE_SECONDS + 2)  # its event loop cannot close while a request hangs


def _run_workers(
    factory: Callable[[], FastAPI], listener: socket.socket, count: int, settings: dict[str, Any]
) -> None:
    """Serve from several processes, replacing any that dies or hangs for a minute."""
    # The hidden progress bars of bm25s take a semaphore, which a stopped worker would leave behind.
    os.environ.setdefault("DISABLE_TQDM", "1")
    config = uvicorn.Config(
        factory, factory=True, workers=count, timeout_worker_healthcheck=60, **settings
    )
    Multiprocess(config, [listener]).run()


def _worker_app(service: BackendSettings, make_app: Callable[..., FastAPI]) -> FastAPI:
    Thread(target=_stop_with_parent, daemon=True).start()
    try:
        backend, rate = service.open()
    except AdvisorError as error:
        sys.exit(f"A worker could not start, and will try again. {error}")
    return make_app(backend, rate=rate)


def _stop_with_parent() -> None:
    """Stop this worker when the server's process ends, or it would keep the port."""
    if parent := multiprocessing.parent_process():
        parent.join()
        signal.raise_signal(signal.SIGTERM)


def _url_of(listener: socket.socket) -> str:
    address, port = listener.getsockname()[:2]
    shown = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(address, address)
    return f"http://[{shown}]:{port}" if ":" in shown else f"http://{shown}:{port}"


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
