"""The sentences that say that nothing matches, and that propose a relaxation."""

from advisor.language.generation.phrases import count_words, join_words, quote_phrases, range_words
from advisor.language.generation.verbalizer import Verbalizer
from advisor.moves import SuggestRelax
from advisor.retrieval import Search


def no_match_sentence(search: Search, verbalizer: Verbalizer) -> str:
    """Say that there is nothing to offer."""
    things = verbalizer.matches(search)
    if search.match_count:
        return f"I have nothing to propose among the {things}."
    return f"I know no {'other ' if search.is_exhausted else ''}{things}."


def relaxation_question(move: SuggestRelax, search: Search, verbalizer: Verbalizer) -> str:
    """Ask whether to drop or widen some wishes, and say how many matches that would give."""
    gain = f" That gives {count_words(move.frees)}." if move.frees else ""
    return f"Shall I {_change(move, search, verbalizer)}?{gain}"


def _change(move: SuggestRelax, search: Search, verbalizer: Verbalizer) -> str:
    if move.widened is None:
        names = (move.attribute, *move.along_with)
        dropped = dict.fromkeys(dropped_words(name, search, verbalizer) for name in names)
        return f"drop {join_words(list(dropped), 'and')}"
    column = search.catalog.columns[move.attribute]
    if column.is_numeric or column.is_situational:
        return f"try {verbalizer.ones_phrase([move.widened])}"
    wider = range_words(move.widened, column.attribute)
    return f"widen {verbalizer.subject(move.attribute)} to {wider}"


def dropped_words(name: str, search: Search, verbalizer: Verbalizer) -> str:
    """Name what relaxing gives up: "the price", 'the word "cosy"', "the wish for vegan ones"."""
    subject = verbalizer.subject(name)
    if name in search.constraints:
        wanted = verbalizer.ones_phrase([search.constraints[name]])
        return subject if subject.startswith("the ") else f"the wish for {wanted}"
    if wish := search.descriptions.get(name):
        phrases = wish.wanted + wish.none_of
        noun = "words" if " " in " ".join(phrases) else "word"
        return f"the {noun} {quote_phrases(phrases, 'and')}"
    return subject
