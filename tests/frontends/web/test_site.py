"""The server on someone's site: origins, tokens, a root path, and the types of its files."""

import mimetypes
import time

import jwt
import pytest
from fastapi.testclient import TestClient

from advisor import Advisor, AdvisorError
from advisor.frontends.web import create_app, limits

SHOP, SECRET = "https://shop.example", "s" * 64


@pytest.fixture
def advisor(village, store):
    return Advisor(village, policy="paper", store=store)


@pytest.fixture
def visitor(advisor):
    return visit(advisor, origins=["https://Shop.example:443/"], token_secret=SECRET)


def visit(advisor, **settings):
    return TestClient(create_app(advisor, **settings), "http://localhost")


def token(user="ann", seconds=60, secret=SECRET, algorithm="HS256", **claims):
    claims = {"sub": user, "exp": seconds and int(time.time()) + seconds, **claims}
    return jwt.encode({key: value for key, value in claims.items() if value}, secret, algorithm)


def bearer(text):
    return {"Authorization": f"Bearer {text}"}


def test_an_allowed_origin_may_frame_the_page_and_call_the_api(visitor):
    assert visitor.get("/").headers["content-security-policy"].endswith(f"frame-ancestors {SHOP}")
    foreign = {"Origin": SHOP, "Sec-Fetch-Site": "cross-site"}
    asking = {
        "Access-Control-Request-Method": "POST",
        "Access-Control-Request-Headers": "authorization, content-type",
    }
    assert visitor.options("/api/conversations", headers=foreign | asking).status_code == 200
    answer = visitor.post("/api/conversations", headers=foreign)
    assert (answer.status_code, answer.headers["access-control-allow-origin"]) == (201, SHOP)


@pytest.mark.parametrize(
    "origin", ["http://shop.example", f"{SHOP}:8443", f"{SHOP}.other.example", "null"]
)
def test_other_origins_stay_refused_even_with_a_token(visitor, origin):
    answer = visitor.post("/api/conversations", headers={"Origin": origin, **bearer(token())})
    assert (answer.status_code, answer.headers.get("access-control-allow-origin")) == (403, None)


def test_by_default_nobody_may_frame_the_page(advisor):
    assert "frame-ancestors 'none'" in visit(advisor).get("/").headers["content-security-policy"]


def test_a_token_names_the_user_whose_orders_were_imported(advisor, visitor):
    advisor.import_history([("ann", "3")])
    started = visitor.post("/api/conversations", headers=bearer(token(iat=int(time.time()) + 20)))
    assert advisor.unfinished("ann") == [started.json()["id"]]
    assert "set-cookie" not in started.headers
    path = f"/api/conversations/{started.json()['id']}"
    said = visitor.post(
        f"{path}/turns", json={"text": "what did I have last time?"}, headers=bearer(token())
    )
    assert "Siam Porch" in said.json()["reply"]["text"]
    for stranger in ({}, bearer(token("bob")), bearer("a" * 43)):
        assert visitor.get(path, headers=stranger).status_code == 404


def test_a_customer_with_only_imported_orders_can_erase_them(advisor, visitor):
    advisor.import_history([("ann", "3")])
    visitor.delete("/api/profile", headers=bearer(token()))
    assert advisor.profile("ann").history.choices == []


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: token(seconds=-1), "expired"),
        (lambda: token(seconds=-3600), "expired"),
        (lambda: token(seconds=None), "exp"),
        (lambda: token(exp=time.time() * 1000), "in seconds"),
        (lambda: token(user=None), "sub"),
        (lambda: token(user=17), "string"),
        (lambda: token(user="a\nb"), "printable"),
        (lambda: token(user="web:0123"), "web:"),
        (lambda: token(secret="t" * 64), "Signature"),
        (lambda: token(secret=None, algorithm="none"), "alg"),
        (lambda: token(algorithm="HS512"), "alg"),
        (lambda: "ann", "segments"),
    ],
)
def test_a_bad_token_is_refused_and_is_never_taken_for_a_stranger(visitor, make, cause):
    answer = visitor.post("/api/conversations", headers=bearer(make()))
    assert (answer.status_code, "set-cookie" in answer.headers) == (401, False)
    assert cause in answer.json()["detail"]


