"""Who is making a request, as a route's parameter."""

from typing import Annotated

from fastapi import Depends, Request


async def _visitor(request: Request) -> str:
    return str(request.state.user)


Visitor = Annotated[str, Depends(_visitor)]
