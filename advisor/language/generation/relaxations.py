"""Saying that nothing matches, and what could give."""

from advisor.language.generation.describer import Describer
from advisor.language.generation.phrases import count_words, listed, quoted, range_words
from advisor.moves import SuggestRelax
from advisor.retrieval import Search


def no_match(search: Search, describe: Describer) -> str:
    """The sentence that there is nothing to offer."""
    things = describe.matches(search)
    if search.match_count:
        return f"I have nothing to propose among the {things}."
    return f"I know no {'other ' if search.is_exhausted else ''}{things}."


def concession(move: SuggestRelax, search: Search, describe: Describer) -> str:
    """The question whether to drop or widen some wishes."""
    gain = f" That gives {count_words(move.frees)}." if move.frees else ""
    return f"Shall I {_change(move, search, describe)}?{gain}"


def _change(move: SuggestRelax, search: Search, describe: Describer) -> str:
    if move.widened is None:
        names = (move.attribute, *move.along_with)
        dropped = dict.fromkeys(dropped_words(name, search, describe) for name in names)
        return f"drop {listed(list(dropped), 'and')}"
    column = search.catalog.columns[move.attribute]
    if column.is_numeric or column.is_situational:
        return f"try {describe.ones([move.widened])}"
    wider = range_words(move.widened, column.attribute)
    return f"widen {describe.subject(move.attribute)} to {wider}"


def dropped_words(name: str, search: Search, describe: Describer) -> str:
    """What relaxing gives up: "the price", 'the word "cosy"', "the wish for vegan ones"."""
    subject = describe.subject(name)
    if name in search.constraints:
        wanted = describe.ones([search.constraints[name]])
        return subject if subject.startswith("the ") else f"the wish for {wanted}"
    if wish := search.descriptions.get(name):
        phrases = wish.wanted + wish.none_of
        noun = "words" if " " in " ".join(phrases) else "word"
        return f"the {noun} {quoted(phrases, 'and')}"
    return subject
