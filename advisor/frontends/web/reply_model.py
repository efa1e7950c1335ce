"""The types of `Reply.to_dict` and of moves, as the API describes them."""

from typing import Annotated, Any, NotRequired

from pydantic import ConfigDict, Field, with_config
from typing_extensions import TypeAliasType, TypedDict

# `move_from_dict` checks moves, with better errors. openapi.py gives these names their schemas.
UserMove = TypeAliasType("UserMove", dict[str, Any])
SystemMove = TypeAliasType("SystemMove", dict[str, Any])


def _means(description: str) -> Any:
    return Field(description=description)


class Item(TypedDict):
    """One row of the catalog."""

    id: Annotated[str, _means("What a move's `item_id` names it by.")]
    name: Annotated[str, _means("What it is called.")]
    values: Annotated[
        dict[str, Any],
        _means("By public column: a text, a number, a list of them, or null for a blank."),
    ]


@with_config(ConfigDict(extra="allow"))
class Reply(TypedDict):
    """What the advisor says in one turn. A field that does not apply is left out.

    After a side answer, the fields that it does not fill describe what is still open.
    """

    act: Annotated[str, _means("The act of `move`.")]
    text: Annotated[str, _means("The reply in English.")]
    done: Annotated[bool, _means("Whether the conversation is over.")]
    match_count: Annotated[int, _means("How many items meet the wishes and were not turned down.")]
    constraints: Annotated[
        list[UserMove], _means("The rules and wishes that every match meets: `provide_constrain`.")
    ]
    move: Annotated[SystemMove, _means("What the advisor does.")]
    descriptions: NotRequired[
        Annotated[list[UserMove], _means("The words that every match has: `describe`.")]
    ]
    favoured: NotRequired[Annotated[list[UserMove], _means("The soft wishes, which only rank.")]]
    attribute: NotRequired[
        Annotated[str, _means("The column that is asked about, listed or proposed for relaxing.")]
    ]
    values: NotRequired[Annotated[list[str | int | float], _means("Likely answers about it.")]]
    item: NotRequired[Annotated[Item, _means("The item that is offered, described or chosen.")]]
    suggested: NotRequired[
        Annotated[list[UserMove], _means("The wishes that the open suggestion proposes.")]
    ]
    items: NotRequired[
        Annotated[list[Item], _means("Those compared or listed, or an offer and its alternatives.")]
    ]
    comparison: NotRequired[
        Annotated[
            list[list[str]], _means("A row of names, then a label and cells for each column.")
        ]
    ]
