"""Quotations from an item's text that show why a search found it."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from advisor.catalog import Catalog
from advisor.catalog.search import NAMES, Hits, stem_words, words_of
from advisor.language.generation.labels import is_plural
from advisor.language.generation.phrases import join_words, shorten
from advisor.language.generation.verbalizer import Verbalizer
from advisor.moves import Describe
from advisor.retrieval import Search

_AROUND = 4  # words on each side of the match
_MOST_QUOTED = 2
_MOST_TRIED = 12  # phrases, and words of each
_COMMON = 0.3  # of the items: a single word that more have explains nothing
_FEW_ITEMS = 3
_LONGEST = 120  # characters


class Quotation(NamedTuple):
    """A few words of one of an item's cells."""

    column: str
    words: str


def search_quotations(search: Search, item_id: str) -> list[Quotation]:
    """Find where an item has the words that a search asks for, the required ones first."""
    wishes = (*search.descriptions.values(), *search.soft_descriptions.values())
    return find_quotations(search.catalog, wishes, item_id)


def find_quotations(catalog: Catalog, wishes: Iterable[Describe], item_id: str) -> list[Quotation]:
    """Find up to two places where an item has the words that the descriptions ask for."""
    row = catalog.row_of(item_id)
    if row is None:
        return []
    found: list[Quotation] = []
    for phrase, column in _phrases(catalog, wishes):
        if any(_span(quotation.words.split(), phrase) for quotation in found):
            continue
        found += _quotation(catalog, phrase, column, row)
        if len(found) == _MOST_QUOTED:
            break
    return found


def quotation_words(found: Iterable[Quotation], verbalizer: Verbalizer) -> str:
    """Return the quotations as a sentence; empty if there are none."""
    by_column: dict[str, list[str]] = {}
    for column, words in found:
        by_column.setdefault(column, []).append(f'"{words}"')
    clauses = [
        f"{_lead(c, verbalizer)} {join_words(words, 'and')}" for c, words in by_column.items()
    ]
    return f"Its {', and its '.join(clauses)}." if clauses else ""


def _lead(column: str, verbalizer: Verbalizer) -> str:
    if column == NAMES:
        return "name has"
    label, values = verbalizer.label(column), verbalizer.catalog.columns.get(column)
    if values is None:
        singular, plural = "says", "say"
    else:
        singular, plural = ("includes", "include") if values.holds_several else ("is", "are")
    return f"{label} {plural if is_plural(label) else singular}"


def _phrases(catalog: Catalog, wishes: Iterable[Describe]) -> Iterator[tuple[str, str | None]]:
    """Yield each phrase to look for, with its column. A soft one also yields its rarer words."""
    for wish in wishes:
        for phrase in wish.wanted[:_MOST_TRIED]:
            yield phrase, wish.attribute
            if wish.soft:
                yield from ((w, wish.attribute) for w in _rare_words(catalog, phrase, wish))


def _rare_words(catalog: Catalog, phrase: str, wish: Describe) -> list[str]:
    from bm25s.stopwords import STOPWORDS_EN_PLUS as FUNCTION_WORDS

    skipped = {*FUNCTION_WORDS, *catalog.contents.schema.noun.split()}
    words = [word for word in words_of(phrase) if word not in skipped][:_MOST_TRIED]
    counts = {word: len(catalog.words.hits(word, wish.attribute).rows) for word in words}
    most = max(_COMMON * len(catalog), _FEW_ITEMS)
    return sorted((word for word in counts if 0 < counts[word] <= most), key=counts.__getitem__)


def _quotation(catalog: Catalog, phrase: str, column: str | None, row: int) -> list[Quotation]:
    """Quote from the cell that has the phrase most prominently, if any has it."""
    if column is None:
        hits = catalog.words.hits_by_column(phrase)
    else:
        column = column if column in catalog.words.columns else NAMES
        hits = {column: catalog.words.hits(phrase, column)}
    strengths = {name: strength for name in hits if (strength := _strength(hits[name], row))}
    for name in sorted(strengths, key=strengths.__getitem__, reverse=True):
        cell = catalog.words.columns[name].value_at(row)
        for text in cell if isinstance(cell, list) else [cell]:
            tokens = str(text).split()
            if span := _span(tokens, phrase):
                return [Quotation(name, _excerpt(tokens, span, 0 if name == NAMES else _AROUND))]
    return []


def _strength(hits: Hits, row: int) -> float:
    at = int(hits.rows.searchsorted(row))
    return float(hits.strengths[at]) if at < len(hits.rows) and hits.rows[at] == row else 0.0


def _span(tokens: list[str], phrase: str) -> range:
    """Return the positions of the first tokens that hold the phrase; empty if none do."""
    owned = [(at, word) for at, token in enumerate(tokens) for word in words_of(token)]
    stems, sought = stem_words([word for _, word in owned]), stem_words(words_of(phrase))
    for start in range(len(stems) - len(sought) + 1) if sought else ():
        if stems[start : start + len(sought)] == sought:
            return range(owned[start][0], owned[start + len(sought) - 1][0] + 1)
    return range(0)


def _excerpt(tokens: list[str], span: range, around: int) -> str:
    """Return the match and its neighbours in the sentence, with "…" where words are left out."""
    breaks = [0, *(at for at, token in enumerate(tokens, 1) if token[-1] in ".!?"), len(tokens)]
    start = max(span.start - around, *(at for at in breaks if at <= span.start))
    stop = min(span.stop + around, *(at for at in breaks if at >= span.stop))
    words = shorten(" ".join(tokens[start:stop]), _LONGEST).strip(".,;:!? ").replace('"', "'")
    if not around:
        return words
    before, after = ("" if end in breaks else "…" for end in (start, stop))
    return f"{before}{words.removesuffix('…')}{after}"
