"""Text normalisation: rewriting a reply as a speech synthesiser should say it."""

import re
from collections.abc import Callable

from advisor.catalog.data_files import word_list

_WORDS = word_list("aloud")
_CURRENCIES, _STREETS = _WORDS["currencies"], _WORDS["streets"]
_UNITS = _WORDS["units"] | {unit.lower(): words for unit, words in _WORDS["units"].items()}
_SIGN = f"[{re.escape(''.join(_CURRENCIES))}]"
_NUMBER = r"\d(?:[\d,]*\d)?(?:\.\d+)?"
_RANGE = r"\s?(?:[-–]|to)\s?"


def _quantity(number: str, things: str) -> str:
    if number == "1":
        things = things.replace("feet", "foot").removesuffix("s")
    return f"{number} {things}"


def _digit_by_digit(code: re.Match[str]) -> str:
    return ", ".join(" ".join(group) for group in re.findall(r"\d+", code[0]))


# In order: a later rule sees what the earlier ones wrote.
_RULES: list[tuple[str, str | Callable[[re.Match[str]], str]]] = [
    (
        r"(?:https?://|\bwww\.)(?:www\.)?([\w.-]*\w)(?:\S*[\w/])?",
        lambda m: m[1].replace(".", " dot "),
    ),
    (r'(?<!\S)"([^"\n]*)"', r"\1"),  # a closing quotation mark is no inch
    (r"(?m)^(\d+)\. ", r"Number \1: "),
    (r"(?<![.:?!])\n", ". "),
    (rf"({_SIGN})({_NUMBER}){_RANGE}\1?({_NUMBER})", r"\2 to \1\3"),
    (rf"({_SIGN})({_NUMBER})", lambda m: _quantity(m[2], _CURRENCIES[m[1]])),
    (
        rf"({_SIGN})\1*",
        lambda m: _quantity(str(len(m[0])), f"{_CURRENCIES[m[1]].rstrip('s')} signs"),
    ),
    # Telephone numbers and postcodes. An amount that long is written with commas.
    (r"(?<![\w.,])(?:\+?\(?\d{2,}\)?(?:[ -]\d{2,}){2,}|\d{3}-\d{4}|\d{5,})\b", _digit_by_digit),
    (r"(?<=\d)\s?[-–]\s?(?=\d)", " to "),
    (
        rf"({_NUMBER}) ?({'|'.join(_UNITS)})(?![\w/])",
        lambda m: _quantity(m[1], _UNITS[m[2]]),
    ),
    (r'(?<=\d)"', " inch"),
    (r"(?<=\bat )(\d\d)([1-9]\d)(?= [A-Z])", r"\1 \2"),  # a house number: fifteen fifteen
    (rf"(\b[A-Z\d]\w+) ({'|'.join(_STREETS)})\b", lambda m: f"{m[1]} {_STREETS[m[2]]}"),
    (r"[<≤]\s?(?=\d)", "under "),
    (r"[>≥]\s?(?=\d)", "over "),
    (r" \(([^()]*)\)(?=[.,])", r", \1"),  # an aside needs a pause
    # Synthesisers take what is in brackets as commands.
    (r'[\[\]<>_*#|"…]', " "),
    (r"\s+", " "),
    (r" (?=[.,?!])", ""),
]


def normalize_for_speech(text: str) -> str:
    """Spell out the signs, units, addresses and phone numbers that a synthesiser would misread.

    >>> normalize_for_speech("It costs $15-$30. Call 555-0148.")
    'It costs 15 to 30 dollars. Call 5 5 5, 0 1 4 8.'
    """
    for pattern, replacement in _RULES:
        text = re.sub(pattern, replacement, text)
    return text.strip()
