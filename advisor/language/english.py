"""The built-in interpreter: words, mentions, terms, scope, moves."""

from functools import cached_property

from advisor.catalog import Catalog, Kind, NumberColumn
from advisor.language.answers import Tone, answers
from advisor.language.commands import commands
from advisor.language.lexicon import Lexicon
from advisor.language.mentions import find_mentions
from advisor.language.requests import choice_of, requests
from advisor.language.scope import Clause, scoped_clauses
from advisor.language.senses import Name, Named
from advisor.language.setting import Setting
from advisor.language.terms import TermReader
from advisor.language.wishes import wishes
from advisor.moves import (
    AskDetail,
    Constraint,
    Critique,
    Problem,
    Proceed,
    SystemMove,
    Unclear,
    UserMove,
)

MOST_WORDS_LEFT_OUT = 4


class EnglishInterpreter:
    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog

    @cached_property
    def _lexicon(self) -> Lexicon:
        return Lexicon(self._catalog)

    def understand(self, text: str, after: SystemMove | None) -> list[UserMove]:
        lexicon, setting = self._lexicon, Setting.after(after)
        if spelled := self._spelled_answer(text, setting):
            return [spelled]
        mentions = find_mentions(text, lexicon, setting)
        clauses = scoped_clauses(TermReader(mentions, lexicon, setting).terms(), lexicon, setting)
        tone = Tone(clauses)
        named = {name.attribute for mention in mentions for name in mention.senses.names}
        if chosen := _chosen(setting, named, tone, clauses):
            return chosen
        moves = wishes(clauses, lexicon, setting)
        moves += self._requests(clauses, tone, setting)
        moves = answers(tone, moves, clauses, lexicon, setting) + moves
        moves += commands(tone, moves, clauses, setting)
        return list(dict.fromkeys(moves + self._leftovers(moves, clauses, tone, setting)))

    def _spelled_answer(self, text: str, setting: Setting) -> Constraint | None:
        """A value of the attribute asked about is that value, even if it is "none" or "Quit"."""
        column = self._catalog.columns.get(setting.asked or "")
        if column is None or isinstance(column, NumberColumn) or not setting.is_question:
            return None
        code = column.code(text.strip())
        if code is None or (
            text.strip().lower() == "yes" and column.attribute.kind is not Kind.YES_NO
        ):
            return None
        return Constraint(column.attribute.name, any_of=(column.values[code],))

    def _requests(self, clauses: list[Clause], tone: Tone, setting: Setting) -> list[UserMove]:
        items = [
            (t.sense, t.stance, c) for c in clauses for t in c.terms if isinstance(t.sense, Named)
        ]
        subject = items[0][0].item_id if items else setting.focus
        moves = [
            move
            for clause in clauses
            for move in requests(
                clause, self._lexicon, setting, clause.item.item_id if clause.item else subject
            )
        ]
        discussed = {move.item_id for move in moves if isinstance(move, AskDetail | Critique)}
        return moves + [
            choice_of(item, stance, clause, tone.approves, setting)
            for item, stance, clause in items
            if item.item_id not in discussed
        ]

    def _leftovers(
        self, moves: list[UserMove], clauses: list[Clause], tone: Tone, setting: Setting
    ) -> list[UserMove]:
        """Own up to the words that were not used."""
        terms = [term for clause in clauses for term in clause.terms]
        rare = [term.words for term in terms if term.is_rare and term.sense is None]
        words = " ".join(rare[:MOST_WORDS_LEFT_OUT])
        if moves:
            is_wish = any(isinstance(move, Constraint) for move in moves)
            return [Unclear(Problem.NOT_UNDERSTOOD, words)] if rare and is_wish else []
        unknown = [term.words for term in terms if not term.cues and term.sense is None]
        if setting.is_question and rare and len(unknown) <= 2 and not tone.has("proceed"):
            return [Unclear(Problem.MISSING_VALUE, " ".join(unknown), setting.asked)]
        if named := [
            term.attribute
            for term in terms
            if term.attribute in self._catalog.columns and not tone.has("proceed", "want")
        ]:
            return [Unclear(Problem.NEEDS_VALUE, attribute=named[0])]
        if tone.has("proceed", "want", "thanks", "okay", "noun", "unsure") and not rare:
            return [Proceed()]
        if setting.is_question and tone.has("yes"):
            return [Unclear(Problem.NEEDS_VALUE, attribute=setting.asked)]
        return [Unclear(Problem.NOT_UNDERSTOOD, words)]


def _chosen(setting: Setting, named: set[str], tone: Tone, clauses: list[Clause]) -> list[UserMove]:
    """The answer to "which did you mean?"."""
    if not all(isinstance(term.sense, Name) for clause in clauses for term in clause.things):
        return []
    takes_all = tone.has("both", "any") and not named
    return [choice for choice in setting.choices if takes_all or choice.attribute in named]
