"""Saying what could not be taken, and what to try instead."""

from advisor.catalog import NumberColumn, Rows
from advisor.language.interpreter import LONGEST_LINE
from advisor.language.phrases import Describer, listed, range_words, value_words
from advisor.moves import Problem, Unclear
from advisor.retrieval import Search
from advisor.retrieval.answers import likely_ranges

HELP = (
    "Tell me what you want or don't want, in your own words, or say that you don't care. You can "
    'also say "what are the options?", "show me a few", "why?", "undo", "start over" or "quit".'
)
_PLAIN = {
    Problem.TOO_LONG: f"Sorry, that is too long. Please keep it to {LONGEST_LINE:,} characters.",
    Problem.NOT_HEARD: "Sorry, I didn't catch that. Please say that again.",
    Problem.NOT_NOW: "That doesn't answer anything I have asked.",
    Problem.NO_OFFER: "There is nothing on offer for that to be about.",
    Problem.OFFER_GONE: "Sorry, what I offered before is no longer to be had.",
    Problem.NOTHING_TO_UNDO: "There is nothing to undo.",
}
_NEAR_ONES = 3


def problem_words(unclear: Unclear, describe: Describer, search: Search) -> str:
    quoted, label = f'"{unclear.words[:60]}"', describe.label(unclear.attribute or "")
    match unclear.problem:
        case Problem.MISSING_VALUE:
            return f"I have no {quoted} under {label}.{_alternatives(unclear, search)}"
        case Problem.NO_AMOUNTS if (
            unclear.attribute and unclear.attribute in search.catalog.columns
        ):
            unit = search.catalog.columns[unclear.attribute].attribute.unit
            instead = f", which is in {unit}." if unit else f".{_alternatives(unclear, search)}"
            return f"I can't compare {quoted} with the {label}{instead}"
        case Problem.NEEDS_VALUE:
            return f"I need to know which {label} you would like.{_alternatives(unclear, search)}"
        case Problem.MISSING_ATTRIBUTE:
            return f"I have no information on {quoted}."
        case Problem.MISSING_ITEM:
            return f"I know no {describe.noun} {quoted}."
        case Problem.WHICH_ITEM:
            return (
                f"I can't tell which {describe.noun} you mean."
                if not unclear.words
                else f"The list is too short for {quoted}."
            )
        case Problem.AMBIGUOUS:
            labels = [f"the {describe.label(choice.attribute)}" for choice in unclear.choices]
            return f"Is {quoted} about {listed(labels)}?"
        case Problem.NO_FURTHER:
            return f"I know nothing with a {unclear.words} {label}."
        case Problem.NOT_COMPARABLE:
            return f"I can't compare these by {label}."
        case Problem.NOT_UNDERSTOOD if unclear.words:
            return f"I didn't understand {quoted}, so I left it out."
    return _PLAIN.get(unclear.problem, 'Sorry, I didn\'t understand that. Say "help" for ideas.')


def _alternatives(unclear: Unclear, search: Search) -> str:
    """Values near in meaning, or else in spelling, or else the commonest."""
    column = search.catalog.columns.get(unclear.attribute or "")
    if column is None:
        return ""
    attribute = column.attribute
    choices = (
        likely_ranges(column, _rows_for(column.attribute.name, search))
        if isinstance(column, NumberColumn)
        else unclear.choices
    )
    near = [range_words(choice, attribute) for choice in choices]
    if not near:
        from rapidfuzz import fuzz, process

        alike = process.extract(
            unclear.words,
            attribute.values,
            scorer=fuzz.ratio,
            processor=str.lower,
            score_cutoff=70,
            limit=_NEAR_ONES,
        )
        most = column.size if column.size <= 5 else _NEAR_ONES
        commonest = [
            attribute.values[code]
            for code in sorted((-column.totals).argsort(kind="stable")[:most])
        ]
        near = [
            value_words(value, attribute) for value in [found[0] for found in alike] or commonest
        ]
        if not alike and column.size > most:
            near.append("others")
    return f" I do have {listed(near, 'and')}." if near else ""


def _rows_for(attribute: str, search: Search) -> Rows:
    is_open = search.match_count and attribute not in search.constraints
    return search.rows if is_open else search.catalog.rows
