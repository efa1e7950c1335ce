"""Serving the page's static files."""

from pathlib import Path

from starlette.responses import FileResponse, Response
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

# The system's table may call a script plain text, and browsers then refuse to run it.
_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
}


class PageFiles(StaticFiles):
    """The files of the folder `static`. Browsers may cache one, but must revalidate it."""

    def __init__(self) -> None:
        super().__init__(directory=Path(__file__).with_name("static"), html=True)

    async def get_response(self, path: str, scope: Scope) -> Response:
        """Return a file, with its content type and caching set."""
        response = await super().get_response(path, scope)
        if isinstance(response, FileResponse) and (kind := _TYPES.get(Path(response.path).suffix)):
            response.headers["Content-Type"] = kind
        response.headers["Cache-Control"] = "no-cache"
        return response
