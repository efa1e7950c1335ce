"""The sentences that say what the advisor could not act on, and what to try instead."""

from collections.abc import Sequence

from advisor.catalog import Column
from advisor.catalog.search.value_suggestions import suggest_values
from advisor.language.generation.labels import singular
from advisor.language.generation.lost_wishes import is_about_lost_wish, lost_wish_sentences
from advisor.language.generation.phrases import join_words, quote_phrases, range_words, value_words
from advisor.language.generation.unused_words import (
    is_about_words,
    mention_count,
    unused_word_sentences,
)
from advisor.language.generation.verbalizer import Verbalizer
from advisor.language.understanding.interpreter import LONGEST_LINE
from advisor.moves import Constraint, Problem, Unclear
from advisor.retrieval import Search
from advisor.retrieval.answers import likely_wishes

HELP = (
    "Tell me what you want or don't want, in your own words, or say that you don't care. You can "
    'also say "what are the options?", "show me a few", "compare them", "why?", '
    '"what do you know about me?", "undo", "start over" or "quit".'
)
NO_EARLIER_CHOICE = "You have not chosen anything with me before."
_NOT_UNDERSTOOD = 'Sorry, I didn\'t understand that. Say "help" for ideas.'
_LANDMARKS = 'Say "near" and a street, coordinates or the name of any {noun} that I know.'
_SENTENCES = {
    Problem.TOO_LONG: f"Sorry, that is too long. Please keep it to {LONGEST_LINE:,} characters.",
    Problem.NOT_HEARD: "Sorry, I didn't catch that. Please say that again.",
    Problem.NOT_NOW: "That doesn't answer anything I have asked.",
    Problem.NO_OFFER: "There is nothing on offer for that to be about.",
    Problem.OFFER_UNFIT: '{words} does not meet that wish. To go back to it, say "undo".',
    Problem.OFFER_GONE: "Sorry, what I offered before is no longer to be had.",
    Problem.NOTHING_TO_UNDO: "There is nothing to undo.",
    Problem.NOTHING_TO_COMPARE: 'I compare two to ten. Name them, or say "show me a few".',
    Problem.CLOSED: 'This search is over. Say "undo" to go back to it.',
    Problem.NO_HISTORY: NO_EARLIER_CHOICE,
    Problem.NOT_A_RULE: "I can't make a rule of {quoted}: I have no sure way to tell it.",
    Problem.UNSURE_RATING: 'I can\'t tell if you liked it. Say "last time was good", or "bad".',
    Problem.WHICH_RULE: "I can't tell what to remember or forget. Please say it in full.",
    Problem.MODEL_FAILED: "The language model {words}, so I read that by myself.",
    Problem.MISSING_ATTRIBUTE: "I have no information on that.",
    Problem.MISSING_ITEM: "I know no {noun} {quoted}.",
    Problem.NO_COORDINATES: "I have no coordinates, so I can't tell what is near {quoted}.",
    Problem.UNKNOWN_PLACE: f"I don't know where {{quoted}} is. {_LANDMARKS}",
    Problem.NO_LANDMARK: f"For {{quoted}} I need to know from where. {_LANDMARKS}",
    Problem.SEVERAL_TIME_ZONES: "These are in several time zones, so please name a day and a time.",
    Problem.WHICH_ITEM: "I can't tell which {noun} you mean.",
    Problem.NO_FURTHER: "I know nothing with a {words} {label}.",
    Problem.NOT_COMPARABLE: "I can't compare these by {label}.",
}
_MOST_PROBLEMS = 3
_MOST_SUGGESTED = 3
_FEW_VALUES = 5


def problem_sentences(
    problems: Sequence[Unclear], verbalizer: Verbalizer, search: Search
) -> list[str]:
    """Return the sentences on a turn's problems. Any question to the user comes last."""
    if not problems:
        return []
    others = [unclear for unclear in problems if not is_about_words(unclear)]
    others = [unclear for unclear in others if not is_about_lost_wish(unclear)]
    others.sort(key=lambda unclear: unclear.problem.needs_answer)
    sentences = [_sentence(unclear, verbalizer, search) for unclear in others[-_MOST_PROBLEMS:]]
    lost, unused = (
        lost_wish_sentences(problems, verbalizer),
        unused_word_sentences(problems, search, verbalizer),
    )
    return [*lost, *unused, *dict.fromkeys(sentences)]


