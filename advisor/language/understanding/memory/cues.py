"""The cues about memory, whose phrases are in data/words/memory.toml."""

from enum import StrEnum, auto
from functools import cache

from advisor.catalog.data_files import word_list
from advisor.language.understanding.lexicon.phrases import PhraseTable, cue_table


class MemoryCue(StrEnum):
    """A kind of phrase about memory. data/words/memory.toml lists the phrases of each."""

    ASK_PROFILE = auto()  # "what do you know about me"
    ASK_RULES = auto()  # "what are my rules"
    ASK_LAST = auto()  # "where did I go last time"
    ASK_ITEM = auto()  # "have I been there"
    FORGET_ME = auto()  # "delete my data"
    FORGET_THAT = auto()
    WITHDRAW = auto()  # "forget that I…"
    PRIVATE = auto()  # "off the record"
    FOR_WHOM = auto()  # "a gift for", before a person
    FOR_OTHER = auto()  # "it is not for me today"
    ALONG = auto()  # "and me": the user is going too
    REMEMBER = auto()
    NOT_ASKING = auto()  # the "I" of "I remember"
    SAME = auto()  # "the same as last time"
    SAME_IF_FIRST = auto()  # "the same again", before any offer
    UNTRIED = auto()  # "that I have not tried"
    SOMEWHERE_NEW = auto()
    EARLIER = auto()  # "last time"
    EARLIER_IF_FIRST = auto()  # "your last suggestion", before any offer
    LAST_CHOICE = auto()  # "last time's place"
    COMPARED_TO_LAST = auto()  # "than last time"


@cache
def memory_phrases() -> PhraseTable[MemoryCue]:
    """Return the table of phrases about memory."""
    return cue_table(word_list("memory"), MemoryCue)
