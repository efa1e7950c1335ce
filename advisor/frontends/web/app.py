"""The ASGI application: the middleware, the API, the page, and how errors are told."""

import logging
from collections.abc import Iterable
from importlib.metadata import version

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.middleware.cors import CORSMiddleware
from fastapi.responses import JSONResponse

from advisor.errors import AdvisorError
from advisor.frontends.host import Host, Rate
from advisor.frontends.web.addresses import checked_origin, checked_root_path
from advisor.frontends.web.catalog_routes import catalog_api
from advisor.frontends.web.failures import FailureMiddleware
from advisor.frontends.web.middleware import VisitorMiddleware
from advisor.frontends.web.openapi import complete_openapi
from advisor.frontends.web.page_files import PageFiles
from advisor.frontends.web.root_path import RootPathMiddleware
from advisor.frontends.web.routes import api
from advisor.frontends.web.visitors import COOKIE, checked_token_secret
from advisor.language.generation.phrases import printable
from advisor.store import ConflictError, StoreError

_DESCRIPTION = (
    f"Any call sets the cookie {COOKIE}. Send it back: it is who you are. A site that shares the "
    "server's token secret can name you instead, with the header Authorization: Bearer TOKEN."
)


def create_app(
    advisor: Host,
    *,
    names: Iterable[str] = (),
    any_address: bool = False,
    rate: Rate | None = None,
    origins: Iterable[str] = (),
    token_secret: str | None = None,
    root_path: str = "",
) -> FastAPI:
    """The web chat as an ASGI application.

    It answers to loopback and to the host `names`; with `any_address`, to any IP address too.
    Pages of the `origins` may embed it and call it. A token that is signed with `token_secret`
    names a visitor. `root_path` is where a proxy has put it, such as /advisor.
    """
    sites = list(map(checked_origin, _listed(origins)))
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
        names=_listed(names),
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
    app.include_router(api(advisor, rate))
    app.include_router(catalog_api(advisor))
    app.get("/health")(health)
    complete_openapi(app)
    app.mount("/", PageFiles())
    app.exception_handler(AdvisorError)(_refused)
    app.exception_handler(ConflictError)(_overtaken)
    app.exception_handler(StoreError)(_unavailable)
    app.exception_handler(RequestValidationError)(_invalid)
    return app


async def health() -> dict[str, str]:
    """Answers while the server is up. It needs no visitor, and never waits for the store."""
    return {"status": "up"}


def _listed(given: Iterable[str]) -> list[str]:
    return [given] if isinstance(given, str) else list(given)


async def _overtaken(request: Request, error: ConflictError) -> JSONResponse:
    return _problem(409, str(error))


async def _refused(request: Request, error: AdvisorError) -> JSONResponse:
    return _problem(400, str(error))


async def _unavailable(request: Request, error: StoreError) -> JSONResponse:
    logging.getLogger("advisor").error("%s", error)
    return _problem(503, "The store cannot be used just now. Try again later.")


async def _invalid(request: Request, error: RequestValidationError) -> JSONResponse:
    first = error.errors()[0]
    return _problem(422, f"{'.'.join(map(str, first['loc']))}: {first['msg']}")


def _problem(status: int, message: str) -> JSONResponse:
    return JSONResponse({"detail": printable(message)}, status)
