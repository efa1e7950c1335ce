"""Choosing what to call each column of a table, so that no two sound alike."""

from collections import Counter
from collections.abc import Collection

from advisor.catalog.semantics.headers import header_words, label_of, qualifier_in
from advisor.catalog.semantics.topics import topic_of
from advisor.catalog.table import Table

_ORDINALS = {"1": "", "2": "second ", "3": "third ", "4": "fourth ", "5": "fifth "}


def infer_labels(table: Table) -> dict[str, str]:
    """Label each column. One whose label is taken says more of its header: "fat % daily value"."""
    labels, taken = {}, Counter[str]()
    for name in table.columns:
        label = label_of(name)
        in_full = " ".join([*header_words(name), qualifier_in(name)]).strip()
        labels[name] = in_full if taken[label] else label
        taken[label] += 1
    return {name: _label_in_series(label, taken) for name, label in labels.items()}


def _label_in_series(label: str, labels: Collection[str]) -> str:
    """Turn "origin 1" and "origin 2" into "origin" and "second origin"."""
    stem, _, number = label.rpartition(" ")
    is_series = f"{stem} 1" in labels and f"{stem} 2" in labels and stem not in labels
    if not (is_series and number in _ORDINALS):
        return label
    spoken = _ORDINALS[number] + stem
    topic = topic_of(stem, None).name
    return spoken if topic and topic_of(spoken, None).name == topic else label
