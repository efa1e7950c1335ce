"""Cues: phrases that steer a conversation, whatever the catalog."""

from enum import StrEnum, auto
from functools import cache

from advisor.catalog.data_files import word_list
from advisor.language.understanding.lexicon.phrases import PhraseTable, cue_table, expand_phrases


class Cue(StrEnum):
    """A kind of phrase with a function in dialogue. data/words/cues.toml lists each one's phrases.

    One phrase can be several cues. A cue that ends in _ALONE counts only as the whole utterance.
    """

    # Structure
    STOP = auto()  # the end of a sentence
    AND = auto()
    OR = auto()
    PROVIDED = auto()  # "as long as"
    BUT = auto()  # "but", "however", "because"
    SO = auto()
    WANT = auto()  # "I would like", "how about"
    REQUEST = auto()  # marks the request within a story
    WHEREABOUTS = auto()  # "I live in"
    OWNED = auto()  # "my old"
    PAST = auto()  # "yesterday"
    SOFT = auto()  # "ideally"
    SOFT_AFTER = auto()  # "but it is not essential"
    BOTH = auto()
    ALL = auto()
    ALSO = auto()
    ALSO_WANT = auto()  # "I also need"
    CORRECTION = auto()  # "actually", "I mean"
    NOUN = auto()  # a word for any item: "place", "option"
    SOMETHING = auto()

    # Stance
    NOT = auto()
    NOT_AFTER = auto()  # negates what came before: "is not for me"
    INSTEAD_OF = auto()
    INDIFFERENT = auto()  # "I don't care"
    TOLERANT = auto()  # "I don't mind"
    PREFERENCE = auto()  # after a negation, "don't care": "no preference"
    ANY = auto()
    DROP = auto()  # "leave out"
    ALWAYS = auto()
    WITHDRAW = auto()  # "any more"

    # Answers
    YES = auto()
    OKAY = auto()
    GOOD = auto()  # "perfect", "that will do"
    TAKE = auto()  # "I'll take it"
    NO = auto()
    KEEP = auto()
    UNSURE = auto()
    ANOTHER = auto()
    ANOTHER_ALONE = auto()
    SIMILAR = auto()
    KNOWN_ALREADY = auto()  # "been there"

    # Lists
    COMPARE = auto()
    DIFFERENT = auto()
    WHICH = auto()
    AGAIN = auto()
    AS_OFFERED = auto()
    THE_OTHER = auto()
    THE_OTHERS = auto()
    THE_REST = auto()
    ALL_OPTIONS = auto()  # the offer together with its alternatives
    WHICH_OPTION = auto()
    ONLY = auto()  # "fully", "strictly"
    MIDDLE_ONE = auto()
    IN_ONE_SET = auto()  # "in the first list"
    IN_OTHER_SET = auto()

    # Requests
    THANKS = auto()
    BYE = auto()
    PARTING = auto()  # a goodbye that counts even beside other words
    BYE_ALONE = auto()
    UNDO = auto()
    UNDO_ALONE = auto()
    START_OVER = auto()
    WHY = auto()
    HELP = auto()
    HELP_ALONE = auto()
    LIST = auto()
    USUAL = auto()  # "the usual"
    SHOW = auto()
    PICK = auto()  # "just pick one"
    OPTIONS = auto()  # "what is available"
    WAIT = auto()
    PROCEED = auto()  # small talk: "hello"

    # Questions
    WHAT = auto()
    TELL = auto()  # "tell me", "what is the"
    ITS = auto()
    IS_IT = auto()
    THAT_ITEM = auto()
    IT_IS_NOT = auto()
    DO_THEY = auto()
    CAN_I = auto()
    IS_THERE = auto()
    CALLED = auto()
    DOES = auto()  # "does", "is" or "has", before a subject
    ABOUT = auto()  # "tell me more"

    # Amounts
    AT_MOST = auto()
    WITHIN = auto()
    BELOW = auto()
    AT_LEAST = auto()
    ABOVE = auto()
    OR_LESS = auto()
    OR_MORE = auto()
    OR_BETTER = auto()
    OR_WORSE = auto()
    AROUND = auto()
    EXACTLY = auto()
    BETWEEN = auto()
    TO = auto()
    THAN = auto()
    MORE = auto()
    LESS = auto()
    BETTER = auto()
    MOST = auto()
    LEAST = auto()
    BEST = auto()
    HIGH = auto()  # "lots of"
    LOW = auto()
    VERY = auto()
    PRAISE = auto()  # "good" before a column's name
    AGED = auto()
    IN = auto()
    BESIDE = auto()  # "next to", whose "next" asks for no other item

    # Not in cues.toml
    COMMA = auto()
    ASKS = auto()  # for a column's value: "how much"
    ANYWHERE = auto()  # waives a column: "wherever"
    ORIGIN = auto()  # "driving down from"
    FREE_OF = auto()  # the "free" of "nut free"
    DOUBT = auto()  # a "not" that is about something unknown


# These only qualify a name, a number or a segment. On their own they are ordinary words.
QUALIFIERS = frozenset(
    {Cue.HIGH, Cue.LOW, Cue.MOST, Cue.LEAST, Cue.VERY, Cue.PRAISE, Cue.AGED, Cue.ONLY}
    | {Cue.REQUEST, Cue.WHEREABOUTS, Cue.OWNED, Cue.PAST, Cue.KNOWN_ALREADY}
    | {Cue.AS_OFFERED, Cue.THE_OTHER, Cue.THE_OTHERS, Cue.THE_REST, Cue.MIDDLE_ONE}
    | {Cue.ALL_OPTIONS, Cue.WHICH_OPTION, Cue.IN_ONE_SET, Cue.IN_OTHER_SET}
)


@cache
def cue_phrases() -> PhraseTable[Cue]:
    """Return the table of cue phrases."""
    table = cue_table(word_list("cues")["cues"], Cue)
    table.add([(",",)], Cue.COMMA)
    return table


@cache
def position_phrases() -> PhraseTable[int]:
    """Return the position in a list that each phrase refers to, from 0; -1 is the last."""
    table = PhraseTable[int]()
    *counted, last = word_list("cues")["positions"]["phrases"]
    for position, listed in [*enumerate(counted), (-1, last)]:
        table.add(expand_phrases(listed), position)
    return table
