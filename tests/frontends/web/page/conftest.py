"""The page in a real Chromium, against servers in this process."""

import re
import socket
from contextlib import ExitStack, contextmanager
from threading import Thread

import pytest
import uvicorn

from advisor import Advisor
from advisor.frontends.web import create_app


class Server:
    """It can be restarted on the same port, with nothing kept but the store."""

    def __init__(self, make_app):
        self._make_app = make_app
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.url = f"http://127.0.0.1:{self.listener.getsockname()[1]}"
        self.restart()

    def restart(self):
        self._app = self._make_app()

    async def __call__(self, scope, receive, send):
        await self._app(scope, receive, send)


@contextmanager
def running(server):
    program = uvicorn.Server(uvicorn.Config(server, log_level="warning", lifespan="off"))
    thread = Thread(target=program.run, args=([server.listener],))
    thread.start()
    try:
        yield server
    finally:
        program.should_exit = True
        thread.join()


@pytest.fixture(scope="module")
def serve():
    """Serves what a function makes, until the module's tests are over."""
    with ExitStack() as servers:
        yield lambda make_app: servers.enter_context(running(Server(make_app)))


@pytest.fixture(scope="module")
def serve_catalog(serve, tmp_path_factory):
    def serve_catalog(catalog, policy="paper"):
        store = tmp_path_factory.mktemp("page") / "store.db"
        return serve(lambda: create_app(Advisor(catalog, policy=policy, store=store)))

    return serve_catalog


@pytest.fixture(scope="module")
def village_server(serve_catalog, village):
    return serve_catalog(village)


class Visitor:
    """Someone with a browser of their own. Each action waits for the reply."""

    def __init__(self, page):
        self.page = page
        self.log, self.alert = page.get_by_role("log"), page.get_by_role("alert")
        self.input, self.count = page.get_by_label("Your message"), page.get_by_role("status")
        self.cards = page.locator(".reply").last.get_by_role("article")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def type(self, text):
        self.input.fill(text)
        self.input.press("Enter")

    def say(self, text):
        self.type(text)
        self.wait()

    def press(self, name):
        self.let_time_pass()
        self.button(name).tap()
        self.wait()

    def tap_twice(self, name, pause):
        """The second tap is on the same spot, so many milliseconds after the reply."""
        self.let_time_pass()
        self.button(name).scroll_into_view_if_needed()
        box = self.button(name).bounding_box()
        spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        self.page.touchscreen.tap(*spot)
        self.wait()
        self.let_time_pass(pause)
        self.page.touchscreen.tap(*spot)
        self.wait()

    def let_time_pass(self, milliseconds=3000):
        self.page.clock.run_for(milliseconds)

    def reload(self):
        self.page.reload()
        self.wait()

    def wait(self):
        self.page.locator("#waiting:empty").wait_for(state="attached")


@pytest.fixture
def visit(browser):
    """Opens the page on a phone whose clock stands still, and which reaches only loopback."""
    errors = []
    with ExitStack() as contexts:

        def visit(server, size=(360, 640), path="/", **options):
            viewport = dict(zip(("width", "height"), size, strict=True))
            context = browser.new_context(
                viewport=viewport, has_touch=True, reduced_motion="reduce", **options
            )
            contexts.enter_context(context)
            context.route(re.compile(r"^https?://(?!127\.0\.0\.1:)"), lambda route: route.abort())
            page = context.new_page()
            page.on("pageerror", lambda error: errors.append(error))
            page.clock.install(time=0)
            page.clock.pause_at(3600)
            page.goto(server.url + path)
            visitor = Visitor(page)
            if path == "/":
                visitor.wait()
            return visitor

        yield visit
    assert not errors
