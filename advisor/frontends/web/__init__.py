"""The web chat: a JSON API over `Conversation`, and one page."""

from advisor.errors import AdvisorError

try:
    from advisor.frontends.web.app import create_app
    from advisor.frontends.web.serving import run_server
except ModuleNotFoundError as missing:
    raise AdvisorError(
        f'The web chat needs {missing.name}. In the project\'s folder, run: pip install ".[web]"'
    ) from missing

__all__ = ["create_app", "run_server"]
