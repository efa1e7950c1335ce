"""Replies that are read as a whole, so that their separate words make no wishes."""

from collections.abc import Iterator

from advisor.language.understanding.acts.acceptance import (
    accept_named,
    accept_offer,
    is_acceptance,
    is_because,
)
from advisor.language.understanding.acts.parse import Parse
from advisor.language.understanding.lexicon.cues import Cue
from advisor.language.understanding.lexicon.senses import Wish
from advisor.language.understanding.scope.clauses import Clause
from advisor.language.understanding.scope.terms import Stance
from advisor.moves import Constraint, UserMove


def choice_of_column(parse: Parse) -> Iterator[UserMove]:
    """Read the answer to "Is that about the food or the service?"."""
    if any(isinstance(term.sense, Wish) for term in parse.whole.terms):
        return
    named = {mention.name.attribute for mention in parse.utterance.mentions}
    takes_all = not named and parse.whole.has(Cue.BOTH, Cue.ALL)
    yield from (wish for wish in parse.context.choices if takes_all or wish.attribute in named)


def spelled_answer(parse: Parse) -> Iterator[UserMove]:
    """Read an exact value of the attribute asked about, even if it is "none" or "Quit"."""
    column = parse.catalog.columns.get(parse.context.asked or "")
    if column is None or column.is_numeric or not parse.context.is_question:
        return
    name, text = column.attribute.name, parse.utterance.original.strip()
    if text.lower() == "yes" and column.size > 2 and name in parse.lexicon.features:
        return  # to "Do you want parking?", yes means any kind of it
    if (value := column.canonical_value(text)) is not None:
        yield Constraint(name, any_of=(value,))


def choice_with_a_reason(parse: Parse) -> Iterator[UserMove]:
    """Read "the third, since it is closest to work", where the reason wishes for nothing."""
    whole = parse.whole
    if not _gives_a_reason(whole) or whole.has(Cue.WANT, Cue.SOMETHING):
        return
    wanted = [(term, term.item) for term in whole.terms if term.item and term.stance is Stance.WANT]
    if wanted:
        mention, item = wanted[-1]
        if not item.others and is_acceptance(parse, mention):
            yield accept_named(item, parse)
    elif not whole.item and len(parse.context.on_show) == 1 and is_acceptance(parse):
        yield accept_offer(parse)


def _gives_a_reason(whole: Clause) -> bool:
    """Return True for "because" and "so", and for "it's dear, but I'll take it"."""
    buts = (term for term in whole.terms if term.has(Cue.BUT))
    return whole.has(Cue.SO) or any(is_because(t) or whole.after(t).has(Cue.TAKE) for t in buts)
