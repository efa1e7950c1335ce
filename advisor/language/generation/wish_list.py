"""Every wish on its own, in a few words, for a status bar or a row of chips."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from advisor.language.generation.describer import Describer
from advisor.language.generation.phrases import quoted
from advisor.moves import Constraint, Describe, ProvideRelax
from advisor.policies.ranges import grouped


class ListedWish(NamedTuple):
    """A wish in words, and the moves that remove it."""

    words: str
    removal: tuple[ProvideRelax, ...]
    is_soft: bool


def wish_list(wishes: Iterable[Constraint | Describe], describe: Describer) -> list[ListedWish]:
    """The required wishes, and then the favoured ones."""
    given = list(wishes)
    required = _listed([wish for wish in given if not wish.soft], describe)
    return [*required, *_listed([wish for wish in given if wish.soft], describe)]


def _listed(wishes: list[Constraint | Describe], describe: Describer) -> Iterator[ListedWish]:
    for group in grouped(describe.catalog, (w for w in wishes if isinstance(w, Constraint))):
        removal = tuple(ProvideRelax(wish.attribute, wish.always) for wish in group)
        yield ListedWish(describe.wish(*group), removal, group[0].soft)
    for wish in wishes:
        if isinstance(wish, Describe):
            yield ListedWish(_phrases(wish), (ProvideRelax(wish.key, wish.always),), wish.soft)


def _phrases(wish: Describe) -> str:
    refused = f"not {quoted(wish.none_of)}" if wish.none_of else ""
    words = ", ".join(filter(None, [quoted(wish.all_of, "and"), quoted(wish.any_of), refused]))
    return " ".join(filter(None, ["always" * wish.always, "ideally" * wish.soft, words]))
