"""The ASGI application: the middleware, the API, the page, and the responses to errors."""

import logging
from collections.abc import Iterable
from importlib.metadata import version

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.middleware.cors import CORSMiddleware
from fastapi.responses import JSONResponse

from advisor.errors import AdvisorError
from advisor.frontends.backend import Backend, RatingCallback
from advisor.frontends.web.addresses import checked_origin, checked_root_path
from advisor.frontends.web.catalog_routes import catalog_router
from advisor.frontends.web.failures import FailureMiddleware
from advisor.frontends.web.middleware import VisitorMiddleware
from advisor.frontends.web.openapi import complete_openapi
from advisor.frontends.web.page_files import PageFiles
from advisor.frontends.web.root_path import RootPathMiddleware
from advisor.frontends.web.routes import conversation_router
from advisor.frontends.web.visitors import COOKIE, checked_token_secret
from advisor.language.generation.phrases import printable
from advisor.store import ConflictError, StoreError

_DESCRIPTION = (
    f"Any call sets the cookie {COOKIE}. Send it back: it is who you are. A site that shares the "
    "server's token secret can name you instead, with the header Authorization: Bearer TOKEN."
)


def create_app(
    advisor: Backend,
    *,
    names: Iterable[str] = (),
    any_address: bool = False,
    rate: RatingCallback | None = None,
    origins: Iterable[str] = (),
    token_secret: str | None = None,
    root_path: str = "",
) -> FastAPI:
    """Create the web chat, with its page and its JSON API, as an ASGI application.

    Args:
        advisor: An `Advisor`, or anything that behaves as one, such as a `Duel`.
        names: The host names to answer to, besides loopback. Other names are refused.
        any_address: Whether to answer to any IP address too.
        rate: A function of a conversation's id and a rating from 1 to 5. If it is given,
            visitors are asked to rate each finished conversation.
        origins: The sites that may embed the chat and call the API, such as
            `https://shop.example`.
        token_secret: The secret, of 32 bytes or more, with which a site signs the tokens that
            name its visitors.
        root_path: The path at which a proxy serves the chat, such as `/advisor`.

    Returns:
        A FastAPI application, to run with any ASGI server or to mount in another.

    Raises:
        AdvisorError: An origin or the root path is not valid, or the secret is too short.
    """
    sites = list(map(checked_origin, _as_list(origins)))
    app = FastAPI(
        title="Adaptive Advisor",
        version=version("adaptive-advisor"),
        description=_DESCRIPTION,
        docs_url=None,  # FastAPI's own pages load from a CDN; static/docs does not
        redoc_url=None,
    )
    # A request passes these in the reverse order.
    app.add_middleware(FailureMiddleware)
    app.add_middleware(
        VisitorMiddleware,
        names=_as_list(names),
        any_address=any_address,
        origins=sites,
        token_secret=checked_token_secret(token_secret),
    )
    if sites:
        app.add_middleware(
            CORSMiddleware,
            allow_origins=sites,
            allow_methods=["*"],
            allow_headers=["Authorization"],
            allow_credentials=True,
        )
    if root := checked_root_path(root_path):
        app.add_middleware(RootPathMiddleware, root=root)
    app.include_router(conversation_router(advisor, rate))
    app.include_router(catalog_router(advisor))
    app.get("/health")(health)
    complete_openapi(app)
    app.mount("/", PageFiles())
    app.exception_handler(AdvisorError)(_on_advisor_error)
    app.exception_handler(ConflictError)(_on_conflict)
    app.exception_handler(StoreError)(_on_store_error)
    app.exception_handler(RequestValidationError)(_on_invalid_request)
    return app


async def health() -> dict[str, str]:
    """Answers while the server is up. It needs no visitor, and never waits for the store."""
    return {"status": "up"}


def _as_list(given: Iterable[str]) -> list[str]:
    return [given] if isinstance(given, str) else list(given)


async def _on_conflict(request: Request, error: ConflictError) -> JSONResponse:
    return _error_response(409, str(error))


async def _on_advisor_error(request: Request, error: AdvisorError) -> JSONResponse:
    return _error_response(400, str(error))


async def _on_store_error(request: Request, error: StoreError) -> JSONResponse:
    logging.getLogger("advisor").error("%s", error)
    return _error_response(503, "The store cannot be used just now. Try again later.")


async def _on_invalid_request(request: Request, error: RequestValidationError) -> JSONResponse:
    first = error.errors()[0]
    return _error_response(422, f"{'.'.join(map(str, first['loc']))}: {first['msg']}")


def _error_response(status: int, message: str) -> JSONResponse:
    return JSONResponse({"detail": printable(message)}, status)
