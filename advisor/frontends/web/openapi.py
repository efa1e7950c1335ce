"""The parts of openapi.json that FastAPI cannot derive: every move, and a worked example."""

from functools import cache
from pathlib import Path
from typing import Any

from fastapi import FastAPI

from advisor.moves import SystemMove, UserMove
from advisor.moves.json_schema import move_components

EXAMPLE = Path(__file__).with_name("example.md")


def complete_openapi(app: FastAPI) -> None:
    """Add the moves and the example to the app's openapi.json."""
    from_routes = app.openapi

    @cache
    def completed() -> dict[str, Any]:
        spec = from_routes()
        spec["components"]["schemas"] |= move_components(UserMove) | move_components(SystemMove)
        spec["info"]["description"] += f"\n\n{EXAMPLE.read_text(encoding='utf-8')}"
        return spec

    app.openapi = completed  # type: ignore[method-assign]  # as FastAPI's manual does it
