"""Asking a shared JSON service politely, and saying what to do when it fails."""

import json
import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from http import HTTPStatus
from http.client import HTTPException, IncompleteRead
from importlib.metadata import version
from typing import Any
from urllib.error import HTTPError
from urllib.parse import urlencode, urlsplit
from urllib.request import Request, urlopen

from advisor.characters import printable_line
from advisor.errors import AdvisorError

MAX_REPLY_MB = 100
RETRIES = 2
BUSY = (HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.SERVICE_UNAVAILABLE, HTTPStatus.GATEWAY_TIMEOUT)
# In seconds. Overpass's usage policy asks for the shortest; nobody would sit out a longer one.
SHORTEST_PAUSE, LONGEST_PAUSE = 30, 120


@dataclass(frozen=True, slots=True)
class MapService:
    """A client of Nominatim or Overpass, which pauses and tries again while the server is busy."""

    name: str
    url: str
    timeout: float
    wait: Callable[[float], None]

    def __post_init__(self) -> None:
        try:
            parts = urlsplit(self.url)
            usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        except ValueError:
            usable = False
        if not usable or not self.url.isascii():
            raise AdvisorError(
                f'The {self.name} endpoint "{printable(self.url)}" is not an http(s) URL. '
                f"Give one with --{self.name.lower()}, or leave it unset for the public server."
            )

    def get(self, **fields: str) -> Any:
        """Send the fields as a query, and return the parsed reply."""
        parts = urlsplit(self.url)
        query = "&".join(filter(None, [parts.query, urlencode(fields, errors="replace")]))
        return self._ask(Request(parts._replace(query=query).geturl()))

    def post(self, **fields: str) -> Any:
        """Send the fields as a form, and return the parsed reply."""
        return self._ask(Request(self.url, data=urlencode(fields).encode()))

    def failure(self, cause: str, cure: str = "Try again later") -> AdvisorError:
        """Return an error that names the server, the cause and the cure."""
        return AdvisorError(
            f"{self.name} at {printable(self.url)} {cause}. "
            f"{cure}, or name another server with --{self.name.lower()} URL."
        )

    def unexpected_reply(self) -> AdvisorError:
        """Return the error for a reply that is not the expected JSON."""
        return self.failure("did not reply with the expected JSON", "Check the address")

    def _ask(self, request: Request, retries: int = RETRIES) -> Any:
        request.add_header("User-Agent", f"adaptive-advisor/{version('adaptive-advisor')}")
        try:
            return json.loads(self._read(request))
        except HTTPError as error:
            error.close()
            if error.code not in BUSY:
                cure = "Try again later" if error.code >= 500 else "Check the address and its rules"
                raise self.failure(f"answered with HTTP {error.code}", cure) from error
            pause = max(_seconds_in(error.headers.get("Retry-After", "")), SHORTEST_PAUSE)
            if pause > LONGEST_PAUSE:
                cause = f"is busy, and asks for a pause of about {pause // 60:,} minutes"
                raise self.failure(cause, "Try again after that") from error
            if not retries:
                cause = f"is still busy after {RETRIES + 1} tries (HTTP {error.code})"
                raise self.failure(cause, "Try again in a few minutes") from error
            self.wait(pause)
        except (OSError, HTTPException, UnicodeError) as error:
            reason = getattr(error, "reason", error)
            if isinstance(reason, TimeoutError):
                raise self.failure(f"did not answer within {self.timeout:g} seconds") from error
            cause = f"could not be reached, or broke off ({printable(reason)})"
            raise self.failure(cause, "Check your connection") from error
        except (ValueError, RecursionError) as error:
            raise self.unexpected_reply() from error
        return self._ask(request, retries - 1)

    def _read(self, request: Request) -> str:
        limit = MAX_REPLY_MB * 1_000_000
        with urlopen(request, timeout=self.timeout) as response:
            body: bytes = response.read(limit + 1)
            if len(body) > limit:
                raise AdvisorError(
                    f"{self.name}'s reply is over the limit of {MAX_REPLY_MB} MB. "
                    "Choose a smaller place, such as a town or a district."
                )
            if response.length:
                raise IncompleteRead(body, response.length)
        return body.decode("utf-8-sig", errors="replace")


def printable(text: object) -> str:
    """Put outside text on one line of bounded length, without terminal codes."""
    return " ".join(printable_line(str(text)).split())[:300]


def _seconds_in(retry_after: str) -> int:
    """Parse a Retry-After header, which holds either seconds or a date."""
    with suppress(ValueError):
        return int(retry_after)
    with suppress(ValueError, TypeError, OverflowError):
        return math.ceil((parsedate_to_datetime(retry_after) - datetime.now(UTC)).total_seconds())
    return 0
