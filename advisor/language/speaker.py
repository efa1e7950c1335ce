"""The advisor's moves as text."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from advisor.catalog import Attribute, Catalog, Kind, Value
from advisor.catalog.topics import topic_of
from advisor.language.clarifications import HELP, problem_words
from advisor.language.explanations import explanation, ordering_words
from advisor.language.item_words import detail_words, introduction
from advisor.language.phrases import (
    Describer,
    count_words,
    listed,
    printable,
    range_words,
    value_words,
    with_article,
)
from advisor.moves import (
    AttemptConstrain,
    Clarify,
    Close,
    Constraint,
    Explain,
    ListItems,
    Problem,
    ProvideDetail,
    ProvideRelax,
    ProvideValues,
    RecommendItem,
    RejectConstrain,
    SuggestConstraints,
    SuggestRelax,
    SystemMove,
    Unclear,
    UserMove,
)
from advisor.retrieval import Search

_NARROWING = {"provide_constrain", "accept_suggestion", "critique"}
_WHICH_ONE = "Which one would you like?"
_ACKNOWLEDGEMENTS = {
    "undo": "Okay, I took that back.",
    "start_over": "Let's start over.",
    "reject_relax": "Okay, we'll keep that.",
}


class Said(NamedTuple):
    """What a reply draws on, besides its move."""

    search: Search
    taken: Sequence[UserMove]
    problems: Sequence[Unclear]
    details: tuple[str, ...]  # columns that were asked for; "" stands for all
    values: tuple[Value, ...]  # likely answers


class Speaker:
    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self.describe = Describer(catalog)
        self._questions = {name: _question(c.attribute) for name, c in catalog.columns.items()}

    def reply(self, move: SystemMove, said: Said) -> str:
        if isinstance(move, Close):
            return printable(self._farewell(move))
        sentences = [*self._acknowledgement(move.open, said)]
        for problem in said.problems[:3]:
            sentences.append(problem_words(problem, self.describe, said.search))
        if move.open is move:
            sentences.append(self._proposal(move, said))
        else:
            sentences += self._side_answer(move, said)
        return printable(" ".join(filter(None, sentences)))

    def _acknowledgement(self, proposal: SystemMove | None, said: Said) -> Iterator[str]:
        acts = [move.act for move in said.taken]
        yield from (words for act, words in _ACKNOWLEDGEMENTS.items() if act in acts)
        yield from self._rules(said)
        waived = [
            self.describe.label(m.attribute)
            for m in said.taken
            if isinstance(m, RejectConstrain | ProvideRelax)
        ]
        # An offer or a dead end describes the whole search itself.
        asks = isinstance(proposal, AttemptConstrain | SuggestConstraints)
        if asks and said.search.wishes and not _NARROWING.isdisjoint(acts):
            things = self.describe.things(said.search.wishes)
            yield f"Okay, {things}{', any ' + listed(waived) if waived else ''}."
        elif waived:
            yield f"Okay, never mind the {listed(waived)}."
        if "ask_detail" in acts and said.details and not isinstance(proposal, RecommendItem):
            yield f"I'll tell you as soon as I have {with_article(self.describe.noun)} for you."

    def _rules(self, said: Said) -> Iterator[str]:
        """Standing rules are told at the opening, and whenever they change."""
        rules = said.search.rules
        is_new = any(isinstance(move, Constraint) and move.always for move in said.taken)
        if rules and (is_new or not (said.taken or said.problems)):
            lead = "From now on" if is_new else "As always"
            yield f"{lead}, I'll keep to {self.describe.things(rules.values())}."
        if any(isinstance(move, ProvideRelax) and move.always for move in said.taken):
            yield "That is no longer a rule."

    def _proposal(self, move: SystemMove | None, said: Said) -> str:
        search, describe = said.search, self.describe
        match move:
            case AttemptConstrain(attribute):
                return self._ask(attribute, said.values)
            case RecommendItem(item_id):
                item = self._catalog.item(item_id)
                details = detail_words(item, said.details, describe) + " " if said.details else ""
                offer = f"{self._lead(said)} {introduction(item, describe)}."
                return f"{offer} {details}Does that sound all right?"
            case ListItems():
                return f"I know {self._matches(search)}. {self._list(move)}\n{_WHICH_ONE}"
            case SuggestConstraints(suggested):
                return f"Would you like {with_article(describe.things(suggested, one=True))} again?"
            case SuggestRelax():
                return f"{self._none(search)} {self._concession(move)}"
        return f"{self._none(search)} You can change something, start over or quit."

    def _list(self, move: ListItems) -> str:
        lines = [
            f"{number}. {introduction(self._catalog.item(item_id), self.describe)}"
            for number, item_id in enumerate(move.item_ids, 1)
        ]
        if not move.split:
            return "\n".join(["The best for you:", *lines])
        first, second = lines[: move.split], lines[move.split :]
        return "\n".join(["Here are two selections.", "One:", *first, "The other:", *second])

    def _concession(self, move: SuggestRelax) -> str:
        dropped = [
            f"the {self.describe.label(name)}" for name in (move.attribute, *move.along_with)
        ]
        change = f"drop {listed(dropped, 'and')}"
        if move.widened:
            attribute = self._catalog.columns[move.attribute].attribute
            change = f"widen {dropped[0]} to {range_words(move.widened, attribute)}"
        gain = f" That gives {count_words(move.frees)}." if move.frees else ""
        return f"Shall I {change}?{gain}"

    def _ask(self, name: str, values: tuple[Value, ...]) -> str:
        question = self._questions[name]
        if "{examples}" not in question:
            return question
        attribute = self._catalog.columns[name].attribute
        examples = [value_words(value, attribute) for value in values]
        if attribute.kind in (Kind.CHOICE, Kind.LIST) and len(attribute.values) > len(values) >= 5:
            examples.append("another")
        return question.replace("{examples}", listed(examples)).replace(": ?", "?")

    def _lead(self, said: Said) -> str:
        search = said.search
        if search.ordering:
            return f"Of {self._matches(search)}, {ordering_words(search, self.describe)} is"
        if said.taken and all(move.act == "reject_item" for move in said.taken):
            return "The last one is" if search.match_count == 1 else "Another is"
        if not search.constraints and search.match_count > 1:
            return "My best guess is"
        return f"I know {self._matches(search)}. {'It' if search.match_count == 1 else 'One'} is"

    def _matches(self, search: Search) -> str:
        things = self.describe.things(search.wishes, one=search.match_count == 1)
        return f"{count_words(search.match_count)} {things}"

    def _none(self, search: Search) -> str:
        things = self.describe.things(search.wishes)
        if search.match_count:
            return f"I have nothing to propose among the {things}."
        return f"I know no {'other ' if search.is_exhausted else ''}{things}."

    def _side_answer(self, move: SystemMove, said: Said) -> list[str]:
        match move:
            case ProvideValues(name, values):
                attribute = self._catalog.columns[name].attribute
                words = listed([value_words(value, attribute) for value in values], "and")
                some = (
                    "Some examples are"
                    if len(values) < len(attribute.values)
                    else "The choices are"
                )
                answer = (
                    f"{some} {words}."
                    if values
                    else f"The {attribute.label} is not known for any of these."
                )
                if move.open == AttemptConstrain(name):
                    return [answer]
                return [answer, self._reminder(move.open, said._replace(values=()))]
            case ProvideDetail(item_id, attributes):
                answer = detail_words(self._catalog.item(item_id), attributes, self.describe)
            case Explain():
                answer = explanation(move, said.search, self.describe)
            case Clarify(problems) if any(
                problem.problem is Problem.AMBIGUOUS for problem in problems
            ):
                return []
            case Clarify(problems) if problems:
                answer = (
                    "" if said.problems else problem_words(problems[0], self.describe, said.search)
                )
            case _:
                answer = HELP
        return [answer, self._reminder(move.open, said)]

    def _reminder(self, pending: SystemMove | None, said: Said) -> str:
        """The open question again; an offer that was already made, in short."""
        if not _NARROWING.isdisjoint(move.act for move in said.taken):
            return self._proposal(pending, said)
        if isinstance(pending, RecommendItem):
            return f"Does {self._catalog.item(pending.item_id).name} sound all right?"
        return _WHICH_ONE if isinstance(pending, ListItems) else self._proposal(pending, said)

    def _farewell(self, move: Close) -> str:
        if move.item_id is None:
            return "Goodbye."
        return f"{self._catalog.item(move.item_id).name} it is. Enjoy!"


def _question(attribute: Attribute) -> str:
    if attribute.question:
        return attribute.question
    if attribute.kind is Kind.YES_NO:
        return f"Should it have {attribute.label}: yes, no or either way?"
    usual = topic_of(attribute.label, attribute.kind).question
    return (usual or "What {label} would you like: {examples}?").replace("{label}", attribute.label)
