"""The user of each row of orders or ratings."""

import re

from advisor.catalog.data_files import word_list
from advisor.catalog.table import Cells
from advisor.catalog.table.values import first_rounded, without_exponent
from advisor.personalization.importing.columns import RoleColumns
from advisor.personalization.user_names import is_user_name

_ZERO_DECIMAL = re.compile(r"(?<=\d)[.,]00?$")
_EMAIL = re.compile(r"[^@\s]+@[^@\s]+\.\w+")


def read_users(columns: RoleColumns) -> Cells:
    """Return each row's user name, or "" where it names nobody."""
    cells, words = columns["user"], word_list("history")["cells"]
    if rounded := first_rounded(cells.texts):
        raise columns.cell_error(
            "user",
            cells.holds(rounded),
            "was rounded by a spreadsheet, so users would merge. Import the original export.",
        )
    nobody = {*words["nobody"], *(words["nobody_in_orders"] if "order" in columns else ())}
    names = (text.lower() if _EMAIL.fullmatch(text) else plain_id(text) for text in cells.texts)
    return cells.replace_texts(
        [n if is_user_name(n) and n.lower() not in nobody else "" for n in names]
    )


def plain_id(text: str) -> str:
    """Return an id without what spreadsheets and data frames add to a number.

    >>> plain_id("17.0"), plain_id("'0042"), plain_id("Web 2.0")
    ('17', '0042', 'Web 2.0')
    """
    digits = _ZERO_DECIMAL.sub("", without_exponent(text.removeprefix("'")))
    return digits if digits.isdigit() else text
