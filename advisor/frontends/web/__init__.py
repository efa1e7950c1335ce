"""The web chat: a JSON API over `Conversation`, and one page."""

from advisor.errors import needing_extra

with needing_extra("web", "The web chat"):
    from advisor.frontends.web.app import create_app
    from advisor.frontends.web.service import Service
    from advisor.frontends.web.serving import run_server

__all__ = ["Service", "create_app", "run_server"]
