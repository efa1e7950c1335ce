"""A table as LaTeX, to be `\\input` in a paper."""

import re
from collections.abc import Mapping, Sequence
from numbers import Real
from typing import Any

_ROWS_ON_A_PAGE = 40
_ESCAPES = str.maketrans(
    {sign: f"\\{sign}" for sign in "#$%&_{}"}
    # At the start of a row, these would be taken for options of the line break before it.
    | {sign: f"{{{sign}}}" for sign in "[]*"}
    | {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "`": r"\textasciigrave{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        '"': r"\texttt{\char34}",  # the default font encoding has no \textquotedbl
    }
)
_LIGATURE = re.compile(r"([-',])(?=\1)")


def latex_table(rows: Sequence[Mapping[str, Any]]) -> str:
    """Return rows as a booktabs `tabular`, or as a `longtable` if they would overrun a page."""
    rows = list(rows)
    if not rows:
        return "% The table has no rows.\n"
    names = list(dict.fromkeys(name for row in rows for name in row))
    sides = ("l" if any(isinstance(row.get(name), str) for row in rows) else "r" for name in names)
    if len(rows) > _ROWS_ON_A_PAGE:
        environment, packages, header_end = "longtable", "booktabs,longtable", r"\midrule \endhead"
    else:
        environment, packages, header_end = "tabular", "booktabs", r"\midrule"
    lines = [
        rf"% Needs \usepackage{{{packages}}}",
        rf"\begin{{{environment}}}{{{''.join(sides)}}}",
        r"\toprule",
        _line(names),
        header_end,
        *(_line([row.get(name) for name in names]) for row in rows),
        r"\bottomrule",
        rf"\end{{{environment}}}",
    ]
    return "\n".join([*lines, ""])


def _line(cells: Sequence[object]) -> str:
    return " & ".join(map(_cell, cells)) + r" \\"


def _cell(value: object) -> str:
    if isinstance(value, Real):
        figure = f"{value:.3f}" if isinstance(value, float) else str(value)
        return figure.replace("-", "$-$")
    if value is None:
        return ""
    text = "".join(c if c.isprintable() else " " for c in str(value))
    return _LIGATURE.sub(r"\1{}", text.translate(_ESCAPES))
