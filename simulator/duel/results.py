"""The results of a duel: the rounds won, the performance curve, and the verdict."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from simulator.duel.log import CONVERSATIONS
from simulator.duel.rounds import Round
from simulator.metrics.e_values import confidence_sequence, is_significant
from simulator.metrics.intervals import DIGITS
from simulator.reports import Curve, Panel, Report
from simulator.reports.report import Row
from simulator.validation import check_integer

CURVE_BINS = 20


def summarize_rounds(
    names: Sequence[str],
    presentation: str,
    rounds: Sequence[Round],
    lead: int,
    notes: Sequence[str] = (),
    erased: int = 0,
) -> Report:
    """Make a duel's report from its rounds.

    Args:
        names: The names of the two sides.
        presentation: The name of the presentation policy.
        rounds: The rounds, in the order in which they were played.
        lead: How many rounds ahead a side must get to win a user.
        notes: Notes for the report.
        erased: How often a user has been erased.
    """
    outcomes, lead = Counter(one.outcome for one in rounds), check_integer("lead", lead)
    summary = (
        {"first": names[0], "second": names[1], "presentation": presentation, "lead": lead}
        | verdict(names, rounds, lead)
        | {"rounds_won": outcomes[1], "rounds_lost": outcomes[-1], "rounds_tied": outcomes[0]}
        | {"erased": erased}
    )
    curve, by_visit = list(_over_time(names, rounds, lead)), list(_by_users_round(rounds))
    tables = {
        "summary": [summary],
        "curve": curve,
        "by_round_of_user": by_visit,
        "slots": list(_slot_rows(names, rounds)),
    }
    preferring = {row["rounds"]: row | {"mean": row["share"]} for row in curve}
    panels = [
        Panel("Share of rounds won", "rounds played", _win_curves(names, curve, "rounds")),
        Panel("Share of rounds won", "a user's own round", _win_curves(names, by_visit, "round")),
        Panel(
            "Share of users who prefer the first",
            "rounds played",
            [
                Curve(names[0], preferring),
                Curve("even", {at: {"mean": 0.5} for at in preferring}, faint=True),
            ],
        ),
    ]
    if not rounds:
        needed = "two conversations from one user" if presentation == CONVERSATIONS else "a list"
        notes = [*notes, f"No round is complete. A round takes {needed}."]
    return Report(tables, {"curve": panels} if rounds else {}, notes=notes)


def verdict(names: Sequence[str], rounds: Sequence[Round], lead: int) -> Row:
    """Count the users that each side has won, and name the winner if the gap is significant.

    One user's rounds are correlated, so each user counts once: for the first side to get `lead`
    rounds ahead. A user never changes sides, or every look at the results would be a fresh chance
    of a false winner.
    """
    balances = Counter[str]()
    for one in rounds:
        if abs(balances[one.user]) < lead:
            balances[one.user] += one.outcome
    users = Counter(balances.values())
    wins, losses = users[lead], users[-lead]
    low, high = confidence_sequence(wins, losses)
    leader = names[0] if wins > losses else names[1]
    return {
        "wins": wins,
        "losses": losses,
        "ties": len(balances) - wins - losses,
        "winner": leader if is_significant(wins, losses) else None,
        "low": round(low, DIGITS),
        "high": round(high, DIGITS),
    }


def _over_time(names: Sequence[str], rounds: Sequence[Round], lead: int) -> Iterator[Row]:
    """Yield a row for each equal bin of rounds: who won them, and the verdict at its end."""
    ends = np.unique(np.linspace(0, len(rounds), CURVE_BINS + 1).round().astype(int)).tolist()
    for start, end in pairwise(ends):
        so_far = verdict(names, rounds[:end], lead)
        decided = so_far["wins"] + so_far["losses"]
        share = round(so_far["wins"] / decided, DIGITS) if decided else None
        yield {"rounds": end} | _shares_won(rounds[start:end]) | so_far | {"share": share}


def _by_users_round(rounds: Sequence[Round]) -> Iterator[Row]:
    """Yield a row for all users' first rounds, one for their second, and so on.

    A side that learns may lose a user's early rounds and win the later ones.
    """
    played, by_number = Counter[str](), defaultdict[int, list[Round]](list)
    for one in rounds:
        played[one.user] += 1
        by_number[played[one.user]].append(one)
    for number, own in by_number.items():
        yield {"round": number, "users": len(own)} | _shares_won(own)


def _shares_won(rounds: Sequence[Round]) -> Row:
    outcomes = Counter(one.outcome for one in rounds)
    return {
        "first_won": round(outcomes[1] / len(rounds), DIGITS),
        "second_won": round(outcomes[-1] / len(rounds), DIGITS),
    }


def _win_curves(names: Sequence[str], rows: Sequence[Row], x: str) -> list[Curve]:
    return [
        Curve(name, {row[x]: {"mean": row[column]} for row in rows})
        for name, column in zip(names, ("first_won", "second_won"), strict=True)
    ]


def _slot_rows(names: Sequence[str], rounds: Sequence[Round]) -> Iterator[Row]:
    for number, one in enumerate(rounds, 1):
        winner = {1: names[0], -1: names[1]}.get(one.outcome)
        for place, slot in enumerate(one.slots, 1):
            yield {
                "round": number,
                "user": one.user,
                "slot": place,
                "item": slot.item,
                "owner": names[slot.owner],
                "round_winner": winner,
                "dictated": slot.item in one.uncredited,
            }