def test_a_server_without_the_secret_says_so(advisor):
    answer = visit(advisor, origins=SHOP).get("/api/welcome", headers=bearer(token()))
    assert "ADVISOR_TOKEN_SECRET" in answer.json()["detail"]


def test_a_server_that_is_on_no_site_ignores_a_proxys_own_authorization(advisor):
    assert visit(advisor).post("/api/conversations", headers=bearer(token())).status_code == 201
    assert advisor.unfinished("ann") == []


def test_named_customers_are_not_limited_as_newcomers_but_made_up_secrets_are(advisor, monkeypatch):
    monkeypatch.setattr(limits, "NEW_VISITORS_A_MINUTE", 1)
    visitor = visit(advisor, token_secret=SECRET)
    given = token("ann"), token("bob"), "a" * 43, "b" * 43
    answers = [visitor.get("/api/welcome", headers=bearer(one)).status_code for one in given]
    assert answers == [200, 200, 200, 429]


@pytest.mark.parametrize("prefix", ["", "/shop/advisor"], ids=["taken off", "passed on"])
def test_a_root_path_works_whatever_the_proxy_does_with_it(advisor, prefix):
    visitor = visit(advisor, root_path="/shop/advisor/")
    visitor.follow_redirects = False
    assert "Path=/shop/advisor;" in visitor.get(f"{prefix}/api/welcome").headers["set-cookie"]
    assert visitor.get(f"{prefix}/api/welcome", headers={"Origin": SHOP}).status_code == 403
    assert [visitor.get(prefix + path).status_code for path in ("/", "/embed.js")] == [200, 200]
    assert visitor.get(f"{prefix}/docs").headers["location"].endswith("host/shop/advisor/docs/")
    assert visitor.get(f"{prefix}/openapi.json").json()["servers"] == [{"url": "/shop/advisor"}]
    assert visitor.get("/shop/advisor").headers["location"] == "/shop/advisor/"


@pytest.mark.parametrize(
    "settings",
    [
        *({"origins": [one]} for one in ("*", "shop.example", f"{SHOP}/cart", "https://*.example")),
        {"origins": [f"{SHOP}; script-src *"]},
        {"origins": [f"{SHOP}:99999"]},
        {"token_secret": "short"},
        *({"root_path": one} for one in ("/api", "/a b", "/a/../b", f"{SHOP}/advisor")),
    ],
    ids=str,
)
def test_a_setting_that_could_not_work_is_refused(advisor, settings):
    with pytest.raises(AdvisorError):
        create_app(advisor, **settings)


def test_a_proxy_must_be_an_address(run):
    assert "cannot name a proxy" in run("serve", "--trusted-proxy", "nginx").output


def test_files_keep_their_types_whatever_the_system_says(visitor, monkeypatch):
    mimetypes.init()
    for suffix in (".js", ".css", ".html"):
        monkeypatch.setitem(mimetypes.types_map, suffix, "text/plain")
    assert mimetypes.guess_type("embed.js")[0] == "text/plain"
    types = [visitor.get(path).headers["content-type"] for path in ("/embed.js", "/embed.css", "/")]
    assert types == [f"text/{kind}; charset=utf-8" for kind in ("javascript", "css", "html")]


def test_a_cart_is_told_which_variants_meet_the_wishes(load, store):
    shop = load(
        "Handle,Title,Option1 Name,Option1 Value,Variant Inventory Tracker,"
        "Variant Inventory Qty,Variant Price\nhat,Hat,Size,Small,shopify,1,9\n"
        "mitt,Mitt,Size,Small,shopify,1,30\nmitt,,,Medium,shopify,0,35\nmitt,,,Large,shopify,1,40\n"
    )
    visitor = visit(Advisor(shop, store=store))

    def variants(*wishes):
        path = f"/api/conversations/{visitor.post('/api/conversations').json()['id']}/turns"
        moves = [*wishes, {"act": "accept_item", "item_id": "mitt"}]
        chosen = visitor.post(path, json={"moves": moves}).json()["chosen_variants"]
        return [(one["Size"], one["Variant Price"]) for one in chosen]

    large = {"act": "provide_constrain", "attribute": "Size", "any_of": ["Large"]}
    assert variants(large) == [("Large", 40)]
    assert variants() == [("Small", 30), ("Large", 40)]
