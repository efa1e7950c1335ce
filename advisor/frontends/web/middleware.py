"""The checks that every request passes first: its host, its origin, its visitor and the limits."""

import logging
import time
from collections.abc import Collection, Iterable

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from advisor.frontends.web import limits
from advisor.frontends.web.addresses import host_without_port, is_address, served_host
from advisor.frontends.web.visitors import Identity, identify_by_bearer, identify_by_cookie
from advisor.store.deadlines import time_limit

_LOOPBACK = ("localhost", "127.0.0.1", "::1")
_POLICY = "default-src 'self'; img-src 'self' http: https:; base-uri 'none'; form-action 'self'"
_HEADERS = {
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


class VisitorMiddleware:
    """ASGI middleware that admits a request, and sets `request.state.user` to its visitor."""

    def __init__(
        self,
        app: ASGIApp,
        names: Iterable[str],
        any_address: bool,
        origins: Collection[str],
        token_secret: str | None,
    ) -> None:
        self._app = app
        self._names = {*_LOOPBACK, *map(served_host, names)}
        self._any_address = any_address
        self._origins = origins
        self._token_secret = token_secret
        framers = " ".join(origins) or "'none'"
        policy = f"{_POLICY}; frame-ancestors {framers}"
        self._headers = {"Content-Security-Policy": policy, **_HEADERS}
        self._requests = limits.RateLimiter(limits.REQUESTS_A_MINUTE)
        self._newcomers = limits.RateLimiter(limits.NEW_VISITORS_A_MINUTE)
        self._has_warned_of_proxy = False

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        request, added = Request(scope), dict(self._headers)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                for name, value in added.items():
                    MutableHeaders(scope=message).setdefault(name, value)
            await send(message)

        answer = self._app
        try:
            self._check_host(request)
            if scope["path"].removeprefix(scope.get("root_path", "")).startswith("/api/"):
                self._check_origin(request)
                self._warn_of_untrusted_proxy(request)
                if cookie := self._admit(request).cookie:
                    added["Set-Cookie"] = cookie
        except HTTPException as refusal:
            answer = JSONResponse({"detail": refusal.detail}, refusal.status_code, refusal.headers)
        with time_limit():
            return await answer(scope, _limit_body_size(receive), send_with_headers)

    def _check_host(self, request: Request) -> None:
        """Refuse a host name that is not served, as a defence against DNS rebinding."""
        host = host_without_port(request.headers.get("host", ""))
        if host not in self._names and not (self._any_address and is_address(host)):
            raise HTTPException(
                400,
                "This host name is not served. Add it with --allow-host, or to names= in Python.",
            )

    def _check_origin(self, request: Request) -> None:
        headers, own = request.headers, request.headers["host"].lower()
        origin = headers.get("origin", f"http://{own}")
        is_own = origin in (f"http://{own}", f"https://{own}")
        is_own = is_own and headers.get("sec-fetch-site", "none") in ("none", "same-origin")
        if not is_own and headers.get("origin") not in self._origins:
            raise HTTPException(
                403, "Requests from other sites are refused, unless --allow-origin names them."
            )

    def _warn_of_untrusted_proxy(self, request: Request) -> None:
        is_ignored = request.headers.get("x-forwarded-proto") == "https" != request.scope["scheme"]
        if is_ignored and request.client and not self._has_warned_of_proxy:
            self._has_warned_of_proxy = True
            logging.getLogger("advisor").warning(
                "%s sends X-Forwarded-Proto, which is ignored. If that is your proxy, name it with "
                "--trusted-proxy, or its visitors share one limit and their cookie is not Secure.",
                request.client.host,
            )

    def _admit(self, request: Request) -> Identity:
        # Unless the chat is on a site, an Authorization header is some proxy's own affair.
        is_on_a_site = self._origins or self._token_secret
        bearer = identify_by_bearer(request, self._token_secret) if is_on_a_site else None
        visitor = bearer or identify_by_cookie(request)
        address, now = request.client.host if request.client else "", time.monotonic()
        is_newcomer = visitor.is_anonymous and visitor.user not in self._requests
        is_let_in = not is_newcomer or self._newcomers.spend(address, now)
        if not is_let_in or not self._requests.spend(visitor.user, now):
            raise HTTPException(429, "Too many requests. Wait a moment.", {"Retry-After": "1"})
        request.state.user = visitor.user
        return visitor


def _limit_body_size(receive: Receive) -> Receive:
    size = 0

    async def receive_some() -> Message:
        nonlocal size
        message = await receive()
        if (size := size + len(message.get("body", b""))) > limits.BODY_BYTES:
            raise HTTPException(413, f"A request may have {limits.BODY_BYTES:,} bytes at most.")
        return message

    return receive_some
