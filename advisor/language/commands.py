"""Step 6: moves that steer the conversation: undo, start over, why, lists, help, goodbye."""

from itertools import pairwise

from advisor.language.clauses import Clause
from advisor.language.setting import Setting
from advisor.moves import (
    AcceptItem,
    AskBest,
    AskDetail,
    AskHelp,
    AskList,
    AskWhy,
    QueryValues,
    Quit,
    RejectItem,
    StartOver,
    Unclear,
    Undo,
    UserMove,
)


def commands(turn: Clause, said: list[UserMove], setting: Setting) -> list[UserMove]:
    said = [move for move in said if not isinstance(move, Unclear)]
    words = sum(not term.has("okay", "no") for term in turn.terms)

    def has(cue: str) -> bool:
        # Some words are commands only when they are all that is said: "back", "stop", "help".
        return turn.has(cue) or (words == 1 and not said and turn.has(f"{cue}_alone"))

    moves: list[UserMove] = [StartOver()] if has("start_over") else [Undo()] if has("undo") else []
    if has("why"):
        moves.append(AskWhy())
    elif has("help"):
        moves.append(AskHelp())
    elif not any(isinstance(move, QueryValues | AcceptItem | AskDetail) for move in said):
        moves += _listing(turn, said, setting)
    if moves or said:
        return moves
    # Thanks end the talk only when nothing is open and nothing more is asked.
    is_finished = (
        has("thanks")
        and setting.open is None
        and not turn.has("want", "what", "tell", "noun", "another")
    )
    return [Quit()] if has("bye") or is_finished else []


def _listing(turn: Clause, said: list[UserMove], setting: Setting) -> list[UserMove]:
    for cue, count in pairwise(turn.terms):
        if cue.has("show", "list", "tell") and count.number in range(1, 100):
            return [AskList(int(count.number or 1))]
    wants_more = turn.has("another", "another_alone") and RejectItem() in said
    if turn.has("list") or (wants_more and len(setting.on_show) > 1):
        return [AskList()]
    is_usual = turn.has("usual") and not turn.has("no") and not said
    if (turn.has("pick") or is_usual) and not any(isinstance(move, AskBest) for move in said):
        return [AskList(1)]
    asks_options = any(
        t.has("options") and (turn.has("what") or not t.has("is_there")) for t in turn.terms
    )
    if asks_options and not said and not turn.has("proceed", "bye"):
        return [AskList()] if setting.on_show else [QueryValues(setting.asked)]
    return []
