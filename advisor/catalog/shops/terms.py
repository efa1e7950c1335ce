"""The lists in an export's cells: tags, categories and the values of an attribute."""

import html
import re

from advisor.catalog.shipped import word_list


def terms_in(text: str, separators: str = ",") -> list[str]:
    r"""The values of a list, in which a backslash makes a comma part of a value.

    >>> terms_in(r"Salt &amp; Pepper, 1\,5 l")
    ['Salt & Pepper', '1,5 l']
    """
    if not text:
        return []
    parts = re.split(rf"(?<!\\)[{separators}]", html.unescape(text))
    return [term for part in parts if (term := part.replace("\\,", ",").strip())]


def categories_in(text: str, separators: str = ",") -> list[str]:
    """A product is in its categories, and in all those above them.

    >>> categories_in("Clothing > Hats, Uncategorized")
    ['Clothing', 'Hats']
    """
    none = word_list("shops")["options"]["no_category"]
    return [term for term in terms_in(text, f"{separators}>") if term.casefold() not in none]
