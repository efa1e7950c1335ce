"""A shop that has the advisor on its page: python examples/shop/shop.py [ADVISOR_URL [PORT]]"""

import os
import sys
import time
from html import escape
from pathlib import Path

import jwt
import uvicorn
from fastapi import FastAPI
from fastapi.responses import HTMLResponse, PlainTextResponse

TOKEN_SECONDS = 15 * 60


def signed_in_customer() -> str:
    """Return the customer's id. A real shop reads it from its session, and gives "" for a guest."""
    return "customer-17"


def create_shop(advisor_url: str, token_secret: str) -> FastAPI:
    """Create the shop's page and token routes. Only it and the advisor know `token_secret`."""
    shop = FastAPI(openapi_url=None)

    @shop.get("/", response_class=HTMLResponse)
    def page() -> str:
        template = Path(__file__).with_name("index.html").read_text(encoding="utf-8")
        return template.replace("{advisor_url}", escape(advisor_url))

    @shop.get("/advisor-token", response_class=PlainTextResponse)
    def token() -> str:
        claims = {"sub": signed_in_customer(), "exp": int(time.time()) + TOKEN_SECONDS}
        return jwt.encode(claims, token_secret, "HS256") if claims["sub"] else ""

    return shop


def main(advisor_url: str = "http://127.0.0.1:8000", port: str = "3000") -> None:
    """Serve the shop on loopback."""
    secret = os.environ.get("ADVISOR_TOKEN_SECRET") or sys.exit("Set ADVISOR_TOKEN_SECRET first.")
    print(f"Open http://localhost:{port}. Ctrl-C stops.")
    uvicorn.run(create_shop(advisor_url, secret), port=int(port), log_level="warning")


if __name__ == "__main__":
    main(*sys.argv[1:])
