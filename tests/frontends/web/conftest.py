import json
import os
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
# It replaces Playwright's own list, under which a frame from another site is denied local storage.
FEATURES = "--disable-features=Translate"
NAMES = ("chromium", "chromium-browser", "google-chrome")


@pytest.fixture
def serving():
    """Runs a real server for as long as the `with` lasts, and gives its address."""

    @contextmanager
    def serving(program, *arguments, port=0):
        program = Path(sys.executable).with_name(program)
        command = [program, *arguments, "--port", str(port), "--json"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as server:
            try:
                yield json.loads(server.stdout.readline())[0]["url"]
            finally:
                server.send_signal(signal.SIGINT)
                _, complaints = server.communicate(timeout=30)
        assert (server.returncode, complaints) == (0, b"")

    return serving


@pytest.fixture(scope="module")
def browser():
    program = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), None)
    if not program:
        pytest.skip("needs Chromium on PATH, or its path in CHROMIUM")
    expect.set_options(timeout=20_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=[*QUIET, FEATURES])


@pytest.fixture
def page(browser):
    with browser.new_context(viewport={"width": 360, "height": 640}) as phone:
        page, errors = phone.new_page(), []
        page.on("pageerror", lambda error: errors.append(error))
        yield page
    assert not errors
