"""Everything that a user can want, numbered so that all attributes fit in one array.

Each askable attribute has one state for each value, and then one for "no wish".
"""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from operator import add

import numpy as np

from advisor.catalog import Catalog, Floats, Rows, Value
from advisor.moves import Constraint
from advisor.retrieval.filtering import allowed_codes
from advisor.retrieval.quality import item_quality

NO_WISH = ""
_MIN_WEIGHT = 0.005  # a memory does not keep a smaller one
_LARGE_CATALOG = 50_000  # from so many items, `cells` has the smallest type, to save memory
Evidence = Mapping[str, float]  # weights by `state_key`


def state_key(attribute: str, value: Value) -> str:
    """Return a state's name in memories: text, so that it outlives changes to the catalog."""
    return f"{attribute}\0{value}"


class WishStates:
    """The numbering of a catalog's states, and the arrays that relate them to its items.

    Attributes:
        names: The askable attributes. `position` gives each one's index.
        count: The number of states.
        starts: By attribute, its first state.
        no_wish: By attribute, its last state, which is "no wish".
        attribute_of: By state, the position of its attribute.
        is_value: By state, 1 for a value and 0 for "no wish".
        keys: By state, its `state_key`.
        totals: By state, the number of items that have the value.
        share: By state, the value's share of its attribute's total.
        expected: By state, the share of the items that would have it, were no cell blank.
        cells: By slot and item, the state of one of the item's values. A blank is "no wish".
        slots: By attribute, its slots in `cells`. Only a list has more than one.
        merit: By item, how good it is for anyone.
    """

    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog
        self.names = list(catalog.weights)
        self.position = {name: position for position, name in enumerate(self.names)}
        self.columns = [catalog.columns[name] for name in self.names]
        sizes = np.array([column.size + 1 for column in self.columns], np.intp)
        self.count = int(sizes.sum())
        self.starts = sizes.cumsum() - sizes
        self.no_wish = self.starts + sizes - 1
        self.attribute_of = np.repeat(np.arange(len(sizes)), sizes)
        self.merit = item_quality(catalog)
        self.has_merit = bool(self.merit.any())
        self.is_value = np.ones(self.count)
        self.is_value[self.no_wish] = 0
        self.keys = [
            state_key(c.attribute.name, v) for c in self.columns for v in (*c.values, NO_WISH)
        ]
        self._numbers = {key: state for state, key in enumerate(self.keys)}

        slots = [len(column.cells) for column in self.columns]
        dtype = np.intp if len(catalog) < _LARGE_CATALOG else np.min_scalar_type(self.count)
        self.cells = np.empty((sum(slots), len(catalog)), dtype)
        self.slots = [
            slice(end - count, end) for count, end in zip(slots, np.cumsum(slots), strict=True)
        ]
        for column, start, part in zip(self.columns, self.starts, self.slots, strict=True):
            np.add(column.cells, start, out=self.cells[part], casting="unsafe")
        self.has_lists = len(self.cells) > len(self.names)

        totals = [total for column in self.columns for total in (*column.totals, 0)]
        self.totals = np.array(totals, float)
        filled = self.sums(self.totals)
        self.share = self.totals / filled.clip(1)[self.attribute_of]
        without_blanks = filled.clip(len(catalog))[self.attribute_of]
        self.expected = (self.share * without_blanks / len(catalog)).clip(1e-12)

    def sums(self, by_state: Floats) -> Floats:
        """Sum figures over each attribute's states, along the last axis."""
        return np.add.reduceat(by_state, self.starts, axis=-1)

    def positions(self, names: Iterable[str]) -> list[int]:
        """Return the attributes' positions, leaving out those that cannot be asked about."""
        return [self.position[name] for name in names if name in self.position]

    def value_states(self, attribute: str) -> slice:
        """Return the states of an attribute's values, without its "no wish"."""
        position = self.position[attribute]
        return slice(self.starts.item(position), self.no_wish.item(position))

    def cells_of(self, rows: Rows) -> Rows:
        """Return the `cells` of some rows, which are in ascending order."""
        return self.cells if len(rows) == len(self.catalog) else self.cells.take(rows, axis=1)

    def sum_by_attribute(self, by_state: Floats, cells: Rows) -> Floats:
        """Return, by attribute and item, the sum of a figure over the item's values."""
        figures = by_state.take(cells)
        if not self.has_lists:
            return figures
        return np.array([figures[part].sum(axis=0) for part in self.slots])

    def mean_by_attribute(self, by_state: Floats, cells: Rows) -> Floats:
        """Return, by attribute and item, the mean of a figure over the item's values.

        A blank has the figure of "no wish".
        """
        if not self.has_lists:
            return by_state.take(cells)
        counts = self.sum_by_attribute(self.is_value, cells)
        sums = self.sum_by_attribute(by_state * self.is_value, cells)
        return np.where(counts, sums / np.maximum(counts, 1), by_state[self.no_wish, np.newaxis])

    def counts(self, cells: Rows) -> Floats | Rows:
        """Count how often each value's state occurs in some cells."""
        is_all = cells is self.cells
        return self.totals if is_all else np.bincount(cells.ravel(), minlength=self.count)

    def allowed_by(self, wish: Constraint) -> list[int]:
        """Return the states of the values that meet a constraint."""
        if (position := self.position.get(wish.attribute)) is None:
            return []
        start = self.starts.item(position)
        return [start + code for code in allowed_codes(self.columns[position], wish)]

    def met_by_item(self, row: int) -> Floats:
        """Return 1 for each state that an item meets: its values, and every "no wish"."""
        met = 1 - self.is_value
        met[self.cells[:, row]] = 1
        return met

    def to_matrix(self, evidence: Sequence[Evidence]) -> Floats:
        """Return a row of weights for each piece of evidence, without values that are gone."""
        keys = list(chain.from_iterable(evidence))
        states = list(map(self._numbers.get, keys))
        if None in states:
            states = list(map(self._number, keys))
        width = self.count + 1
        starts = [row * width for row, piece in enumerate(evidence) for _ in piece]
        weights = [weight for piece in evidence for weight in piece.values()]
        places = np.fromiter(map(add, starts, states), np.intp, len(starts))
        summed = np.bincount(places, weights, len(evidence) * width).astype(float, copy=False)
        return summed.reshape(-1, width)[:, :-1]

    def to_evidence(self, by_state: Floats) -> dict[str, float]:
        """Return the weights by `state_key`, rounded and without tiny ones, for a memory."""
        (present,) = (by_state >= _MIN_WEIGHT).nonzero()
        keys = map(self.keys.__getitem__, present.tolist())
        return dict(zip(keys, by_state[present].round(3).tolist(), strict=True))

    def _number(self, key: str) -> int:
        """Return a key's state, or `count` if it has none. Its value may be a number in a band."""
        if key not in self._numbers:
            attribute, _, value = key.partition("\0")
            state = self.count
            position = self.position.get(attribute)
            if position is not None and (code := self.columns[position].code(value)) is not None:
                state = self.starts.item(position) + code
            self._numbers[key] = state
        return self._numbers[key]
