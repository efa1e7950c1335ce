"""The response to a request that fails unexpectedly, as it may in a plug-in."""

import logging
from asyncio import CancelledError

from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_FAILED = "Something went wrong on the server, and its log says what. Try again."
_STOPPING = "The server is stopping. Try again later."


class FailureMiddleware:
    """ASGI middleware that answers 500 to any exception. Its text may be private, so is logged."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        can_answer = scope["type"] == "http"

        async def send_noting(message: Message) -> None:
            nonlocal can_answer
            can_answer = False
            await send(message)

        try:
            await self._app(scope, receive, send_noting)
        except BaseException as error:  # even sys.exit in a plug-in should end only its request
            if not can_answer or isinstance(error, GeneratorExit):
                raise
            if isinstance(error, CancelledError):
                answer = JSONResponse({"detail": _STOPPING}, 503)
            else:
                logging.getLogger("advisor").exception("A request for %r failed.", scope["path"])
                answer = JSONResponse({"detail": _FAILED}, 500)
            await answer(scope, receive, send)
