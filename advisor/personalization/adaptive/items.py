"""What is expected of each item for one user, before anything is said in a conversation."""

from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple

import numpy as np

from advisor.catalog import Floats, Mask, Rows
from advisor.personalization.adaptive.neighbours import estimate_appeal
from advisor.personalization.adaptive.states import WishStates
from advisor.personalization.choices import Choices
from advisor.personalization.model import Memory
from advisor.retrieval.answers import sample_rows

MOST_CANDIDATES = 5_000  # of more items, an even sample stands for all
CHOICE_FADE = 0.97  # for each choice since
PASSED_OVER_FACTOR = 0.8  # for each time that an item was refused although it met the wishes
EXCLUDED_FACTOR = 0.3  # for each time that one of its values was ruled out
APPEAL_BOOST = 2.0  # being chosen by half of the like-minded is worth as much as a sure taste
MERIT_BOOST = 0.01  # once tastes are known, a rating only breaks ties


class ItemPriors(NamedTuple):
    """One user's prior figures for some items. Each array runs over the items."""

    again: Floats  # the chance of being the earlier choice that the user wants again
    is_new: Floats  # 1 if it is no earlier choice, and else 0
    wanted: Floats  # in proportion to the chance of being the item that their wishes describe
    appeal: Floats  # the chance that they like it on sight
    tolerated: Floats  # the chance that they take it if it meets their wishes
    boost: Floats  # how far it is put forward among items that are as likely to be accepted


class ValueTastes(NamedTuple):
    """One user's tastes for values. Each array runs over the states."""

    lift: Floats  # as `formulas.lift`
    steady_lift: Floats  # the same, had the user's tastes not drifted
    shares: Floats  # of the past wishes


class ItemModel:
    """The source of `ItemPriors`: a user's tastes and past verdicts, and others' choices."""

    def __init__(
        self, states: WishStates, memory: Memory, tastes: ValueTastes, choices: Choices | None
    ) -> None:
        self._states = states
        self._memory = memory
        self._tastes = tastes
        chosen = self._by_row(_faded_counts(memory))
        self.earlier_rows: Rows = np.array(sorted(chosen), np.intp)
        self._again = self._chances_of_return(chosen) if chosen else {}
        self._neighbours = estimate_appeal(choices, self.earlier_rows) if choices else None

    def candidates_among(self, rows: Rows) -> Rows:
        """Return all the rows; or, of very many, a sample and the user's earlier choices."""
        if (sampled := sample_rows(rows, MOST_CANDIDATES)) is rows:
            return rows
        earlier = self.earlier_rows
        _, is_match = _locate(earlier, rows)
        _, is_sampled = _locate(earlier, sampled)
        missed = earlier[is_match & ~is_sampled]
        return np.insert(sampled, sampled.searchsorted(missed), missed)

    def priors(self, rows: Rows) -> ItemPriors:
        """Return the priors of some rows, which are in ascending order."""
        sampled, figures = self._sampled
        if len(sampled) < len(self._states.catalog):
            return self._compute_priors(rows)
        return ItemPriors(*(figures if len(rows) == len(sampled) else figures.take(rows, axis=1)))

    @cached_property
    def total_wanted(self) -> float:
        """The sum of `wanted` over the catalog."""
        rows, figures = self._sampled
        return float(ItemPriors(*figures).wanted.sum()) * len(self._states.catalog) / len(rows)

    @cached_property
    def _sampled(self) -> tuple[Rows, Floats]:
        rows = sample_rows(self._states.catalog.rows, MOST_CANDIDATES)
        return rows, np.array(self._compute_priors(rows))

    def _compute_priors(self, rows: Rows) -> ItemPriors:
        states, memory = self._states, self._memory
        cells = states.cells_of(rows)
        passed_over = self._by_row(memory.get("passed_over", {}))
        tolerated = _spread({row: PASSED_OVER_FACTOR**n for row, n in passed_over.items()}, rows, 1)
        if excluded := memory.get("excluded"):
            factors = EXCLUDED_FACTOR ** states.to_matrix([excluded])[0]
            tolerated *= factors.take(cells).min(axis=0)
        wanted = states.mean_by_attribute(self._tastes.lift, cells).prod(axis=0) * tolerated
        appeal = np.zeros(len(rows))
        if self._neighbours:
            appeal = self._neighbours.appeal.take(rows) * tolerated
            wanted *= 1 + self._neighbours.odds_per_appeal * appeal
        again = _spread(self._again, rows, 0)
        tastes = self._tastes.shares.take(cells).sum(axis=0)
        boost = 1 + MERIT_BOOST * states.merit.take(rows) + APPEAL_BOOST * appeal + tastes
        return ItemPriors(again, (again == 0).astype(float), wanted, appeal, tolerated, boost)

    def _chances_of_return(self, chosen: Mapping[int, float]) -> dict[int, float]:
        """Return each earlier choice's chance of being wanted again, corrected for drift."""
        states, tastes = self._states, self._tastes
        cells = states.cells.take(list(chosen), axis=1)
        shift = states.mean_by_attribute(tastes.lift / tastes.steady_lift, cells).prod(axis=0)
        odds = shift * list(chosen.values())
        return dict(zip(chosen, (odds / odds.sum()).tolist(), strict=True))

    def _by_row(self, by_id: Mapping[str, float]) -> dict[int, float]:
        row_of = self._states.catalog.row_of
        return {row: f for item_id, f in by_id.items() if (row := row_of(item_id)) is not None}


def _faded_counts(memory: Memory) -> dict[str, float]:
    """Count how often each item was chosen, the later choices counting for more."""
    counts: dict[str, float] = {}
    for age, item_id in enumerate([*memory.get("chosen", ()), *memory.get("imported", ())]):
        counts[item_id] = counts.get(item_id, 0) + CHOICE_FADE**age
    return counts


def _spread(figures: Mapping[int, float], rows: Rows, otherwise: float) -> Floats:
    """Return a figure for each row: its entry in `figures`, or `otherwise`."""
    spread = np.full(len(rows), otherwise, float)
    if figures and len(rows):
        places, is_present = _locate(np.fromiter(figures, np.intp), rows)
        spread[places[is_present]] = np.fromiter(figures.values(), float)[is_present]
    return spread


def _locate(few: Rows, rows: Rows) -> tuple[Rows, Mask]:
    """Return where each of a few rows belongs among ascending ones, and whether it is there."""
    places = rows.searchsorted(few)
    return places, rows.take(places, mode="clip") == few
