"""The built-in interpreter: words, mentions, terms, clauses, scope, moves."""

from advisor.catalog import Catalog, Kind, NumberColumn
from advisor.language.answers import answers
from advisor.language.clauses import Clause, split_clauses
from advisor.language.commands import commands
from advisor.language.context import Earlier
from advisor.language.leftovers import leftovers
from advisor.language.lexicon import Lexicon
from advisor.language.line import Line
from advisor.language.mentions import Mention, find_mentions
from advisor.language.requests import requests
from advisor.language.scope import mark_scope
from advisor.language.setting import Setting
from advisor.language.terms import read_terms
from advisor.language.wishes import wishes
from advisor.moves import Constraint, SystemMove, UserMove


class EnglishInterpreter:
    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self._lexicon = Lexicon(catalog)

    def understand(self, text: str, after: SystemMove | None, earlier: Earlier) -> list[UserMove]:
        lexicon, setting = self._lexicon, Setting.after(after, earlier)
        mentions = find_mentions(text, lexicon, setting)
        if direct := _choice_made(mentions, setting) or self._spelled_answer(text, setting):
            return direct
        clauses = split_clauses(read_terms(Line(mentions, lexicon, setting)))
        mark_scope(clauses, lexicon, setting)
        turn = Clause([term for clause in clauses for term in clause.terms])
        moves = wishes(clauses, lexicon, setting) + requests(clauses, turn, lexicon, setting)
        moves = answers(turn, moves, lexicon, setting) + moves
        moves += commands(turn, moves, setting)
        return list(dict.fromkeys(moves + leftovers(turn, moves, lexicon, setting)))

    def _spelled_answer(self, text: str, setting: Setting) -> list[UserMove]:
        """A value of the attribute asked about is that value, even if it is "none" or "Quit"."""
        column = self._catalog.columns.get(setting.asked or "")
        if column is None or isinstance(column, NumberColumn) or not setting.is_question:
            return []
        code = column.code(text.strip())
        # To "Do you want parking?", yes means any kind of it.
        is_general = (
            text.strip().lower() == "yes"
            and column.attribute.kind is not Kind.YES_NO
            and column.size > 2
        )
        if code is None or (is_general and column.attribute.name in self._lexicon.features):
            return []
        return [Constraint(column.attribute.name, any_of=(column.values[code],))]


def _choice_made(mentions: list[Mention], setting: Setting) -> list[UserMove]:
    """The answer to "is that about the food or the service?"."""
    if not setting.choices or any(m.senses.values or m.number is not None for m in mentions):
        return []
    named = {name.attribute for mention in mentions for name in mention.senses.names}
    takes_all = not named and any(mention.senses.cues & {"both", "all"} for mention in mentions)
    return [choice for choice in setting.choices if takes_all or choice.attribute in named]
