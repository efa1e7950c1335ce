"""A language model as the interpreter, with the built-in one as its fallback."""

import logging
import time

from advisor.catalog import Catalog
from advisor.language.generation.phrases import printable
from advisor.language.model.answers import ANSWER_SCHEMA, parse_moves
from advisor.language.model.client import Model, ModelClient, ModelError
from advisor.language.model.prompt import PromptWriter
from advisor.language.understanding.context import Context
from advisor.language.understanding.interpreter import DefaultInterpreter, context_for
from advisor.language.understanding.lexicon.cues import Cue, cue_phrases
from advisor.language.understanding.lexicon.phrases import stems_of
from advisor.moves import Problem, SystemMove, Unclear, UserMove, shown_item_ids

_PLAIN_CUES = {
    *(Cue.YES, Cue.OKAY, Cue.NO),
    *(Cue.BYE, Cue.BYE_ALONE, Cue.UNDO, Cue.UNDO_ALONE, Cue.START_OVER, Cue.HELP, Cue.HELP_ALONE),
}


class ModelInterpreter:
    """An interpreter that calls a model at most once for an utterance. Threads may share one."""

    def __init__(self, catalog: Catalog, model: Model) -> None:
        self._catalog = catalog
        self._client = ModelClient(model)
        self._built_in = DefaultInterpreter(catalog)
        self._prompts = PromptWriter(catalog)

    def understand(
        self, text: str, after: SystemMove | None, context: Context | None = None
    ) -> list[UserMove]:
        """Return the model's moves or, if it fails, the built-in interpreter's with a notice."""
        context = context or context_for(self._catalog, after, time.time())
        if _is_plain(text, context):
            moves = self._built_in.understand(text, after, context)
            if not any(isinstance(move, Unclear) for move in moves):
                return moves
        try:
            answer = self._client.ask(self._prompts.prompt(text, context), ANSWER_SCHEMA)
            return parse_moves(answer, text, self._catalog)
        except ModelError as error:
            logging.getLogger("advisor").warning("%s", printable(str(error)))
            notice = Unclear(Problem.MODEL_FAILED, error.outcome)
            return [*self._built_in.understand(text, after, context), notice]


def _is_plain(text: str, context: Context) -> bool:
    """Return whether a text is only a yes, a no, a command, a list's number or an exact value."""
    utterance = text.strip().rstrip(".!")
    if utterance.isdecimal():
        return len(shown_item_ids(context.open)) > 1
    columns = context.search.catalog.columns.values()
    is_value = any(column.has_words and column.code(utterance) is not None for column in columns)
    return is_value or not _PLAIN_CUES.isdisjoint(cue_phrases()[stems_of(utterance)])
