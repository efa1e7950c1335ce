"""The words in an item's text that a search found it by."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from advisor.catalog import Catalog
from advisor.catalog.search import NAMES, Hits, stem_words, words_of
from advisor.language.generation.describer import Describer
from advisor.language.generation.labels import is_plural
from advisor.language.generation.phrases import listed, shortened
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


def quotations(search: Search, item_id: str) -> list[Quotation]:
    """Where the item has the words that were asked for, the required ones first."""
    wishes = (*search.descriptions.values(), *search.soft_descriptions.values())
    return quotations_for(search.catalog, wishes, item_id)


def quotations_for(catalog: Catalog, wishes: Iterable[Describe], item_id: str) -> list[Quotation]:
    """The same for any wishes."""
    row = catalog.row_of(item_id)
    found: list[Quotation] = []
    for phrase, column in _phrases(catalog, wishes) if row is not None else ():
        if any(_span(quotation.words.split(), phrase) for quotation in found):
            continue
        found += _quotation(catalog, phrase, column, row or 0)
        if len(found) == _MOST_QUOTED:
            break
    return found


def quotation_words(found: Iterable[Quotation], describe: Describer) -> str:
    """The quotations as a sentence; empty if there are none."""
    by_column: dict[str, list[str]] = {}
    for column, words in found:
        by_column.setdefault(column, []).append(f'"{words}"')
    clauses = [f"{_lead(c, describe)} {listed(words, 'and')}" for c, words in by_column.items()]
    return f"Its {', and its '.join(clauses)}." if clauses else ""


def _lead(column: str, describe: Describer) -> str:
    if column == NAMES:
        return "name has"
    label, values = describe.label(column), describe.catalog.columns.get(column)
    if values is None:
        verbs = "says", "say"
    else:
        verbs = ("includes", "include") if values.holds_several else ("is", "are")
    return f"{label} {verbs[is_plural(label)]}"


def _phrases(catalog: Catalog, wishes: Iterable[Describe]) -> Iterator[tuple[str, str | None]]:
    """What to look for, and in which column. A soft phrase also counts by its rarer words."""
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
    """From the cell that has the phrase most prominently, if one has it."""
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
    """Which of a text's tokens first hold the phrase; none if it is not there."""
    owned = [(at, word) for at, token in enumerate(tokens) for word in words_of(token)]
    stems, sought = stem_words([word for _, word in owned]), stem_words(words_of(phrase))
    for start in range(len(stems) - len(sought) + 1) if sought else ():
        if stems[start : start + len(sought)] == sought:
            return range(owned[start][0], owned[start + len(sought) - 1][0] + 1)
    return range(0)


def _excerpt(tokens: list[str], span: range, around: int) -> str:
    """The match and its neighbours in the same sentence, with a mark where words are left out."""
    breaks = [0, *(at for at, token in enumerate(tokens, 1) if token[-1] in ".!?"), len(tokens)]
    start = max(span.start - around, *(at for at in breaks if at <= span.start))
    stop = min(span.stop + around, *(at for at in breaks if at >= span.stop))
    words = shortened(" ".join(tokens[start:stop]), _LONGEST).strip(".,;:!? ").replace('"', "'")
    if not around:
        return words
    return "…" * (start not in breaks) + words.removesuffix("…") + "…" * (stop not in breaks)
