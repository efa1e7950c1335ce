"""The report of a duel that is in a store."""

from collections.abc import Sequence
from dataclasses import replace

from advisor.errors import AdvisorError
from advisor.store import Store, StoreSource, existing_store, store_name
from simulator.duel.conversations.rounds import rounds_of_conversations
from simulator.duel.lists.rounds import action_weights, rounds_of_lists
from simulator.duel.log import CONVERSATIONS, DuelLog
from simulator.duel.results import summarize_rounds
from simulator.duel.rounds import Weights
from simulator.recommenders import names_of
from simulator.reports import Report


def report_duel(
    store: StoreSource,
    sides: Sequence[str] = (),
    *,
    presentation: str | None = None,
    catalog: str | None = None,
    weights: Weights | None = None,
    lead: int = 1,
) -> Report:
    """Report the results of a duel in a store, without changing the store.

    Of the duels that match the arguments, the one played last is reported.

    Args:
        store: A path, a postgresql:// address or a `Store`.
        sides: The names of one or both sides. The first given is the report's first.
        presentation: The duel's presentation.
        catalog: The name of the duel's catalog.
        weights: Changes to what actions on a listed item earn, such as `{"ask_detail": 0.5}`.
        lead: How many rounds ahead a side must get to win a user.

    Returns:
        The tables `summary`, whose one row has the `winner`, `curve`, `by_round_of_user` and
        `slots`.

    Raises:
        AdvisorError: If the store has no such duel, or a weight or the lead is not valid.
    """
    path, names = store_name(store), names_of(sides) if sides else []
    kept = existing_store(store, read_only=True)
    if not kept or not (duels := DuelLog.find_all(kept.remarks)):
        raise AdvisorError(f"{path} holds no duel. Run `advisor-sim duel chat` or `serve` first.")
    matching = [
        duel
        for duel in duels
        if set(names) <= set(duel.names)
        and presentation in (None, duel.presentation)
        and catalog in (None, duel.catalog)
    ]
    if not matching:
        raise AdvisorError(f"{path} holds no such duel. It has: {'; '.join(map(str, duels))}.")
    *others, log = matching
    notes = []
    if others:
        notes.append(f"This is {log}. The store also has: {'; '.join(map(str, others))}.")
    ordered = [*names, *(name for name in log.names if name not in names)]
    return report_from_store(kept, replace(log, names=ordered), weights, lead, notes)


def report_from_store(
    store: Store,
    log: DuelLog,
    weights: Weights | None,
    lead: int,
    notes: Sequence[str] = (),
) -> Report:
    """Work out a duel's rounds from its log and the store's transcripts, and report them."""
    chats = {chat.id: chat for chat in store.all_transcripts()}
    weights = action_weights(weights)
    if log.presentation == CONVERSATIONS:
        rounds = rounds_of_conversations(log, chats)
    else:
        rounds = rounds_of_lists(log, chats, weights)
    return summarize_rounds(log.names, log.presentation, rounds, lead, notes, log.count_erasures())
