"""Identifying a visitor: by a random secret of their own, or by a token that a site signed."""

import re
import secrets
import time
from hashlib import sha256
from typing import Annotated, NamedTuple

import jwt
from fastapi import Depends, HTTPException, Request

from advisor.errors import AdvisorError
from advisor.personalization.user_names import LONGEST_USER_NAME, is_user_name

COOKIE = "advisor_visitor"
LONGEST_TOKEN_DAYS = 7
SHORTEST_TOKEN_SECRET = 32  # bytes, as RFC 7518 asks of HS256
_ANONYMOUS = "web:"
_OWN_SECRET = re.compile(r"[\w-]{43}", re.ASCII)
_COOKIE_SECONDS = 400 * 86_400  # the most that browsers allow
_CLOCK_SKEW_SECONDS = 60


class Identity(NamedTuple):
    """A visitor's user name, and the Set-Cookie header that keeps it, if a cookie does."""

    user: str
    cookie: str = ""

    @property
    def is_anonymous(self) -> bool:
        """Whether no site has named the visitor."""
        return self.user.startswith(_ANONYMOUS)


def identify_by_cookie(request: Request) -> Identity:
    """Identify the visitor by the secret in their cookie, or else make a new one."""
    secret = request.cookies.get(COOKIE, "")
    secret = secret if _OWN_SECRET.fullmatch(secret) else secrets.token_urlsafe(32)
    path = request.scope.get("root_path") or "/"
    cookie = f"{COOKIE}={secret}; Max-Age={_COOKIE_SECONDS}; Path={path}; HttpOnly; SameSite=Strict"
    if request.scope["scheme"] == "https":
        cookie += "; Secure"
    return Identity(_user_with(secret), cookie)


def identify_by_bearer(request: Request, token_secret: str | None) -> Identity | None:
    """Identify the visitor by the secret or signed token in the Authorization header, if any."""
    scheme, _, given = request.headers.get("authorization", "").partition(" ")
    if scheme.lower() != "bearer":
        return None
    if _OWN_SECRET.fullmatch(given):
        return Identity(_user_with(given))
    if token_secret is None:
        raise _refusal("this server has no ADVISOR_TOKEN_SECRET to check it with")
    return Identity(_user_named_by(given, token_secret))


def checked_token_secret(secret: str | None) -> str | None:
    """Return the secret, or raise `AdvisorError` if it is short enough to be guessed."""
    if secret is not None and len(secret.encode()) < SHORTEST_TOKEN_SECRET:
        raise AdvisorError(
            f"The token secret needs {SHORTEST_TOKEN_SECRET} characters or more. Make one with: "
            'python -c "import secrets; print(secrets.token_hex())"'
        )
    return secret


def _user_with(secret: str) -> str:
    # Only a hash is stored, so neither the store nor a chosen secret gives anyone's identity.
    return _ANONYMOUS + sha256(secret.encode()).hexdigest()[:32]


def _user_named_by(token: str, secret: str) -> str:
    try:
        # The leeway is for a site whose clock is ahead. It does not put off the expiry.
        claims = jwt.decode(
            token, secret, ["HS256"], {"require": ["sub", "exp"]}, leeway=_CLOCK_SKEW_SECONDS
        )
    except jwt.ExpiredSignatureError:
        raise _refusal("it has expired") from None
    except jwt.PyJWTError as error:
        raise _refusal(str(error).rstrip(".")) from None
    user, seconds_left = str(claims["sub"]), int(claims["exp"]) - time.time()
    if seconds_left <= 0:
        raise _refusal("it has expired")
    if seconds_left > LONGEST_TOKEN_DAYS * 86_400 + _CLOCK_SKEW_SECONDS:
        raise _refusal(f'"exp" must be in seconds, and {LONGEST_TOKEN_DAYS} days ahead at most')
    if not is_user_name(user) or user.startswith(_ANONYMOUS):
        raise _refusal(
            f'"sub" must be 1 to {LONGEST_USER_NAME} printable characters, '
            f'and not begin with "{_ANONYMOUS}"'
        )
    return user


def _refusal(cause: str) -> HTTPException:
    message = f"The token that says who you are was refused: {cause}. Reload the page."
    return HTTPException(401, message, {"WWW-Authenticate": "Bearer"})


async def _visitor(request: Request) -> str:
    return str(request.state.user)


Visitor = Annotated[str, Depends(_visitor)]
