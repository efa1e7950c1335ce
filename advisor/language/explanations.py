"""The answer to "why?"."""

from advisor.language.phrases import Describer, with_article
from advisor.moves import (
    AskBest,
    AttemptConstrain,
    Explain,
    QuitStartMod,
    RecommendItem,
    SuggestConstraints,
    SuggestRelax,
)
from advisor.moves.system import Proposal
from advisor.retrieval import Search


def explanation(move: Explain, search: Search, describe: Describer) -> str:
    reason = move.pending.reason if isinstance(move.pending, Proposal) else ""
    because = f"because {reason}" if reason else "to narrow the search"
    match move.pending:
        case AttemptConstrain(name):
            return f"I ask about the {describe.label(name)} {because}."
        case SuggestConstraints():
            return f"I suggest it {because}."
        case SuggestRelax(name):
            picked = f"I picked the {describe.label(name)} {because}"
            return f"Nothing meets all your wishes. {picked if reason else 'One must give'}."
        case QuitStartMod() if search.is_exhausted:
            return "You have turned down all that fit."
        case QuitStartMod():
            return "Nothing meets all your wishes, and what I may relax would not help."
    sentences = []
    if search.wishes:
        subject = "It is" if isinstance(move.pending, RecommendItem) else "Each is"
        wanted = with_article(describe.things(search.wishes, one=True))
        sentences.append(f"{subject} {wanted}, as you asked.")
    if search.ordering:
        sentences.append(f"You asked for {ordering_words(search, describe)}.")
    if move.tastes:
        sentences.append(f"You have gone for {describe.things(move.tastes)} before, like this one.")
    if reason:
        sentences.append(f"I offer it now {because}.")
    return " ".join(sentences) or "You have asked for nothing in particular, so any would do."


def ordering_words(search: Search, describe: Describer) -> str:
    if isinstance(search.ordering, AskBest):
        end = "highest" if search.ordering.direction == "more" else "lowest"
        return f"the one with the {end} {describe.label(search.ordering.attribute)}"
    return "the most similar"
