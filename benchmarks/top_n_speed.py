"""Five top-N metrics over 100,000 lists of ten, beside RecTools. Both start from columns."""

import math
import timeit

import numpy as np

from advisor.frontends.tables import print_rows
from benchmarks.peer import run_peer
from simulator import Report, score_lists

USERS, ITEMS, TOP, TESTS = 100_000, 20_000, 10, 5

rng = np.random.default_rng(0)
# Each user has 30 different items. Ten are listed and five are tested, so some are hits.
pools = (
    rng.integers(1, 600, (USERS, 30)).cumsum(axis=1) + rng.integers(ITEMS, size=(USERS, 1))
) % ITEMS
lists = np.stack(
    [
        np.repeat(np.arange(USERS), TOP),
        rng.permuted(pools, axis=1)[:, :TOP].ravel(),
        np.tile(np.arange(1, TOP + 1), USERS),
    ]
)
test = np.stack(
    [np.repeat(np.arange(USERS), TESTS), rng.permuted(pools, axis=1)[:, :TESTS].ravel()]
)


def ours() -> Report:
    """Score the lists with `score_lists`."""
    return score_lists(
        dict(zip(("user", "item", "rank"), lists, strict=True)),
        dict(zip(("user", "item"), test, strict=True)),
        convention="trec",
    )


seconds = min(timeit.repeat(ours, number=1, repeat=5))
peer = run_peer("rectools_metrics.py", lists=lists, test=test)
means = {row["metric"]: row["mean"] for row in ours().rows}
assert all(math.isclose(means[name], mean, abs_tol=1e-6) for name, mean in peer["means"].items())
print_rows(
    [
        {
            "ours, s": seconds,
            "RecTools, s": peer["seconds"],
            "times as fast": peer["seconds"] / seconds,
        }
    ]
)
