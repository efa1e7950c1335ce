"""The web chat: a JSON API over `Conversation`, and one page."""

from advisor.errors import requires_extra

with requires_extra("web", "The web chat"):
    from advisor.frontends.web.app import create_app
    from advisor.frontends.web.serving import run_server
    from advisor.frontends.web.settings import BackendSettings

__all__ = ["BackendSettings", "create_app", "run_server"]
