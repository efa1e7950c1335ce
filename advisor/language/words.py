"""Step 1: text to words, without case, accents, contractions or endings, and with numbers read."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from advisor.catalog.amounts import CURRENCY_SIGNS
from advisor.catalog.shipped import word_list

_MARKS = re.compile(r"[\u0300-\u036f]")
_LOOKALIKES = str.maketrans(
    {"’": "'", "‘": "'", "`": "'", "–": "-", "—": ",", "ø": "o", "ł": "l", "æ": "ae"}
)
_TOKEN = re.compile(
    rf"""
      (?P<number>(?:(?<![\w{CURRENCY_SIGNS}])(?<!\d\ )-)?
        (?:\d{{1,3}}(?:,\d{{3}})+(?!\d)|\d{{1,15}}(?:,\d{{1,2}}(?![\d,]))?|(?<![\w.])(?=\.\d))(?:\.\d{{1,9}})?)
    | (?P<range>(?<=[\d{CURRENCY_SIGNS}])\ ?-\ ?(?=[\d{CURRENCY_SIGNS}]))
    | (?P<initials>\b(?:[a-z]\.){{1,5}}[a-z]\b\.?|\b(?:st|mt|ft|dr)\.)
    | w/o?(?!\w) | [^\W\d_]+(?:'[^\W\d_]+)?
    | [{CURRENCY_SIGNS}]+ | [★*]+ | [<>]=? | [.,;!?&/+#%~≤≥] | (?<=\d)"
    """,
    re.VERBOSE,
)
_ENDINGS = {"n't": "not", "'m": "am", "'re": "are", "'ve": "have", "'ll": "will", "'d": "would"}
_TAKE_IS = {"it", "that", "what", "there", "where", "how", "who", "here", "anything", "either"}


class Word(NamedTuple):
    text: str
    stem: str
    start: int  # in the folded text
    end: int
    number: float | None = None


def fold(text: str) -> str:
    return _MARKS.sub("", unicodedata.normalize("NFKD", text)).casefold().translate(_LOOKALIKES)


def split_words(folded: str) -> list[Word]:
    """
    >>> [word.stem for word in split_words(fold("I'd like Cafés, twenty-five dollars"))]
    ['i', 'would', 'like', 'cafe', ',', '25', 'dollar']
    """
    words: list[Word] = []
    for match in _TOKEN.finditer(folded):
        if digits := match["number"]:
            number = float(re.sub(r",(?=\d{3})", "", digits).replace(",", "."))
            words.append(_number(number, digits, *match.span()))
        else:
            token = (
                "to"
                if match["range"]
                else match[0].replace(".", "")
                if match["initials"]
                else match[0]
            )
            words += [Word(part, stem(part), *match.span()) for part in _written_out(token)]
    return list(_with_number_words(words))


def stems(phrase: str) -> tuple[str, ...]:
    return tuple(word.stem for word in split_words(fold(phrase)))


@lru_cache(maxsize=20_000)
def stem(word: str) -> str:
    """
    >>> [stem(word) for word in ("prices", "priced", "bakeries", "moderately", "swiss")]
    ['pric', 'pric', 'bakery', 'moderat', 'swiss']
    """
    if word in word_list("english")["kept_whole"]:
        return word
    if len(word) > 4 and word.endswith("ies"):
        word = word[:-3] + "y"
    elif len(word) > 3 and word[-1] == "s" and word[-2] not in "sui":
        word = word[:-1]
    for ending in ("ly", "ing", "ed"):
        if word.endswith(ending) and len(word) - len(ending) >= 4:
            root = word[: -len(ending)].removesuffix("e")
            return root[:-1] if len(root) > 6 and root.endswith("ell") else root  # cancelling
    if word.endswith("ie"):
        return word[:-2] + "y"
    return word.removesuffix("e") if len(word) > 4 else word


def _written_out(token: str) -> list[str]:
    if written := word_list("english")["short_forms"].get(token):
        return str(written).split()
    if "'" not in token:
        return [token]
    for ending, word in _ENDINGS.items():
        if token.endswith(ending):
            return [token.removesuffix(ending), word]
    if token.endswith("'s") and token[:-2] in _TAKE_IS:
        return [token[:-2], "is"]
    return [token.replace("'", "")]


def _number(number: float, text: str, start: int, end: int) -> Word:
    return Word(text, f"{number:.15g}", start, end, number)


def _with_number_words(words: list[Word]) -> Iterator[Word]:
    position = 0
    while position < len(words):
        number, end = _spoken_number(words, position)
        first = words[position]
        yield (
            first
            if number is None
            else _number(number, first.text, first.start, words[end - 1].end)
        )
        position = max(end, position + 1)


def _spoken_number(words: list[Word], start: int) -> tuple[float | None, int]:
    """The number that starts here, as in "a hundred and fifty" or "2k", and where it ends."""
    english = word_list("english")
    small, multipliers = english["numbers"], english["multipliers"]

    def texts(position: int, count: int) -> list[str]:
        return [word.text for word in words[position : position + count]]

    first, following = words[start], "".join(texts(start + 1, 1))
    if texts(start, 3) == ["half", "an", "hour"]:
        return 0.5, start + 2
    stands_for_one = first.text in ("a", "an") and following in (*multipliers, "hour", "mile")
    part = 1 if stands_for_one else small.get(first.text, first.number)
    if part is None:
        return None, start
    total, end = 0.0, start + 1
    room = 10 if first.text in small and part >= 20 else 0  # what may still be added
    while end < len(words):
        text, following = words[end].text, "".join(texts(end + 1, 1))
        if text in multipliers and part and part < multipliers[text]:
            part, room = part * multipliers[text], multipliers[text]
            if room > 100:
                total, part = total + part, 0
        elif 0 < small.get(text, 0) < room:
            part += small[text]
            room = 10 if small[text] >= 20 else 0
        elif texts(end, 3) == ["and", "a", "half"]:
            return total + part + 0.5, end + 3
        elif text == "point" and small.get(following, 10) < 10:
            return total + part + small[following] / 10, end + 2
        elif not (
            text == "and"
            and room >= 100
            and following in small
            and texts(end + 2, 1) != ["hundred"]
        ):
            break
        end += 1
    return total + part, end
