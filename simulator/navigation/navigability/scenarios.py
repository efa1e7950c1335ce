"""The scenarios that a study's data allows, each with its missions."""

import numpy as np
from scipy import sparse

from simulator.arrays import Floats, Ints
from simulator.navigation.navigability import clusters as clustering
from simulator.navigation.navigability.missions import (
    GOALS,
    Missions,
    berrypicking,
    foraging,
    point_to_point,
)

# By scenario, and by how the targets are chosen.
Scenarios = dict[tuple[str, str], Missions]


def draw_scenarios(
    groups: Ints, ratings: sparse.csr_array | None, count: int, seed: int, notes: list[str]
) -> Scenarios:
    """Draw `count` missions for each possible scenario, and add a note on each other one."""
    # A generator each, so that adding ratings or genres leaves the other missions as they were.
    anywhere, by_genre, by_rating = np.random.default_rng(seed).spawn(3)
    everything = sparse.csr_array(np.ones((1, len(groups))))
    drawn = {("point_to_point", "random"): point_to_point(everything, count, anywhere)}
    drawn |= _cluster_scenarios(
        "genre", clustering.clusters_of(groups), None, count, by_genre, notes
    )
    if ratings is None or np.diff(ratings.indptr).max() < 2:
        notes.append("There are no rating-based missions: they need users' ratings.")
        return drawn
    drawn["point_to_point", "rating"] = point_to_point(ratings, count, by_rating)
    if clustering.is_too_wide(ratings):
        notes.append(
            f"Items were clustered on {clustering.DIMENSIONS} dimensions of their ratings."
        )
    clusters, centres = clustering.rating_clusters(ratings, seed)
    return drawn | _cluster_scenarios("rating", clusters, centres, count, by_rating, notes)


def _cluster_scenarios(
    targets: str,
    clusters: sparse.csr_array,
    centres: Floats | None,
    count: int,
    rng: np.random.Generator,
    notes: list[str],
) -> Scenarios:
    drawn: Scenarios = {}
    if (found := clusters.shape[0]) > GOALS:
        tours = (
            clustering.random_tours(found, count, rng)
            if centres is None
            else clustering.nearby_tours(centres, count, rng)
        )
        drawn["berrypicking", targets] = berrypicking(clusters, tours, rng)
    else:
        cure = " Name a column of genres with --column genre=HEADER." if centres is None else ""
        notes.append(
            f"There is no {targets}-based berrypicking{'' if found else ' or foraging'}: the items "
            f"form {found} such clusters of {clustering.SMALLEST} to {clustering.LARGEST}, and "
            f"berrypicking needs {1 + GOALS}.{cure}"
        )
    if found:
        drawn["foraging", targets] = foraging(clusters, count, rng)
    return drawn
