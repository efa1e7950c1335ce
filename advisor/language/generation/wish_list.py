"""Every wish on its own, in a few words, for a status bar or a row of chips."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from advisor.language.generation.phrases import quote_phrases, with_adverbs
from advisor.language.generation.verbalizer import Verbalizer
from advisor.moves import Constraint, Describe, ProvideRelax
from advisor.policies.ranges import group_range_ends


class ListedWish(NamedTuple):
    """A wish in words, and the moves that remove it."""

    words: str
    removal: tuple[ProvideRelax, ...]
    is_soft: bool


def wish_list(wishes: Iterable[Constraint | Describe], verbalizer: Verbalizer) -> list[ListedWish]:
    """Return each wish in a few words, the hard ones first."""
    given = list(wishes)
    required = _list_wishes([wish for wish in given if not wish.soft], verbalizer)
    return [*required, *_list_wishes([wish for wish in given if wish.soft], verbalizer)]


def _list_wishes(
    wishes: list[Constraint | Describe], verbalizer: Verbalizer
) -> Iterator[ListedWish]:
    for group in group_range_ends(
        verbalizer.catalog, (w for w in wishes if isinstance(w, Constraint))
    ):
        removal = tuple(ProvideRelax(wish.attribute, wish.always) for wish in group)
        yield ListedWish(verbalizer.wish(*group), removal, group[0].soft)
    for wish in wishes:
        if isinstance(wish, Describe):
            yield ListedWish(_phrases(wish), (ProvideRelax(wish.key, wish.always),), wish.soft)


def _phrases(wish: Describe) -> str:
    refused = f"not {quote_phrases(wish.none_of)}" if wish.none_of else ""
    words = ", ".join(
        filter(None, [quote_phrases(wish.all_of, "and"), quote_phrases(wish.any_of), refused])
    )
    return with_adverbs(words, wish)
