"""The sentences on rules and wishes that cannot be applied, now that the catalog has changed."""

from collections.abc import Iterable, Iterator

from advisor.language.generation.labels import label_words
from advisor.language.generation.phrases import join_words, quote_phrases
from advisor.language.generation.verbalizer import Verbalizer
from advisor.moves import Constraint, Problem, Unclear
from advisor.retrieval.stale_wishes import split_wish

_CURE = 'You can state it anew, or say "forget that rule".'


def is_about_lost_wish(unclear: Unclear) -> bool:
    """Return whether a problem is one that `lost_wish_sentences` words."""
    return unclear.problem in (Problem.RULE_LOST, Problem.WISH_LOST) and bool(unclear.choices)


def lost_wish_sentences(problems: Iterable[Unclear], verbalizer: Verbalizer) -> Iterator[str]:
    """Yield a sentence for each lost wish, and then what to do about a lost rule."""
    own = list(dict.fromkeys(filter(is_about_lost_wish, problems)))
    for unclear in own:
        kind = "rule" if unclear.problem is Problem.RULE_LOST else "wish"
        wish = unclear.choices[0]
        yield f"I can't keep to your {kind} {_wish_words(wish)}: {_cause(wish, verbalizer)}."
    if any(unclear.problem is Problem.RULE_LOST for unclear in own):
        yield _CURE


def _wish_words(wish: Constraint) -> str:
    """Quote a wish as it was recorded, since the catalog can no longer interpret its values."""
    parts = [quote_phrases(map(str, wish.any_of)), quote_phrases(map(str, wish.all_of), "and")]
    parts += [f"not {quote_phrases(map(str, wish.none_of))}"] if wish.none_of else []
    bounds = (("at least", wish.min), ("at most", wish.max))
    parts += (f"{lead} {bound:,.10g}" for lead, bound in bounds if bound is not None)
    about = (
        f"about {quote_phrases([label_words(wish.attribute.strip('()'))])} "
        if wish.attribute
        else ""
    )
    return f"{about}({join_words(list(filter(None, parts)), 'and')})"


def _cause(wish: Constraint, verbalizer: Verbalizer) -> str:
    catalog = verbalizer.catalog
    column = catalog.columns.get(wish.attribute)
    if column is None and wish.attribute:
        if catalog.words.can_search(wish.attribute):
            return "I can no longer choose by that column"
        return "I no longer have that column"
    if column is None or split_wish(catalog, wish).lost is None:
        return f"none of my {verbalizer.nouns} meets it"
    if column.is_numeric:
        return "that column now holds numbers"
    if wish.is_bounded:
        return "that column no longer holds numbers"
    return f"none of my {verbalizer.nouns} is now listed that way"
