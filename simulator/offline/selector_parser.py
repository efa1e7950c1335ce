"""The parser of selectors as they are typed on a command line. The text is never run."""

import ast
import operator
from collections.abc import Callable
from typing import Any

from advisor.errors import AdvisorError
from simulator.offline import selectors
from simulator.offline.selectors import Selector

_NAMES = {"all": selectors.everything, "none": selectors.nothing} | {
    name: getattr(selectors, name)
    for name in ("test", "train", "rating", "popular", "sample", "add_random")
}
_OPERATORS: dict[type, Callable[..., Any]] = {
    ast.BitOr: operator.or_,
    ast.Add: operator.or_,
    ast.BitAnd: operator.and_,
    ast.Sub: operator.sub,
    ast.GtE: operator.ge,
    ast.Gt: operator.gt,
    ast.LtE: operator.le,
    ast.Lt: operator.lt,
    ast.Eq: operator.eq,
}
_LONGEST = 500


def as_selector(given: str | Selector) -> Selector:
    """Parse a selector's text, or return a `Selector` as it is.

    >>> as_selector("(rating>=4) - popular(5)")
    <Selector (rating >= 4) - popular(5)>
    """
    if isinstance(given, Selector):
        return given
    try:
        found = (
            _evaluate(ast.parse(given.strip(), mode="eval").body)
            if len(given) <= _LONGEST
            else None
        )
    except (SyntaxError, ValueError, TypeError, KeyError, AttributeError):
        found = None
    if not isinstance(found, Selector):
        raise AdvisorError(
            f'Cannot read the selector "{str(given)[:80]}". '
            "Use all, none, test, train, (rating >= 4), "
            "popular(N), sample(SELECTOR, N) and add_random(SELECTOR, N), joined by |, & or -."
        )
    return found


def _evaluate(node: ast.expr) -> Any:
    match node:
        case ast.Name(name):
            return _NAMES[name]
        case ast.Call(function, arguments, []):
            return _evaluate(function)(*map(_evaluate, arguments))
        case ast.BinOp(left, sign, right) | ast.Compare(left, [sign], [right]):
            return _OPERATORS[type(sign)](_evaluate(left), _evaluate(right))
    return ast.literal_eval(node)
