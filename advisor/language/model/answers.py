"""The JSON schema of a model's answer to an utterance, and the parsing of that into moves."""

from collections.abc import Iterator
from dataclasses import fields, replace
from typing import Any

from advisor.catalog import Catalog
from advisor.catalog.search.folding import fold
from advisor.errors import AdvisorError
from advisor.language.model.client import UnusableAnswerError
from advisor.moves import Constraint, Describe, Problem, Unclear, UserMove, move_from_dict
from advisor.moves.base import MOVE_TYPES
from advisor.moves.json_schema import merged_moves_schema, object_schema

MOST_MOVES = 30
_ACTS = [act for act, move in MOVE_TYPES.items() if issubclass(move, UserMove)]
# Keys that the advisor fills in, and a model may not.
_RESERVED_KEYS = ("choices", "wishes")
# Merged, since a provider may refuse a schema with many optional keys: Anthropic takes 24.
_MOVES_SCHEMA = merged_moves_schema(_ACTS, without=_RESERVED_KEYS)
ANSWER_SCHEMA = object_schema({"moves": _MOVES_SCHEMA}, ["moves"])
# The other problems state a fact about the catalog, which only the engine can know.
_ALLOWED_PROBLEMS = (Problem.NOT_UNDERSTOOD, Problem.MISSING_ATTRIBUTE, Problem.WHICH_ITEM)


def parse_moves(answer: dict[str, Any], utterance: str, catalog: Catalog) -> list[UserMove]:
    """Parse the user moves in a model's answer. The dialogue checks them later, like any others.

    Raises:
        UnusableAnswerError: The answer is not a list of user moves.
    """
    given = answer.get("moves")
    if not isinstance(given, list) or len(given) > MOST_MOVES:
        raise UnusableAnswerError(f'"moves" is not a list of up to {MOST_MOVES} moves')
    moves = [
        _sanitize_unclear(utterance, m) if isinstance(m, Unclear) else m
        for m in map(_parse_move, given)
    ]
    return [part for move in _mark_additions(moves) for part in _split_off_guesses(move, catalog)]


def _parse_move(plain: Any) -> UserMove:
    if not isinstance(plain, dict) or plain.get("act") not in _ACTS:
        raise UnusableAnswerError(f"{plain!r:.80} is not a user's move")
    own = {key.name for key in fields(MOVE_TYPES[plain["act"]])}
    # Some providers fill in every key of the schema, so 0 or false counts only in the act's keys.
    given = {
        key: value
        for key, value in plain.items()
        if key not in _RESERVED_KEYS and (value or (key in own and value == 0))
    }
    try:
        move: UserMove = move_from_dict(given)
    except AdvisorError as error:
        raise UnusableAnswerError(error) from None
    return move


def _sanitize_unclear(utterance: str, unclear: Unclear) -> Unclear:
    """Keep only a problem that a model may report, and only words that the user said.

    The reply repeats the words, so they must not be the model's own.
    """
    problem = unclear.problem if unclear.problem in _ALLOWED_PROBLEMS else Problem.NOT_UNDERSTOOD
    return Unclear(problem, unclear.words if fold(unclear.words) in fold(utterance) else "")


def _mark_additions(moves: list[UserMove]) -> Iterator[UserMove]:
    """Mark a second wish about a column as adding to the first, instead of replacing it."""
    seen = set()
    for move in moves:
        if isinstance(move, Constraint | Describe) and not move.always:
            about = move.act, move.key, move.soft
            move = replace(move, also=True) if about in seen else move
            seen.add(about)
        yield move


def _split_off_guesses(move: UserMove, catalog: Catalog) -> list[UserMove]:
    """Split from a constraint the values that the catalog lacks, as a wish of their own.

    A model sees only some values, and one that it guessed must not cost the rest of the wish. The
    dialogue refuses the guesses, and explains why.
    """
    if not isinstance(move, Constraint) or move.attribute not in catalog.columns:
        return [move]
    spelled = catalog.columns[move.attribute].canonical_value
    parts = move.any_of, move.all_of, move.none_of
    any_of, all_of, none_of = (tuple(v for v in part if spelled(v) is not None) for part in parts)
    guesses = tuple(value for part in parts for value in part if spelled(value) is None)
    if not guesses or not (any_of or all_of or none_of):
        return [move]
    known = replace(move, any_of=any_of, all_of=all_of, none_of=none_of)
    return [known, Constraint(move.attribute, guesses)]
