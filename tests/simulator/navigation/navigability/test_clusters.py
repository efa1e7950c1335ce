import numpy as np

from simulator.navigation.navigability.clusters import clusters_of, nearby_tours


def test_only_clusters_of_4_to_30_are_used():
    labels = np.repeat([-1, 0, 1, 2, 3], [10, 3, 4, 30, 31])
    assert clusters_of(labels).sum(axis=1).tolist() == [4, 30]


def test_a_rating_based_tour_goes_to_near_clusters_and_never_returns():
    tours = nearby_tours(np.arange(40.0)[:, None], 300, np.random.default_rng(0))
    assert all(len(set(tour)) == 4 for tour in tours.T)
    middle = (tours[0] >= 2) & (tours[0] < 38)
    assert set((tours[1] - tours[0])[middle]) == {-2, -1, 1, 2}
