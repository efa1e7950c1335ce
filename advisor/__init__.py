"""A conversational recommender for any table of things."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from advisor.catalog import Catalog, Item
    from advisor.dialogue import Conversation, Reply
    from advisor.engine import Advisor
    from advisor.errors import AdvisorError
    from advisor.moves import move_from_dict

__all__ = ["Advisor", "AdvisorError", "Catalog", "Conversation", "Item", "Reply", "move_from_dict"]

# Names are imported on first use, so that `advisor --help` does not wait for NumPy.
_HOMES = {
    "Advisor": "engine",
    "AdvisorError": "errors",
    "Catalog": "catalog",
    "Conversation": "dialogue",
    "Item": "catalog",
    "Reply": "dialogue",
    "move_from_dict": "moves",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'advisor' has no attribute {name!r}")
    return getattr(import_module(f"advisor.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