def _sentence(unclear: Unclear, verbalizer: Verbalizer, search: Search) -> str:
    words, label = quote_phrases([unclear.words]), verbalizer.label(unclear.attribute or "")
    column = search.catalog.columns.get(unclear.attribute or "")
    match unclear.problem:
        case Problem.MISSING_VALUE if count := mention_count(unclear.words, search.catalog):
            mention = f"{verbalizer.item_count(count)} {'mentions' if count == 1 else 'mention'} it"
            lack = f"No {singular(label)} is called {words}, though {mention}."
            return f"{lack}{_suggest_values(unclear, search)}"
        case Problem.MISSING_VALUE:
            return f"I have no {words} under {label}.{_suggest_values(unclear, search)}"
        case Problem.NO_AMOUNTS if column and column.attribute.unit:
            return f"I can't compare {words} with the {label}, which is in {column.attribute.unit}."
        case Problem.NO_AMOUNTS if column:
            return f"I can't compare {words} with the {label}.{_suggest_values(unclear, search)}"
        case Problem.NO_AMOUNTS:
            return f"I have no figures to compare {words} with."
        case Problem.NEEDS_VALUE:
            return f"I need to know which {label} you would like.{_suggest_values(unclear, search)}"
        case Problem.UNSURE_CHOICE if search.catalog.row_of(unclear.words) is not None:
            return f"Just to be sure: would you like {search.item(unclear.words).name}, yes or no?"
        case Problem.WHICH_ITEM if unclear.words:
            return f"I can't find {words} in the list."
        case Problem.AMBIGUOUS if unclear.choices:
            return _disambiguation_question(words, unclear.choices, verbalizer)
    sentence = _SENTENCES.get(unclear.problem, _NOT_UNDERSTOOD)
    return sentence.format(noun=verbalizer.noun, quoted=words, words=unclear.words, label=label)


def _disambiguation_question(
    words: str, choices: Sequence[Constraint], verbalizer: Verbalizer
) -> str:
    """Ask which column was meant, or which value if the readings share a column."""
    labels = list(dict.fromkeys(f"the {verbalizer.label(c.attribute)}" for c in choices))
    if len(labels) > 1 or choices[0].attribute not in verbalizer.catalog.columns:
        return f"Is {words} about {join_words(labels)}?"
    attribute = verbalizer.catalog.columns[choices[0].attribute].attribute
    meant = [range_words(choice, attribute) or verbalizer.wish(choice) for choice in choices]
    return f"By {words}, do you mean {join_words(meant)}?"


def _suggest_values(unclear: Unclear, search: Search) -> str:
    """Return " I do have …" with values near in meaning, or in spelling, or else the commonest."""
    column = search.catalog.columns.get(unclear.attribute or "")
    if column is None or column.is_situational:
        return ""
    choices = _likely_ranges(column, search) if column.is_numeric else unclear.choices
    near = (
        [range_words(choice, column.attribute) for choice in choices]
        or [value_words(value, column.attribute) for value in suggest_values(unclear.words, column)]
        or _commonest_values(column)
    )
    return f" I do have {join_words(near, 'and')}." if near else ""


def _likely_ranges(column: Column, search: Search) -> Sequence[Constraint]:
    """Return a few ranges of numbers: from the matches, unless the column is constrained."""
    is_open = search.match_count and column.attribute.name not in search.constraints
    rows = search.rows if is_open else search.catalog.rows
    return likely_wishes(column, rows, column.totals.astype(float), _MOST_SUGGESTED)


def _commonest_values(column: Column) -> list[str]:
    most = column.size if column.size <= _FEW_VALUES else _MOST_SUGGESTED
    codes = sorted(column.commonest_codes(most))
    words = [value_words(column.values[code], column.attribute) for code in codes]
    return [*words, "others"] if column.size > most else words
