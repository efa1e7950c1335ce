"""The advisor's moves as text."""

from advisor.catalog import Catalog
from advisor.language.generation.acknowledgements import acknowledgement
from advisor.language.generation.alternatives import (
    alternatives_words,
    place_among_namesakes,
    short_name,
)
from advisor.language.generation.clarifications import HELP, problem_sentences
from advisor.language.generation.comparisons import comparison_words
from advisor.language.generation.context import ReplyContext
from advisor.language.generation.describer import Describer
from advisor.language.generation.explanations import explanation
from advisor.language.generation.labels import with_article
from advisor.language.generation.memory_words import broken_rules, remembered, rule_changes
from advisor.language.generation.offers import WHICH_ONE, listing, offer, offer_question
from advisor.language.generation.phrases import printable
from advisor.language.generation.profile_words import memory_answer
from advisor.language.generation.questions import choices, question
from advisor.language.generation.quotations import quotation_words, quotations_for
from advisor.language.generation.relaxations import concession, no_match
from advisor.language.generation.time_and_place import detail_answer, unknown_hours
from advisor.moves import (
    AttemptConstrain,
    Clarify,
    Close,
    CompareItems,
    Describe,
    Explain,
    ListItems,
    Problem,
    ProvideDetail,
    ProvideValues,
    RecommendItem,
    SuggestConstraints,
    SuggestRelax,
    SystemMove,
    TellMemory,
    Unclear,
)
from advisor.policies.reasons import Reason
from advisor.retrieval import Search

_SHALL_I_ERASE = (
    "Shall I erase all that I know about you, with this conversation? That can't be undone."
)


class Speaker:
    """Words the replies about one catalog. Conversations may share one."""

    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self.describe = Describer(catalog)

    def reply(self, move: SystemMove, context: ReplyContext) -> str:
        """What the turn changed, what could not be used, and then the move itself."""
        if isinstance(move, Close):
            return printable(self._farewell(move, context))
        sentences = [
            *acknowledgement(move.open, context, self.describe),
            *problem_sentences(context.problems, self.describe, context.search),
            unknown_hours(context, self.describe),
        ]
        if move.open is move:
            sentences.append(self._proposal(move, context))
        else:
            sentences += self._side_answer(move, context)
        return printable(" ".join(filter(None, sentences)))

    def problem(self, unclear: Unclear, search: Search) -> str:
        """What could not be taken, and what to try instead."""
        return printable(" ".join(problem_sentences([unclear], self.describe, search)))

    def _proposal(self, move: SystemMove | None, context: ReplyContext) -> str:
        search, describe = context.search, self.describe
        match move:
            case AttemptConstrain(attribute):
                return question(self._catalog.columns[attribute], context.values)
            case RecommendItem():
                return offer(move, context, describe)
            case ListItems():
                return listing(move, context, describe)
            case SuggestConstraints(suggested):
                thing = with_article(describe.things(suggested, one=True))
                return f"Would you like {thing}{' again' * (move.reason == Reason.USUAL_WISHES)}?"
            case SuggestRelax():
                return f"{no_match(search, describe)} {concession(move, search, describe)}"
        return f"{no_match(search, describe)} You can change something, start over or quit."

    def _side_answer(self, move: SystemMove, context: ReplyContext) -> list[str]:
        match move:
            case ProvideValues(name, values):
                answer = choices(self._catalog.columns[name], values)
                if move.open == AttemptConstrain(name):
                    return [answer]
                context = context._replace(values=())
            case ProvideDetail():
                answer = detail_answer(move, context, self.describe)
            case CompareItems():
                answer = comparison_words(move, context, self.describe)
            case TellMemory("erasing"):
                return [_SHALL_I_ERASE]
            case TellMemory() if context.profile:
                answer = memory_answer(move, context.profile, self.describe)
            case Explain():
                answer = explanation(move, context.search, self.describe)
            case Clarify(problems) if any(p.problem.asks_back for p in problems):
                return self._which_namesake(move)
            case Clarify(problems) if problems and context.problems:
                answer = self._mentions(move)
            case Clarify(problems) if problems:
                answer = self.problem(problems[0], context.search)
            case _:
                answer = HELP
        return [answer, self._reminder(move.open, context)]

    def _which_namesake(self, move: Clarify) -> list[str]:
        """A name is not enough to ask back about one of two branches or editions."""
        doubts = (p.words for p in move.problems if p.problem is Problem.UNSURE_CHOICE)
        places = (place_among_namesakes(item_id, move.open, self._catalog) for item_id in doubts)
        return [f"I mean {place}." for place in places if place]

    def _mentions(self, move: Clarify) -> str:
        """What the offer's text says of something that no column is about."""
        if not isinstance(move.open, RecommendItem):
            return ""
        asked = tuple(p.words for p in move.problems if p.problem is Problem.MISSING_ATTRIBUTE)
        found = quotations_for(self._catalog, [Describe(asked)], move.open.item_id)
        return quotation_words(found, self.describe).replace("Its", "This one's", 1)

    def _reminder(self, pending: SystemMove | None, context: ReplyContext) -> str:
        """The open question again; an offer that was already made, in short."""
        if isinstance(pending, Close):
            return ""
        if isinstance(pending, RecommendItem) and context.topic not in (None, pending.item_id):
            name = short_name(context.topic or "", pending, self._catalog)
            again = self._alternatives_again(pending, context)
            return f"{again} Would you like {name} instead?".lstrip()
        if isinstance(pending, RecommendItem) and not context.has_new_wish:
            again = self._alternatives_again(pending, context)
            return f"{again} {offer_question(pending, self.describe)}".lstrip()
        if (
            isinstance(pending, ListItems)
            and pending == context.answered
            and not context.has_new_wish
        ):
            return WHICH_ONE
        if isinstance(pending, SuggestRelax) and context.acts == {"ask_why"}:
            return concession(pending, context.search, self.describe)
        return self._proposal(pending, context)

    def _alternatives_again(self, pending: RecommendItem, context: ReplyContext) -> str:
        """Only if they have changed, or if the user pointed at none of them clearly."""
        is_lost = any(unclear.problem is Problem.WHICH_ITEM for unclear in context.problems)
        if pending == context.answered and not is_lost:
            return ""
        return alternatives_words(pending, context.search, self.describe)

    def _farewell(self, move: Close, context: ReplyContext) -> str:
        if context.acts == {"proceed"}:
            return "Glad to help."
        search, describe = context.search, self.describe
        failures = [p for p in context.problems if p.problem is Problem.MODEL_FAILED]
        told = problem_sentences(failures, describe, search)
        told += [remembered(taken, search, describe) for taken in context.taken]
        told += rule_changes(context, describe) if context.taken else ()
        if move.item_id is None:
            told.append("Goodbye.")
        else:
            name = self._catalog.item(move.item_id).name
            told += [f"{name} it is.", broken_rules(search, move.item_id, describe), "Enjoy!"]
        return " ".join(filter(None, told))
