"""What every request passes first: is it ours, who is it from, and is it within the limits?"""

import re
import secrets
import time
from collections.abc import Iterable
from hashlib import sha256
from ipaddress import ip_address

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from advisor.frontends.web import limits

COOKIE = "advisor_visitor"
_TOKEN = re.compile(r"[\w-]{43}", re.ASCII)
_COOKIE_SECONDS = 400 * 86_400  # the most that browsers allow
_LOOPBACK = ("localhost", "127.0.0.1", "::1")
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' http: https:; base-uri 'none'; form-action 'self'; "
        "frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


class VisitorMiddleware:
    """ASGI middleware. It leaves the visitor's user name in `request.state.user`."""

    def __init__(self, app: ASGIApp, names: Iterable[str], any_address: bool) -> None:
        self._app = app
        self._names = {*_LOOPBACK, *map(_host_in, names)}
        self._any_address = any_address
        self._requests = limits.Allowance(limits.REQUESTS_A_MINUTE)
        self._newcomers = limits.Allowance(limits.NEW_VISITORS_A_MINUTE)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        request, added = Request(scope), dict(_HEADERS)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(added)
            await send(message)

        answer = self._app
        try:
            self._check_host(request)
            if scope["path"].removeprefix(scope.get("root_path", "")).startswith("/api/"):
                _check_origin(request)
                added["Set-Cookie"] = self._admit(request)
        except HTTPException as refusal:
            answer = JSONResponse({"detail": refusal.detail}, refusal.status_code, refusal.headers)
        return await answer(scope, _limited(receive), send_with_headers)

    def _check_host(self, request: Request) -> None:
        """A foreign name that resolves to this machine would let its pages read the API."""
        host = _host_in(request.headers.get("host", ""))
        if host not in self._names and not (self._any_address and _is_address(host)):
            raise HTTPException(
                400,
                "This host name is not served. Add it with --allow-host, or to names= in Python.",
            )

    def _admit(self, request: Request) -> str:
        token = request.cookies.get(COOKIE, "")
        token = token if _TOKEN.fullmatch(token) else secrets.token_urlsafe(32)
        # Only a hash is stored, so neither the store nor a chosen token gives anyone's identity.
        user = request.state.user = f"web:{sha256(token.encode()).hexdigest()[:32]}"
        address, now = request.client.host if request.client else "", time.monotonic()
        is_let_in = user in self._requests or self._newcomers.spend(address, now)
        if not is_let_in or not self._requests.spend(user, now):
            raise HTTPException(429, "Too many requests. Wait a moment.", {"Retry-After": "1"})
        cookie = f"{COOKIE}={token}; Max-Age={_COOKIE_SECONDS}; Path=/; HttpOnly; SameSite=Strict"
        return f"{cookie}; Secure" if request.scope["scheme"] == "https" else cookie


def _check_origin(request: Request) -> None:
    headers, own = request.headers, request.headers["host"].lower()
    is_foreign = headers.get("origin", f"http://{own}") not in (f"http://{own}", f"https://{own}")
    if is_foreign or headers.get("sec-fetch-site", "none") not in ("none", "same-origin"):
        raise HTTPException(403, "Requests from other sites are refused.")


def _limited(receive: Receive) -> Receive:
    size = 0

    async def receive_some() -> Message:
        nonlocal size
        message = await receive()
        if (size := size + len(message.get("body", b""))) > limits.BODY_BYTES:
            raise HTTPException(413, f"A request may have {limits.BODY_BYTES:,} bytes at most.")
        return message

    return receive_some


def _host_in(authority: str) -> str:
    """
    >>> _host_in("Example.org:8000"), _host_in("[::1]:80"), _host_in("::1")
    ('example.org', '::1', '::1')
    """
    bare = authority if _is_address(authority) else re.sub(r":\d+$", "", authority)
    return bare.strip("[]").lower()


def _is_address(host: str) -> bool:
    try:
        ip_address(host)
    except ValueError:
        return False
    return True
