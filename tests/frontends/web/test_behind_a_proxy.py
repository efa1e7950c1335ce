"""The real command behind nginx, which ends TLS and comes from another address; and Firefox."""

import os
import shutil
import socket
import ssl
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from types import SimpleNamespace

import httpx
import pytest
import trustme
from marionette_driver import By, Wait
from marionette_driver.errors import NoSuchElementException
from marionette_driver.keys import Keys
from marionette_driver.marionette import Marionette

from advisor.frontends.web import limits
from advisor.store import open_store
from tests.postgres import free_port

EXAMPLES = Path(__file__).parents[3] / "examples"
NGINX = shutil.which("nginx", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
FIREFOX = os.environ.get("FIREFOX") or shutil.which("firefox-esr") or shutil.which("firefox")
PROXY = "127.0.0.2"
CONFIGURATION = """
daemon off; master_process off; pid nginx.pid; events {{}}
http {{
    access_log off; {temporary_paths} proxy_bind {proxy};
    server {{
        listen 127.0.0.1:{port} ssl; ssl_certificate site.pem; ssl_certificate_key site.pem;
        {location}
    }}
}}
"""

pytestmark = [
    pytest.mark.skipif(not NGINX, reason="needs nginx"),
    pytest.mark.skipif(sys.platform != "linux", reason="needs all of 127.0.0.0/8 as loopback"),
]


@contextmanager
def listening(port, *command, **options):
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, **options) as process:
        try:
            while process.poll() is None:
                with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                    break
                time.sleep(0.05)
            yield process
        finally:
            process.terminate()


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder, authority = tmp_path_factory.mktemp("proxy"), trustme.CA()
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(
        folder / "site.pem"
    )
    authority.configure_trust(tls := ssl.create_default_context())
    inner, outer, shop = free_port(), free_port(), free_port()
    kinds = "client_body", "proxy", "fastcgi", "uwsgi", "scgi"
    (folder / "nginx.conf").write_text(
        CONFIGURATION.format(
            temporary_paths=" ".join(f"{kind}_temp_path {kind};" for kind in kinds),
            proxy=PROXY,
            port=outer,
            location=(EXAMPLES / "nginx.conf").read_text().replace("8000", str(inner)),
        )
    )
    site = SimpleNamespace(
        url=f"https://127.0.0.1:{outer}/advisor",
        inner=f"http://127.0.0.1:{inner}/advisor",
        shop=f"http://localhost:{shop}",
        store=folder / "store.db",
        log=folder / "log",
        tls=tls,
    )
    serve = [Path(sys.executable).with_name("advisor"), "serve", f"--port={inner}"]
    serve += [f"--catalog={EXAMPLES}/shop/teas.csv", f"--store={site.store}"]
    serve += ["--root-path=/advisor", f"--trusted-proxy={PROXY}", f"--allow-origin={site.shop}"]
    env = os.environ | {"ADVISOR_TOKEN_SECRET": "s" * 32}
    with ExitStack() as stack:
        log = stack.enter_context(site.log.open("w"))
        stack.enter_context(listening(inner, *serve, env=env, stderr=log))
        stack.enter_context(
            listening(outer, NGINX, "-p", folder, "-c", "nginx.conf", "-e", "stderr")
        )
        shop_command = sys.executable, EXAMPLES / "shop/shop.py", site.url, str(shop)
        stack.enter_context(listening(shop, *shop_command, env=env))
        yield site


def client(site, address="127.0.0.1"):
    transport = httpx.HTTPTransport(verify=site.tls, local_address=address)
    return httpx.Client(base_url=site.url, transport=transport, timeout=60)


def test_the_cookie_is_secure_and_links_keep_the_scheme_and_path(site):
    visitor = client(site)
    started = visitor.post("/api/conversations", headers={"Origin": site.url.rpartition("/")[0]})
    assert {"Secure", "Path=/advisor"} <= set(started.headers["set-cookie"].split("; "))
    assert visitor.get("/api/welcome").json()["unfinished"] == [started.json()["id"]]
    assert visitor.get("/docs").headers["location"] == f"{site.url}/docs/"


def test_visitors_are_limited_by_their_own_address_and_cannot_claim_another(site):
    flooder, other = client(site, "127.0.0.3"), client(site, "127.0.0.4")

    def arrive(visitor, claimed):
        visitor.cookies.clear()
        return visitor.get("/api/schema", headers={"X-Forwarded-For": claimed}).status_code

    attempts = range(4 * limits.NEW_VISITORS_A_MINUTE)
    assert 429 in (arrive(flooder, f"10.0.{n // 250}.{n % 250}") for n in attempts)
    assert [arrive(other, "127.0.0.3") for _ in range(20)] == [200] * 20


def test_an_address_that_is_not_trusted_is_not_believed_and_the_owner_is_told(site):
    claiming = {"X-Forwarded-Proto": "https"}
    answer = httpx.get(f"{site.inner}/api/welcome", headers=claiming, timeout=60)
    assert "Secure" not in answer.headers["set-cookie"]
    assert "name it with --trusted-proxy" in site.log.read_text()


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    if not FIREFOX:
        pytest.skip("needs Firefox on PATH, or its path in FIREFOX")
    folder = tmp_path_factory.mktemp("firefox")
    # Whatever the browser would fetch for itself goes to a closed port here, and not outside.
    nowhere = {"type": 1, "http": "127.0.0.1", "ssl": "127.0.0.1", "failover_direct": False}
    nowhere |= dict.fromkeys(["http_port", "ssl_port"], free_port())
    browser = Marionette(
        bin=FIREFOX,
        port=free_port(),
        headless=True,
        workspace=str(folder),
        gecko_log=str(folder / "log"),
        prefs={f"network.proxy.{name}": value for name, value in nowhere.items()},
    )
    try:
        browser.start_session({"acceptInsecureCerts": True})
        yield browser
    finally:
        browser.cleanup()


def shown(browser, selector, text=""):
    def find(_):
        found = browser.find_elements(By.CSS_SELECTOR, selector)
        return next((one for one in found[::-1] if one.is_displayed() and text in one.text), None)

    return Wait(browser, timeout=60, ignored_exceptions=NoSuchElementException).until(find)


def choose_a_tea(browser):
    shown(browser, "[role=log]", "I know")
    shown(browser, "#text").send_keys("a green tea under $12", Keys.ENTER)
    shown(browser, "article", "Morning Field")
    shown(browser, "button", "I'll take it").click()
    shown(browser, "[role=log]", "Morning Field it is")


def test_in_firefox_a_choice_outlasts_a_reload(site, firefox):
    firefox.navigate(site.url)
    choose_a_tea(firefox)
    firefox.refresh()
    assert "$9" in shown(firefox, "article", "Morning Field").text


def test_in_firefox_the_shop_hears_of_its_customers_choice(site, firefox):
    firefox.navigate(site.shop)
    parts = firefox.find_element(By.CSS_SELECTOR, "advisor-chat").shadow_root
    launcher = parts.find_element(By.CSS_SELECTOR, "button")
    Wait(firefox, timeout=60).until(lambda _: launcher.is_displayed())
    launcher.click()
    firefox.switch_to_frame(parts.find_element(By.CSS_SELECTOR, "iframe"))
    choose_a_tea(firefox)
    firefox.switch_to_frame()
    assert shown(firefox, "#cart li").text == "Morning Field (T01)"
    assert len(open_store(site.store).transcripts("teas", "customer-17")) == 1
