"""Serving under a path of someone's site."""

from starlette.responses import RedirectResponse
from starlette.types import ASGIApp, Receive, Scope, Send


class RootPathMiddleware:
    """ASGI middleware that serves under a root path, whether or not the proxy strips that off."""

    def __init__(self, app: ASGIApp, root: str) -> None:
        self._app = app
        self._root = root

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        root, path = self._root, scope["path"]
        if path == root:  # the page's links are relative, and need the slash
            return await RedirectResponse(f"{root}/")(scope, receive, send)
        path = path if path.startswith(f"{root}/") else root + path
        return await self._app({**scope, "root_path": root, "path": path}, receive, send)
