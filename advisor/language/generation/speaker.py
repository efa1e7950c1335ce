"""The entry point of generation: it picks the wording for each system move."""

from advisor.catalog import Catalog
from advisor.language.generation.acknowledgements import acknowledgement_sentences
from advisor.language.generation.alternatives import (
    alternatives_words,
    ordinal_if_ambiguous,
    short_name,
)
from advisor.language.generation.clarifications import HELP, problem_sentences
from advisor.language.generation.comparisons import comparison_words
from advisor.language.generation.context import ReplyContext
from advisor.language.generation.explanations import explanation_words
from advisor.language.generation.labels import with_article
from advisor.language.generation.memory_words import (
    broken_rule_warning,
    memory_acknowledgement,
    rule_changes,
)
from advisor.language.generation.offers import WHICH_ONE, list_words, offer_question, offer_words
from advisor.language.generation.phrases import printable
from advisor.language.generation.profile_words import memory_answer
from advisor.language.generation.questions import options_answer, question_words
from advisor.language.generation.quotations import find_quotations, quotation_words
from advisor.language.generation.relaxations import no_match_sentence, relaxation_question
from advisor.language.generation.time_and_place import detail_answer, unknown_hours_notice
from advisor.language.generation.verbalizer import Verbalizer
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

_WAYS_OUT = "You can change something, start over or quit."
_SHALL_I_ERASE = (
    "Shall I erase all that I know about you, with this conversation? That can't be undone."
)


class Speaker:
    """The generator of the replies about one catalog. Conversations may share one.

    Attributes:
        describe: The wording of the catalog's columns and wishes.
    """

    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self.describe = Verbalizer(catalog)

    def reply(self, move: SystemMove, context: ReplyContext) -> str:
        """Word a reply: what the turn changed, what could not be used, and then the move itself.

        Args:
            move: What the advisor does.
            context: The search after the turn, and what the user did in it.

        Returns:
            The text, without any character that a terminal would obey.
        """
        if isinstance(move, Close):
            return printable(self._farewell(move, context))
        sentences = [
            *acknowledgement_sentences(move.open, context, self.describe),
            *problem_sentences(context.problems, self.describe, context.search),
            unknown_hours_notice(context, self.describe),
        ]
        if move.open is move:
            sentences.append(self._proposal(move, context))
        else:
            sentences += self._side_answer(move, context)
        return printable(" ".join(filter(None, sentences)))

    def problem(self, unclear: Unclear, search: Search) -> str:
        """Word one problem with the user's turn, and say what to try instead."""
        return printable(" ".join(problem_sentences([unclear], self.describe, search)))

    def _proposal(self, move: SystemMove | None, context: ReplyContext) -> str:
        search, verbalizer = context.search, self.describe
        match move:
            case AttemptConstrain(attribute):
                return question_words(self._catalog.columns[attribute], context.values)
            case RecommendItem():
                return offer_words(move, context, verbalizer)
            case ListItems():
                return list_words(move, context, verbalizer)
            case SuggestConstraints(suggested):
                thing = with_article(verbalizer.items_phrase(suggested, one=True))
                again = " again" if move.reason == Reason.USUAL_WISHES else ""
                return f"Would you like {thing}{again}?"
            case SuggestRelax():
                question = relaxation_question(move, search, verbalizer)
                return f"{no_match_sentence(search, verbalizer)} {question}"
        return f"{no_match_sentence(search, verbalizer)} {_WAYS_OUT}"

    def _side_answer(self, move: SystemMove, context: ReplyContext) -> list[str]:
        match move:
            case ProvideValues(name, values):
                answer = options_answer(self._catalog.columns[name], values)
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
                answer = explanation_words(move, context.search, self.describe)
            case Clarify(problems) if any(p.problem.needs_answer for p in problems):
                return self._which_item_is_meant(move)
            case Clarify(problems) if problems and context.problems:
                answer = self._mentions(move)
            case Clarify(problems) if problems:
                answer = self.problem(problems[0], context.search)
            case _:
                answer = HELP
        return [answer, self._reminder(move.open, context)]

    def _which_item_is_meant(self, move: Clarify) -> list[str]:
        """Say which item a doubtful choice is about, where two on offer share a name."""
        doubts = (p.words for p in move.problems if p.problem is Problem.UNSURE_CHOICE)
        places = (ordinal_if_ambiguous(item_id, move.open, self._catalog) for item_id in doubts)
        return [f"I mean {place}." for place in places if place]

    def _mentions(self, move: Clarify) -> str:
        """Quote what the offer's text says of something that no column is about."""
        if not isinstance(move.open, RecommendItem):
            return ""
        asked = tuple(p.words for p in move.problems if p.problem is Problem.MISSING_ATTRIBUTE)
        found = find_quotations(self._catalog, [Describe(asked)], move.open.item_id)
        return quotation_words(found, self.describe).replace("Its", "This one's", 1)

    def _reminder(self, pending: SystemMove | None, context: ReplyContext) -> str:
        """Repeat the open proposal after a side answer, in short if the user has just seen it."""
        match pending:
            case Close():
                return ""
            case RecommendItem() if context.topic not in (None, pending.item_id):
                name = short_name(context.topic or "", pending, self._catalog)
                again = self._alternatives_again(pending, context)
                return f"{again} Would you like {name} instead?".lstrip()
            case RecommendItem() if not context.has_new_wish:
                again = self._alternatives_again(pending, context)
                return f"{again} {offer_question(pending, self.describe)}".lstrip()
            case ListItems() if pending == context.answered and not context.has_new_wish:
                return WHICH_ONE
            case SuggestRelax() if context.acts == {"ask_why"}:
                return relaxation_question(pending, context.search, self.describe)
        return self._proposal(pending, context)

    def _alternatives_again(self, pending: RecommendItem, context: ReplyContext) -> str:
        """Name the alternatives if they have changed, or if it is unclear which was meant."""
        is_lost = any(unclear.problem is Problem.WHICH_ITEM for unclear in context.problems)
        if pending == context.answered and not is_lost:
            return ""
        return alternatives_words(pending, context.search, self.describe)

    def _farewell(self, move: Close, context: ReplyContext) -> str:
        if context.acts == {"proceed"}:
            return "Glad to help."
        search, verbalizer = context.search, self.describe
        failures = [p for p in context.problems if p.problem is Problem.MODEL_FAILED]
        sentences = problem_sentences(failures, verbalizer, search)
        sentences += [memory_acknowledgement(taken, search, verbalizer) for taken in context.taken]
        sentences += rule_changes(context, verbalizer) if context.taken else ()
        if move.item_id is None:
            sentences.append("Goodbye.")
        else:
            name = self._catalog.item(move.item_id).name
            sentences += [
                f"{name} it is.",
                broken_rule_warning(search, move.item_id, verbalizer),
                "Enjoy!",
            ]
        return " ".join(filter(None, sentences))
