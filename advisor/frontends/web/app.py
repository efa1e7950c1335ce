"""The ASGI application: the middleware, the API, the page, and how errors are told."""

import logging
from collections.abc import Iterable
from importlib.metadata import version
from pathlib import Path

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles

from advisor.errors import AdvisorError
from advisor.frontends.host import Host, Rate
from advisor.frontends.web.catalog_routes import catalog_api
from advisor.frontends.web.middleware import COOKIE, VisitorMiddleware
from advisor.frontends.web.routes import api
from advisor.language.generation.phrases import printable
from advisor.store import StoreError


def create_app(
    advisor: Host, *, names: Iterable[str] = (), any_address: bool = False, rate: Rate | None = None
) -> FastAPI:
    """It answers to loopback and to the host `names`; with `any_address`, to any IP address too."""
    app = FastAPI(
        title="Adaptive Advisor",
        version=version("adaptive-advisor"),
        description=f"Any call sets the cookie {COOKIE}. Send it back: it is who you are.",
        docs_url=None,  # FastAPI's own pages load from a CDN; static/docs does not
        redoc_url=None,
    )
    app.add_middleware(
        VisitorMiddleware,
        names=[names] if isinstance(names, str) else list(names),
        any_address=any_address,
    )
    app.include_router(api(advisor, rate))
    app.include_router(catalog_api(advisor))
    app.mount("/", StaticFiles(directory=Path(__file__).with_name("static"), html=True))
    app.exception_handler(AdvisorError)(_refused)
    app.exception_handler(StoreError)(_unavailable)
    app.exception_handler(RequestValidationError)(_invalid)
    return app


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
