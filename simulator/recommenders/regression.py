"""Ridge regressions of every item on its neighbours, all solved at once."""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse.linalg import LinearOperator, cg

from simulator.arrays import Floats, Ints
from simulator.recommenders.neighbours import BLOCK_CELLS, Neighbours

_TOLERANCE = 1e-5
_MOST_STEPS = 200


def regress_ratings(
    residuals: sparse.csr_array, pool: Neighbours, count: int, penalties: Floats
) -> NDArray[np.float32]:
    """Regress each rating on its user's `count` nearest. Return weights shaped like `pool`."""
    weights = np.zeros_like(pool.strengths)
    users = (slice(start, end) for start, end in pairwise(residuals.indptr) if start < end)
    design = sparse.vstack(
        [_design(residuals.indices[user], residuals.data[user], pool, count) for user in users],
        "csr",
    )
    # Most weights of a sparse catalog occur in no equation, and would only take up memory.
    used = np.zeros(weights.size, bool)
    used[design.indices] = True
    cells = np.flatnonzero(used)
    design = design[:, cells]
    ridge = penalties[cells // weights.shape[1]].astype(np.float32)
    normal = LinearOperator(
        (len(cells), len(cells)), lambda w: design.T @ (design @ w) + ridge * w, dtype=np.float32
    )
    targets = design.T @ residuals.data.astype(np.float32)
    weights.flat[cells] = cg(normal, targets, rtol=_TOLERANCE, maxiter=_MOST_STEPS)[0]
    return weights


def _design(rated: Ints, residuals: Floats, pool: Neighbours, count: int) -> sparse.csr_array:
    """Build one user's design matrix: a row for each rating, and a column for each weight."""
    rows, columns, known = pool.nearest_rated(rated, rated, residuals, count)
    cells = rated[rows] * pool.items.shape[1] + columns
    starts = rows.searchsorted(np.arange(len(rated) + 1))
    return sparse.csr_array(
        (known.astype(np.float32), cells.astype(np.int32), starts.astype(np.int32)),
        (len(rated), pool.items.size),
    )


def regress_clicks(
    by_item: sparse.csr_array, pool: Neighbours, count: int, penalties: Floats
) -> Neighbours:
    """Regress having an item on having its `count` nearest. Return the weights as strengths."""
    items, real = pool.items[:, :count], pool.strengths[:, :count] > 0
    weights = np.zeros(items.shape, np.float32)
    groups = np.column_stack([np.arange(len(items)), items])
    width = groups.shape[1]
    step = max(1, BLOCK_CELLS // (width * (by_item.shape[1] + width)))
    for first in range(0, len(items), step):
        part = slice(first, first + step)
        shared = _co_counts(by_item, groups[part])[:, 1:] * real[part, :, None]
        gram = shared[:, :, 1:] * real[part, None, :]
        gram += penalties[part, None, None] * np.eye(width - 1)
        weights[part] = np.linalg.solve(gram, shared[:, :, :1])[..., 0]
    return Neighbours(items, weights)


def _co_counts(by_item: sparse.csr_array, groups: Ints) -> Floats:
    """Count, for each group of items, the users that each two of them share."""
    count, width = groups.shape
    rows, users = by_item[groups.ravel()].tocoo(), by_item.shape[1]
    # Each group gets its own copy of the users, so one product gives every square and no more.
    apart = sparse.csr_array(
        (rows.data, (rows.row, rows.row // width * users + rows.col)), (groups.size, count * users)
    )
    shared = (apart @ apart.T).tocoo()
    squares = np.zeros((groups.size, width))
    squares[shared.row, shared.col % width] = shared.data
    return squares.reshape(count, width, width)
