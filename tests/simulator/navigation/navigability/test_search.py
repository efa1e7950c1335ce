from itertools import product

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import sparse

from simulator.navigation.navigability.clusters import clusters_of, random_tours
from simulator.navigation.navigability.greedy_search import GreedySearch
from simulator.navigation.navigability.missions import (
    Missions,
    berrypicking,
    foraging,
    point_to_point,
)
from simulator.navigation.navigability.optimal import optimal_goals_met
from simulator.navigation.navigability.success_rates import information_scent


def mission(size, start, *goals):
    clusters = sparse.csr_array(np.array([np.isin(np.arange(size), goal) for goal in goals]))
    return Missions(np.array([start]), np.arange(len(goals))[:, None], clusters)


def goals_met(network, start, *goals, steps, scent=None):
    scents = [np.array([scent or [0] * len(network)], np.float32)] * len(goals)
    task = mission(len(network), start, *goals)
    return GreedySearch(steps).goals_met(network, task, scents, np.random.default_rng(0)).item()


def steps_needed(network, start, target, scent=None):
    tries = (n for n in range(1, 20) if goals_met(network, start, [target], steps=n, scent=scent))
    return next(tries, None)


def test_greedy_search_follows_the_scent(network):
    fork = network([1, 2], [3], [4], [], [])
    assert steps_needed(fork, 0, 4, [0, 0.1, 0.9, 0, 1]) == 2


def test_a_step_back_costs_a_step(network):
    fork = network([1, 2], [3], [4], [], [])
    assert steps_needed(fork, 0, 4, [0, 0.9, 0.1, 0, 1]) == 6  # 1, 3, 1, 0, 2, 4


def test_a_linked_target_is_taken_at_once(network):
    assert steps_needed(network([1, 2], [], []), 0, 2, [0, 1, 0]) == 1


def test_no_item_is_visited_twice_and_ties_go_to_the_first_link(network):
    assert steps_needed(network([2, 1], [3], [0], []), 0, 3) == 4  # 2, back to 0, 1, 3


def test_a_search_ends_when_it_is_back_at_the_start_with_nothing_left(network):
    assert steps_needed(network([1], [0], [0]), 0, 2) is None


def test_berrypicking_meets_its_goals_in_order_with_fresh_steps_for_each(network):
    ring = network([1], [2], [3], [4], [5], [6], [0])
    assert goals_met(ring, 0, [2], [4], [6], steps=2) == 3
    assert goals_met(ring, 0, [2], [5], [6], steps=2) == 1
    assert goals_met(ring, 0, [2], [1], [3], steps=6) == 3  # 1 is passed on the way to 2


def test_foraging_counts_neither_the_start_nor_an_item_twice(network):
    patch = [0, 1, 2, 3]
    assert goals_met(network([1], [2], [0, 1], []), 0, patch, patch, patch, steps=9) == 2
    assert goals_met(network([1], [2], [4], [], [3]), 0, patch, patch, patch, steps=2) == 3


def test_the_optimal_route_passes_over_a_near_dead_end(network):
    trap = network([1, 2], [], [3], [4], [5], [])
    goals = [1, 3], [4], [5]
    assert goals_met(trap, 0, *goals, steps=9) == 1
    assert optimal_goals_met(trap, mission(6, 0, *goals), 9).item() == 3


def test_scent_is_the_mean_cosine_to_a_cluster():
    vectors = sparse.csr_array(np.array([[1, 0], [0, 1], [0.6, 0.8]], np.float32))
    scent = information_scent(sparse.csr_array(np.array([[True, True, False]])), vectors)
    assert scent[0] == pytest.approx([0.5, 0.5, 0.7])


def best_by_trying_everything(network, task, steps):
    graph = nx.from_scipy_sparse_array(network.matrix, create_using=nx.DiGraph)
    near = dict(nx.all_pairs_shortest_path_length(graph, steps))
    for at, start in enumerate(task.starts):
        best = 0
        for stops in product(*(task.clusters[[goal]].indices for goal in task.goals[:, at])):
            route = [start]
            for stop in stops:
                if stop in route or stop not in near[route[-1]]:
                    break
                route.append(stop)
            best = max(best, len(route) - 1)
        yield best


@settings(max_examples=40)
@given(st.integers(0, 10**6), st.integers(10, 70), st.integers(1, 12))
def test_no_search_beats_the_optimal_baseline(random_network, seed, edges, steps):
    rng, network = np.random.default_rng(seed), random_network(seed, 22, edges)
    clusters = clusters_of(rng.permutation(22) % 5)
    for task in (
        point_to_point(sparse.csr_array(np.ones((1, 22))), 12, rng),
        berrypicking(clusters, random_tours(5, 12, rng), rng),
        foraging(clusters, 12, rng),
    ):
        optimal = optimal_goals_met(network, task, steps)
        assert optimal.tolist() == list(best_by_trying_everything(network, task, steps))
        scents = rng.random((len(task.goals), 12, 22), np.float32)
        for epsilon in (0, 0.05, 1):
            assert (
                GreedySearch(steps, epsilon).goals_met(network, task, scents, rng) <= optimal
            ).all()


def test_epsilon_is_the_chance_of_a_random_link(network):
    count, fork = 20_000, network([1, 2], [3], [], [])
    wanted = np.tile(np.arange(4) == 3, (count, 1))
    scent = np.tile(np.array([0, 1, 0, 1], np.float32), (count, 1))
    found = GreedySearch(2, 0.2).search(
        fork, np.zeros(count, int), wanted, scent, np.random.default_rng(0)
    )
    assert (found == 3).mean() == pytest.approx(0.9, abs=0.01)
