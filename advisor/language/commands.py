"""Step 5d: moves that steer the conversation: undo, start over, why, lists, help, goodbye."""

from advisor.language.answers import Tone
from advisor.language.scope import Clause
from advisor.language.setting import Setting
from advisor.moves import (
    AcceptItem,
    AskHelp,
    AskList,
    AskWhy,
    Constraint,
    QueryValues,
    Quit,
    StartOver,
    Unclear,
    Undo,
    UserMove,
)


def commands(
    tone: Tone, said: list[UserMove], clauses: list[Clause], setting: Setting
) -> list[UserMove]:
    terms = [term for clause in clauses for term in clause.terms]
    substance = [move for move in said if not isinstance(move, Unclear)]
    # Some words are commands only when they are all that is said: "back", "stop", "help".
    alone = not substance and sum(not term.has("okay", "thanks", "no") for term in terms) <= 1
    moves: list[UserMove] = []
    if tone.has("start_over"):
        moves.append(StartOver())
    elif tone.has("undo") or (alone and tone.has("undo_alone")):
        moves.append(Undo())
    if tone.has("why"):
        moves.append(AskWhy())
    elif tone.has("help") or (alone and tone.has("help_alone")):
        moves.append(AskHelp())
    elif not any(
        isinstance(move, QueryValues | AcceptItem) or move.act == "ask_detail" for move in said
    ):
        moves += _listing(tone, substance, clauses, setting)
    if moves or substance:
        return moves
    signs_off = (
        tone.has("thanks")
        and setting.open is None
        and not tone.has("want", "is_there", "tell", "noun", "what", "another")
    )
    return [Quit()] if tone.has("bye") or (alone and tone.has("bye_alone")) or signs_off else []


def _listing(
    tone: Tone, said: list[UserMove], clauses: list[Clause], setting: Setting
) -> list[UserMove]:
    for clause in clauses:
        for cue, count in zip(clause.terms, clause.terms[1:], strict=False):
            if cue.has("show", "list", "tell") and count.number in range(1, 100):
                return [AskList(int(count.number or 1))]
    if tone.has("list") or (tone.has("another") and len(setting.on_show) > 1):
        return [AskList()]
    if tone.has("pick") and not any(move.act == "ask_best" for move in said):
        return [AskList(1)]
    wonders = (tone.has("options") and not tone.has("another", "is_there")) or (
        tone.has("options") and tone.has("what") and not tone.has("another")
    )
    if (
        wonders
        and not any(isinstance(move, Constraint) for move in said)
        and not said
        and not tone.has("proceed", "noun")
    ):
        return [AskList()] if setting.on_show else [QueryValues(setting.asked)]
    return []
