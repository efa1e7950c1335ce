"""Split text into words, numbers and signs, with contractions written out."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from unicodedata import normalize

from advisor.catalog.data_files import word_list
from advisor.catalog.quantities.amounts import CURRENCY_SIGNS
from advisor.catalog.search import fold, stem_words
from advisor.characters import without_direction_marks

_TOKEN = re.compile(
    rf"""
      (?P<number>(?:(?<![\w{CURRENCY_SIGNS}])(?<!\d\ )[-−])?
        (?:\d{{1,3}}(?:,\d{{2}})*(?:,\d{{3}})+(?!\d) | \d{{1,3}}(?:\ 000)+(?!\d)
          | \d{{1,15}}(?:,\d{{1,2}}(?![\d,]|\.\d))? | (?<![\w.])(?=\.\d))
        (?:\.\d{{1,9}})?)
    | (?P<to>(?<=[\d{CURRENCY_SIGNS}k])\ ?[-–]\ ?(?=[\d{CURRENCY_SIGNS}]))
    | (?P<pause>\ [-–]+\ |[—:])
    | (?P<initials>\b(?:[a-z]\.){{1,5}}[a-z]\b\.?|\b(?:st|mt|ft|dr|rs|approx)\.)
    | (?P<initial>(?-i:\b[A-Z]\.(?=\ [A-Z](?:\.|[a-z]+\ ?)))(?<!I\.))
    | w/o?(?!\w) | [^\W\d_]+(?:['’`][^\W\d_]+)?
    | [{CURRENCY_SIGNS}]+ | [★*]+ | [<>]=? | [.,;!?&/+#%~≤≥] | (?<=\d)["”]
    """,
    re.VERBOSE | re.IGNORECASE,
)
_THOUSANDS = re.compile(r" |,(?=(?:\d\d,)*\d{3})")
_ENDINGS = {"n't": "not", "'m": "am", "'re": "are", "'ve": "have", "'ll": "will", "'d": "would"}
_SIGNS = {"to": "to", "pause": ","}
_SHORTEST_ADVERB = 7  # letters
SENTENCE_ENDS = frozenset(".!?;")


@dataclass(frozen=True, slots=True)
class Token:
    """A word, number or sign. Word lists match its `word` or `stem`, and catalogs its `text`."""

    text: str  # folded; empty for a sign, or for the second half of a contraction
    word: str  # with short forms written out
    stem: str
    start: int  # character positions
    end: int
    number: float | None = None  # if it is written in digits
    is_capitalised: bool = False  # other than as a sentence's first word
    is_attached: bool = False  # to the token before, as in K4420
    is_in_a_code: bool = False  # letters right before digits, as in i7
    is_corrected: bool = False  # it was a typo


def normal_form(line: str) -> str:
    """Return a text with its signs and blends written out. Token positions refer to this form."""
    blends, signs = _replacements()
    line = without_direction_marks(line)
    for blend, words in blends:
        line = blend.sub(words, line)
    return normalize("NFKC", line.translate(signs))


@cache
def _replacements() -> tuple[list[tuple[re.Pattern[str], str]], dict[int, str]]:
    english = word_list("english")
    blends = [
        (re.compile(rf"\b{blend}s?\b", re.IGNORECASE), words)
        for blend, words in english["blends"].items()
    ]
    return blends, str.maketrans(english["signs"])


def tokenize(line: str) -> list[Token]:
    """Return the tokens of a text that is in normal form.

    >>> [token.stem for token in tokenize("I'd like Cafés, $5-10")]
    ['i', 'would', 'like', 'cafe', ',', '$', '5', 'to', '10']
    """
    tokens: list[Token] = []
    is_shouted = line.isupper()
    for match in _TOKEN.finditer(line):
        is_attached = bool(tokens) and tokens[-1].end == match.start()
        if match["number"]:
            tokens.append(_number_token(match, is_attached=is_attached))
        elif sign := _SIGNS.get(match.lastgroup or ""):
            tokens.append(Token("", sign, sign, *match.span()))
        else:
            opens_a_sentence = not tokens or tokens[-1].word in SENTENCE_ENDS
            case_counts = not (opens_a_sentence or is_shouted)
            tokens += _word_tokens(match, is_attached=is_attached, case_counts=case_counts)
    return tokens


def _number_token(match: re.Match[str], *, is_attached: bool) -> Token:
    digits = match["number"]
    number = float(_THOUSANDS.sub("", digits).replace(",", ".").replace("−", "-"))
    plain = f"{number:.15g}"
    return Token(digits, plain, plain, *match.span(), number, is_attached=is_attached)


def _word_tokens(match: re.Match[str], *, is_attached: bool, case_counts: bool) -> Iterator[Token]:
    """Yield the token of a word or a sign, or the several tokens of a contraction."""
    text, (start, end) = fold(match[0]), match.span()
    if match["initials"] or match["initial"]:
        text = text.replace(".", "")
    is_capitalised = case_counts and match[0][0].isupper() and text != "i"
    is_in_a_code = text.isalpha() and match.string[end : end + 1].isdigit()
    for word in _written_out(text.replace("”", '"')):
        yield Token(
            text, word, stem(word), start, end, None, is_capitalised, is_attached, is_in_a_code
        )
        text = ""  # only the first word of a contraction has it


@lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    """Return the Snowball stem, where that takes off no more than a plural, a tense or -ly.

    >>> [stem(word) for word in ("prices", "priced", "bakeries", "excellent", "quite")]
    ['price', 'price', 'bakeri', 'excellent', 'quite']
    """
    kept = word_list("english")["kept_whole"]
    if word in kept or (len(word) < 4 and word.endswith("ed")):
        return word
    base = word
    if len(word) >= _SHORTEST_ADVERB:
        base = re.sub("(?<=ab)ly$", "le", word).removesuffix("ly")
    if not base.endswith(("ss", "ies", "us")):
        base = base.removesuffix("s")
    short = stem_words([base if word.endswith("ly") else word])[0]
    is_inflected = base.endswith(("ed", "ing", "ies", "i")) or len(base) - len(short) <= 1
    return short if is_inflected and base not in kept else base


def _written_out(text: str) -> list[str]:
    """Return the words that a short form or a contraction stands for."""
    english = word_list("english")
    if written := english["short_forms"].get(text):
        return str(written).split()
    for ending, word in _ENDINGS.items():
        if text.endswith(ending):
            return [text.removesuffix(ending), word]
    if text.endswith("'s") and text[:-2] in english["contract_is"]:
        return [text[:-2], "is"]
    return [text.replace("'", "")]
