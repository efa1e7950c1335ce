"""Step 2: words to mentions. The longest known phrase wins, and typos are mended first."""

from dataclasses import dataclass

from rapidfuzz import process
from rapidfuzz.distance import OSA

from advisor.language.lexicon import Lexicon
from advisor.language.senses import Senses
from advisor.language.setting import Setting
from advisor.language.wordlists import english, everyday_spellings, is_everyday
from advisor.language.words import Word, fold, split_words, stem

SHORTEST_TYPO = 5
TWO_SLIPS_FROM = 9
LONGEST_ITEM_NAME = 8
_INTRODUCE_A_NAME = {
    "like",
    "about",
    "to",
    "call",
    "doe",
    "is",
    "of",
    "for",
    "at",
    "take",
    "than",
    "with",
}


@dataclass(slots=True)
class Mention:
    words: str  # as typed
    senses: Senses
    number: float | None = None
    is_rare: bool = False  # an unknown word that is not everyday English
    follows: tuple[str, ...] = ()  # the filler words right before it

    def has(self, *cues: str) -> bool:
        return not self.senses.cues.isdisjoint(cues)

    def cue_among(self, cues: tuple[str, ...]) -> str:
        return next((cue for cue in cues if cue in self.senses.cues), "")


_NOTHING = Mention("", Senses())


def mention_at(mentions: list[Mention], position: int) -> Mention:
    """Past either end there is an empty mention."""
    return mentions[position] if 0 <= position < len(mentions) else _NOTHING


def find_mentions(text: str, lexicon: Lexicon, setting: Setting) -> list[Mention]:
    folded = fold(text)
    typed = text if len(text) == len(folded) else folded
    words = split_words(folded)
    mended = [_mended(word, lexicon) for word in words]
    mentions: list[Mention] = []
    fillers: tuple[str, ...] = ()
    start = 0
    while start < len(words):
        word = words[start]
        length, senses = _longest_phrase(mended, start, lexicon)
        if length < 2 and (compound := _compound(words[start : start + 2], lexicon)):
            length, senses = 2, compound
        to_beat = length if mended[start] == word.stem else 0
        if item := _item_name(words, start, to_beat, folded, typed, lexicon, setting):
            length, senses = item
        end = start + max(length, 1)
        said = typed[word.start : words[end - 1].end]
        if (
            not senses
            and word.number is None
            and (mended[start] in english("fillers") or not word.text.isalpha())
        ):
            fillers = (*fillers[-2:], word.text)
        else:
            number = word.number if length <= 1 and not (senses and senses.item_id) else None
            is_familiar = senses or is_everyday(word.text) or mended[start] in lexicon.known
            # "With a view" is a wish, however common the word.
            is_familiar = is_familiar and (senses or fillers[-2:] != ("with", "a"))
            is_rare = not is_familiar and number is None and len(said) > 2
            mentions.append(Mention(said, senses or Senses(), number, is_rare, fillers))
            fillers = ()
        start = end
    return mentions


def _longest_phrase(stems: list[str], start: int, lexicon: Lexicon) -> tuple[int, Senses | None]:
    for length in range(min(lexicon.longest.get(stems[start], 0), len(stems) - start), 0, -1):
        if senses := lexicon.senses.get(tuple(stems[start : start + length])):
            return length, senses
    return 0, None


def _compound(pair: list[Word], lexicon: Lexicon) -> Senses | None:
    """Two words that the catalog writes as one: "touch screen"."""
    if len(pair) < 2 or min(len(word.text) for word in pair) < 3:
        return None
    senses = lexicon.senses.get((stem(pair[0].text + pair[1].text),))
    return senses if senses and (senses.values or senses.names) else None


def _mended(word: Word, lexicon: Lexicon) -> str:
    """The known word that a long, unknown one is a slip or two away from, with the same initial."""
    if len(word.text) < SHORTEST_TYPO or word.stem in lexicon.proper or is_everyday(word.text):
        return word.stem
    if not word.text.isalpha():
        return word.stem
    candidates = lexicon.spellings.get(word.text[0], [])
    slips = 2 if len(word.text) >= TWO_SLIPS_FROM else 1
    # A slip can add or spoil an ending, so the word is tried with and without one.
    for form, allowed in ((word.stem, slips), (word.text, slips), (stem(word.text[:-1]), 0)):
        found = process.extractOne(form, candidates, scorer=OSA.distance, score_cutoff=allowed)
        if found and min(len(found[0]), len(form)) >= SHORTEST_TYPO - 1:
            return found[0]
    everyday = process.extractOne(
        word.text, everyday_spellings(), scorer=OSA.distance, score_cutoff=1
    )
    return stem(everyday[0]) if everyday and everyday[0][0] == word.text[0] else word.stem


def _item_name(
    words: list[Word],
    start: int,
    to_beat: int,
    folded: str,
    typed: str,
    lexicon: Lexicon,
    setting: Setting,
) -> tuple[int, Senses] | None:
    """An item's name that starts here. One made of ordinary words must be marked as a name."""
    if not words[start].text[0].isalnum():
        return None
    for end in range(min(start + LONGEST_ITEM_NAME, len(words)), start + to_beat, -1):
        span = slice(words[start].start, words[end - 1].end)
        if not words[end - 1].text[0].isalnum() or not (
            item_id := lexicon.items.find(folded[span], setting.offered)
        ):
            continue
        named = words[start:end]
        if all(word.number is not None for word in named):
            continue
        unusual = [word for word in named if word.stem not in lexicon.known and word.number is None]
        rare = any(not is_everyday(word.text) for word in unusual)
        introduced = start > 0 and words[start - 1].stem in _INTRODUCE_A_NAME
        is_marked = introduced and typed[span].istitle()
        if (
            rare
            or (unusual and len(named) > 1 and named[0].stem not in english("fillers"))
            or (is_marked and (unusual or len(named) > 1))
        ):
            return end - start, Senses(item_id=item_id)
    return None
