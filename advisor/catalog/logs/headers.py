"""Headers of ratings, orders and logs: `user_id:token` and `userId` both name the user."""

import re

from advisor.catalog.semantics.headers import header_words

_RECBOLE_TYPE = re.compile(r"\s*:\s*(?:token|float)(_seq)?$", re.IGNORECASE)
_TRAILING_ID = re.compile(r"(?<=\w{3}) ?id$")


def without_recbole_type(header: str) -> str:
    """Return a header without RecBole's type."""
    return _RECBOLE_TYPE.sub("", header)


def is_sequence(header: str) -> bool:
    """Return whether RecBole's type says that each cell holds several values."""
    return bool((found := _RECBOLE_TYPE.search(header)) and found[1])


def plain_name(header: str) -> str:
    """Return a header's words in lower case, without RecBole's type.

    >>> [plain_name(header) for header in ("unixReviewTime:float", "movieId", "Email (Billing)")]
    ['unix review time', 'movie id', 'email']
    """
    return " ".join(header_words(without_recbole_type(header)))


def without_id(name: str) -> str:
    """Return a plain name without its trailing "id".

    >>> [without_id(name) for name in ("movie id", "userid", "paid", "id")]
    ['movie', 'user', 'paid', 'id']
    """
    return _TRAILING_ID.sub("", name)
