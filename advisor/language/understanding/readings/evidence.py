"""The evidence for and against a reading, with all its weights in one table.

A reading's score is the sum of its evidence. From SURE it filters, from LIKELY it only ranks, and
below that the words are better left without a reading.
"""

from collections.abc import Mapping
from enum import Enum

LIKELY, SURE = 1.0, 2.0
CLOSE = 0.35  # two readings of a span whose scores are within this of each other are ambiguous


class Evidence(Enum):
    """A reason to believe or to doubt a reading.

    Each member is a weight and a note on when it applies, in which "they" are the reading's words.
    """

    def __init__(self, weight: float, when: str) -> None:
        self.weight = weight

    # What the words are
    OWN_SYNONYM = 6.0, "the schema gives them as a synonym"
    WHOLE_VALUE = 3.0, "they are a value"
    CORE_OF_VALUE = 2.7, "they are a value, but for its generic words"
    PART_OF_VALUE = 1.7, "they are inside a value"
    LISTED_WORDING = 2.2, "the word lists give them for a level, a degree or a feature"
    COLUMN_NAME = 2.4, "they name a column"
    FEATURE_NAME = 3.0, "they name something that an item has or lacks"
    LOOSE_NAME = 1.55, "they could name a column"
    CUE = 1.5, "they steer the conversation"
    SUGGESTED = 1.6, "they are a purpose or a mood that points to a value"
    CLOSE_IN_MEANING = 1.2, "the embedding model finds them near a value or a label"
    PLACE_IN_TEXT = 2.1, "they are written as a place, and a column of places or addresses has them"
    PHRASE_IN_TEXT = 1.2, "they stand together in names or short texts"
    ITEM_NAME = 4.0, "they are the name of an item that was offered or is spoken of"
    POSITION = 3.5, "they are a place in the list on show"
    LIST_LENGTH = 2.9, 'they are how many to show: "the top 3"'
    OF_THE_EXTREMES = 2.0, 'and they count an extreme: "the three best"'
    NOT_IN_CATALOG = 1.15, "they ask for a value, an amount or a column that the catalog lacks"
    A_TIME = 2.9, "they say when, and the catalog has opening hours"
    SAYS_OPEN = 1.6, 'and "open" or "closed" is among them'
    NEAR_SOMETHING = 5.0, "they say what to be near, or how near"
    MODIFIER = 0.6, 'they are a word such as "long" or "most", with the name of a scale'
    WORD_OF_A_NAME = 1.9, "they are a rare word out of one item's name"
    ON_SHOW = 1.0, 'they single out an item on show: "the Greek one"'

    # How well they match
    SEVERAL_WORDS = 0.5, "more than one word matches"
    SPELLED_OUT = 1.0, "they are a value of several words, exactly"
    IN_MANY_VALUES = -0.5, "many of the column's values end in them"
    SYNONYM = -0.15, "another word for them matches"
    SYNONYM_IN_PART = -1.3, "and that only inside a longer value"
    NARROWER = -0.4, "things that they cover match: almonds for nuts"
    BROADER = -0.5, "something that they imply matches: Japanese for sushi"
    LOOSE_LINK = -1.1, "and the word lists do not tie that to a topic"
    DISTANT_FORM = -1.4, "only their stem matches"
    MENDED = -0.2, "a typo was mended"
    RARE_WORD = 0.5, "the word is rare in English"
    COMMON_WORD = -0.6, "the word is common in English"
    EMPTY_WORD = -2.6, "the word asks for nothing in ordinary talk"
    END_OF_A_LABEL = -1.6, 'it is only the last word of a feature: "seats" of Heated Seats'
    OF_MANY_FEATURES = -3.0, "they name several features alike"
    A_VERB = -1.6, 'it stands where a verb does: "I want to cook"'
    STRAY_VALUE = -1.2, "hardly any of many items has it"
    VAGUE_WORD = -2.3, "the word is too vague to be a value on its own"
    ALSO_A_CUE = -1.6, "the words more often steer the conversation"
    INSIDE_A_CUE = -2.6, "they are part of a longer phrase that steers the conversation"
    APPROVAL = -3.0, 'they praise what was said: "sounds very good"'
    ALSO_A_FEATURE = -0.9, "the words also name a feature that any item may have"
    BY_DEGREE = -1.5, 'a category has no degrees: "too bitter"'
    THE_NOUN = -2.6, "it is what every item is called"
    UNLIKE_A_NAME = -1.3, "an everyday word in lower case would be a place, a brand or a person"
    CAPITALISED = 0.5, "they are written as a name"
    IN_MANY_NAMES = 1.0, "many items have them, as those of a series do"
    OVER_A_VALUE = -1.3, "one of them is a sure value or feature on its own"
    SET_PHRASE = 1.0, "in the catalog, the words mostly come together"
    PERSON = 1.6, "they are in a column of people's names"

    # What stands beside them
    NAMED_BESIDE = 2.0, "the column is named right beside them"
    NAMED_IN_FULL = 0.4, "by its whole name"
    LABEL_WORD_NEARBY = 0.9, "a further word of the column's label is in the line"
    NAMED_NEARBY = 1.2, "the column is named in the same sentence"
    PREPOSITION = 0.9, '"in" is before a place, or "by" before an author'
    BEFORE_THE_NOUN = 1.0, 'they say what sort of thing it is: "a vegetarian restaurant"'
    ONE_TYPE_OF_MANY = 1.0, "the items are of many types, of which the noun is one"
    CONTRASTED = 2.4, "they are set against another value"
    BARE_ANSWER = 3.2, "they are all that was said to a question about this column"
    WHOLE_LINE = 1.0, "they are all that was said"
    ASKED_ABOUT = 0.15, "the open question is about this column"
    IN_A_STORY = -3.0, "they are in a story about the past"
    IN_THE_BACKGROUND = -1.4, "they describe the user, and not the request"
    OF_ANOTHER_TYPE = -3.0, 'they qualify another value of the column: "ski jacket"'
    OF_THE_NEXT_WORD = -2.5, 'the text has them with the next word: "dark chocolate"'
    FIGURE_OF_SPEECH = -2.5, 'it qualifies a verb that is used as a noun: "a fresh look"'
    OF_A_PERSON = -3.0, 'they describe somebody: "an American colleague"'
    OF_A_FEATURE = -2.0, 'they describe a feature: "free wifi"'
    INSIDE_AN_AMOUNT = -4.0, 'they are part of an amount: "6 year old"'
    ABOUT_OTHERS = -0.6, "and they are about somebody else"
    OWNED = -2.6, "they are what somebody has already"
    ORIGIN = -4.5, "they are where somebody comes from"

    # Numbers
    BARE_NUMBER = -2.6, "a number alone would be a value in words"
    UNIT_FITS = 2.6, "the unit is the column's, or converts to it"
    MEASURE_FITS = 2.1, "the unit measures what the column does, whose own unit is unknown"
    HAS_BOUND = 0.9, 'it has a bound, such as "under"'
    IN_RANGE = 0.5, "it lies in the column's range"
    TYPICAL = 0.5, "it lies among most of the column's numbers"
    OUT_OF_RANGE = -0.7, "it lies outside the column's range"
    FAR_OUT_OF_RANGE = -1.9, "it lies far outside, and no name or bound says that it is meant"
    BELOW_ZERO = 1.0, "it is negative, as some of the column's numbers are"
    LIKE_A_YEAR = 1.2, "it is written as a year, and the column holds years"
    LIKE_A_BUDGET = 0.6, "it is a ceiling with no unit, and the column is a price"
    LIKE_A_PRICE = 1.0, 'it follows "for", and lies among the main column of prices'
    PARTY_OF = 1.3, 'it follows "for", and the column counts people'
    COUNTS_SOMETHING_ELSE = -2.4, 'it counts the noun after it: "12 hour shifts"'
    UNEXPLAINED = -1.5, "no unit, bound, name or question says what it is"
    INSIDE_VALUES = -0.3, "the column's numbers are inside words"

    # The column
    ASKED_COLUMN = 0.25, "a shop assistant would ask about it"
    MAIN_COLUMN = 0.45, "it is the main one of its measure"
    LABEL_OF_ANOTHER = -1.2, "the words are in the label of a similar column, and not in its own"
    NOT_A_COUNT = -1.5, 'a rating is not what "the most reviews" counts'
    COARSE_COLUMN = 1.0, "it holds levels, which suits a level"
    FINE_COLUMN = 0.5, "it holds many numbers, which suits an extreme"
    SPARSE_COLUMN = -0.4, "most of its cells are blank"
    MINOR_COLUMN = -1.5, "a shopper would not care about it"

    # The items that would match
    MOST_ITEMS = 0.3, "of the rival readings, it has the most items"
    IN_THE_NAMES = -6.0, "they only imply the value, and items are named by the words themselves"
    SPELLED_ELSEWHERE = -1.2, "they are only a synonym here, and a value of another column"
    NOT_A_PLACE = -3.2, 'they do not answer "where?" either: "Japanese", where it is a cuisine'
    IMPLIES_NOTHING = -2.2, "they only imply the value, and no item has it with the other wishes"
    IN_SEVERAL_COLUMNS = 0.5, "many of the items that have the words have them in another column"
    NO_ITEMS = -0.9, "no item meets it along with the line's other wishes"


def evidence_where(tests: Mapping[Evidence, object]) -> tuple[Evidence, ...]:
    """Return the evidence whose test is true, in the order given."""
    return tuple(evidence for evidence, applies in tests.items() if applies)
