"""Finding an ordinary table's columns of prices and stock by their headers."""

from collections.abc import Sequence

from advisor.catalog.preparation.prepared_table import PreparedTable
from advisor.catalog.schema import HIDDEN
from advisor.catalog.semantics.headers import label_of


def headers_labelled(prepared: PreparedTable, labels: Sequence[str]) -> list[str]:
    """Return the headers that have one of the labels, in the labels' order."""
    found = {header: label_of(header).removeprefix("product ") for header in prepared.table.columns}
    return sorted(
        (header for header, label in found.items() if label in labels),
        key=lambda header: labels.index(found[header]),
    )


def shown_header(
    prepared: PreparedTable, labels: Sequence[str], besides: str | None = None
) -> str | None:
    """Return the first header with one of the labels that the user's schema does not hide."""
    others = (header for header in headers_labelled(prepared, labels) if header != besides)
    return next((header for header in others if prepared.role_given(header) not in HIDDEN), None)
