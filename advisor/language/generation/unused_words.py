"""The sentences on which of the user's words could not be used, one for each cause."""

from collections.abc import Iterable, Iterator

from advisor.catalog import Catalog
from advisor.catalog.search import stem_words, words_of
from advisor.language.generation.phrases import quote_phrases
from advisor.language.generation.verbalizer import Verbalizer
from advisor.moves import Problem, Unclear
from advisor.retrieval import Search

_ABOUT_WORDS = (
    Problem.NOT_FOUND,
    Problem.NOT_TOGETHER,
    Problem.NOT_UNDERSTOOD,
    Problem.MISSING_ATTRIBUTE,
    Problem.ONLY_RANKED,
)
_MOST_PHRASES = 12
_SENTENCES = {
    "guessed": "Nothing mentions {any}, so I am guessing at what comes close in meaning.",
    "absent_but_favoured": "Nothing mentions {any}.",
    "absent": "Nothing mentions {any}, so I left {it} out.",
    "apart": "Nothing that meets your other wishes mentions {any}, so I left {it} out.",
    "apart_but_favoured": "Nothing that meets your other wishes mentions {any}.",
    "unused": "I could not use {any}, so I left {it} out.",
    "unknown": "I didn't understand {any}, so I left {it} out.",
    "only_ranked": "I can't be sure about {any}, so I only favour what mentions {it}.",
    "no_column": "I have no information on {any}.",
    "only_in_text": "I can't look up {any} directly, though some {nouns} mention {it}.",
}


def is_about_words(unclear: Unclear) -> bool:
    """Return whether a problem is one that `unused_word_sentences` words."""
    return unclear.problem in _ABOUT_WORDS and bool(unclear.words.strip(", "))


def unused_word_sentences(
    problems: Iterable[Unclear], search: Search, verbalizer: Verbalizer
) -> list[str]:
    """Return the sentences for those of the problems that are about words."""
    by_cause: dict[str, list[str]] = {}
    for phrase, cause in dict(_causes(problems, search)).items():
        by_cause.setdefault(cause, []).append(phrase)
    return [
        _SENTENCES[cause].format(
            any=quote_phrases(phrases),
            it="it" if len(phrases) == 1 else "them",
            nouns=verbalizer.nouns,
        )
        for cause, phrases in by_cause.items()
    ]


def guessed_phrases(problems: Iterable[Unclear], search: Search) -> set[str]:
    """Return the phrases that no item has, and that therefore rank by their meaning."""
    return {phrase for phrase, cause in _causes(problems, search) if cause == "guessed"}


def mention_count(phrase: str, catalog: Catalog) -> int:
    """Count the items that have the phrase in their name, their text or a value."""
    return len(catalog.words.hits(phrase).rows)


def _causes(problems: Iterable[Unclear], search: Search) -> Iterator[tuple[str, str]]:
    for unclear in filter(is_about_words, problems):
        for phrase in filter(str.strip, unclear.words.split(", ")[:_MOST_PHRASES]):
            yield phrase, _cause(unclear.problem, phrase, search)


def _cause(problem: Problem, phrase: str, search: Search) -> str:
    match problem:
        case Problem.NOT_FOUND if mention_count(phrase, search.catalog):
            return "unused"
        case Problem.NOT_FOUND if _is_favoured(phrase, search):
            return "absent_but_favoured" if search.catalog.vectors is None else "guessed"
        case Problem.NOT_FOUND:
            return "absent"
        case Problem.NOT_TOGETHER:
            return "apart_but_favoured" if _is_favoured(phrase, search) else "apart"
        case Problem.ONLY_RANKED:
            return "only_ranked"
        case Problem.MISSING_ATTRIBUTE:
            return "only_in_text" if mention_count(phrase, search.catalog) else "no_column"
    return "unknown"


def _is_favoured(phrase: str, search: Search) -> bool:
    wishes = search.soft_descriptions.values()
    favoured = " ".join(held for wish in wishes for held in wish.wanted + wish.none_of)
    return bool(favoured) and {*stem_words(words_of(phrase))} <= {*stem_words(words_of(favoured))}
