"""Saying what could not be taken, and what to try instead."""

from collections.abc import Sequence

from advisor.catalog import Column
from advisor.catalog.near_values import spelled_alike
from advisor.language.generation.describer import Describer
from advisor.language.generation.labels import singular
from advisor.language.generation.lost_wishes import is_about_lost_wish, lost_wishes
from advisor.language.generation.phrases import listed, quoted, range_words, value_words
from advisor.language.generation.unused_words import is_about_words, mention_count, unused_words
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
_NEAR_ONES = 3
_FEW_VALUES = 5


def problem_sentences(
    problems: Sequence[Unclear], describe: Describer, search: Search
) -> list[str]:
    """What to say of a turn's problems. A question that is asked back comes last."""
    if not problems:
        return []
    others = [unclear for unclear in problems if not is_about_words(unclear)]
    others = [unclear for unclear in others if not is_about_lost_wish(unclear)]
    others.sort(key=lambda unclear: unclear.problem.asks_back)
    told = [_sentence(unclear, describe, search) for unclear in others[-_MOST_PROBLEMS:]]
    lost, unused = lost_wishes(problems, describe), unused_words(problems, search, describe)
    return [*lost, *unused, *dict.fromkeys(told)]


def _sentence(unclear: Unclear, describe: Describer, search: Search) -> str:
    words, label = quoted([unclear.words]), describe.label(unclear.attribute or "")
    column = search.catalog.columns.get(unclear.attribute or "")
    match unclear.problem:
        case Problem.MISSING_VALUE if count := mention_count(unclear.words, search.catalog):
            mention = f"{describe.counted(count)} {'mentions' if count == 1 else 'mention'} it"
            lack = f"No {singular(label)} is called {words}, though {mention}."
            return f"{lack}{_instead(unclear, search)}"
        case Problem.MISSING_VALUE:
            return f"I have no {words} under {label}.{_instead(unclear, search)}"
        case Problem.NO_AMOUNTS if column and column.attribute.unit:
            return f"I can't compare {words} with the {label}, which is in {column.attribute.unit}."
        case Problem.NO_AMOUNTS if column:
            return f"I can't compare {words} with the {label}.{_instead(unclear, search)}"
        case Problem.NO_AMOUNTS:
            return f"I have no figures to compare {words} with."
        case Problem.NEEDS_VALUE:
            return f"I need to know which {label} you would like.{_instead(unclear, search)}"
        case Problem.UNSURE_CHOICE if search.catalog.row_of(unclear.words) is not None:
            return f"Just to be sure: would you like {search.item(unclear.words).name}, yes or no?"
        case Problem.WHICH_ITEM if unclear.words:
            return f"I can't find {words} in the list."
        case Problem.AMBIGUOUS if unclear.choices:
            return _which(words, unclear.choices, describe)
    sentence = _SENTENCES.get(unclear.problem, _NOT_UNDERSTOOD)
    return sentence.format(noun=describe.noun, quoted=words, words=unclear.words, label=label)


def _which(words: str, choices: Sequence[Constraint], describe: Describer) -> str:
    """Asks for the column, or for the value where the columns would not tell them apart."""
    labels = list(dict.fromkeys(f"the {describe.label(c.attribute)}" for c in choices))
    if len(labels) > 1 or choices[0].attribute not in describe.catalog.columns:
        return f"Is {words} about {listed(labels)}?"
    attribute = describe.catalog.columns[choices[0].attribute].attribute
    meant = [range_words(choice, attribute) or describe.wish(choice) for choice in choices]
    return f"By {words}, do you mean {listed(meant)}?"


def _instead(unclear: Unclear, search: Search) -> str:
    """Values near in meaning, or else in spelling, or else the commonest."""
    column = search.catalog.columns.get(unclear.attribute or "")
    if column is None or column.is_situational:
        return ""
    choices: Sequence[Constraint] = unclear.choices
    if column.is_numeric:
        is_open = search.match_count and unclear.attribute not in search.constraints
        rows = search.rows if is_open else search.catalog.rows
        choices = likely_wishes(column, rows, column.totals / 1, _NEAR_ONES)
    near = [range_words(choice, column.attribute) for choice in choices]
    near = near or [value_words(v, column.attribute) for v in spelled_alike(unclear.words, column)]
    near = near or _commonest(column)
    return f" I do have {listed(near, 'and')}." if near else ""


def _commonest(column: Column) -> list[str]:
    most = column.size if column.size <= _FEW_VALUES else _NEAR_ONES
    codes = sorted(column.commonest_codes(most))
    words = [value_words(column.values[code], column.attribute) for code in codes]
    return [*words, "others"] if column.size > most else words
