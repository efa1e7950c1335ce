"""The lists in an export's cells: tags, categories and the values of an attribute."""

import html
import re

from advisor.catalog.data_files import word_list


def split_terms(text: str, separators: str = ",") -> list[str]:
    r"""Split a list into its values. A backslash makes a comma part of a value.

    >>> split_terms(r"Salt &amp; Pepper, 1\,5 l")
    ['Salt & Pepper', '1,5 l']
    """
    if not text:
        return []
    parts = re.split(rf"(?<!\\)[{separators}]", html.unescape(text))
    return [term for part in parts if (term := part.replace("\\,", ",").strip())]


def split_categories(text: str, separators: str = ",") -> list[str]:
    """Split a list of category paths into every category on them.

    >>> split_categories("Clothing > Hats, Uncategorized")
    ['Clothing', 'Hats']
    """
    none = word_list("shops")["options"]["no_category"]
    return [term for term in split_terms(text, f"{separators}>") if term.casefold() not in none]
