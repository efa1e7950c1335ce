# /// script
# requires-python = ">=3.11"
# dependencies = ["rustworkx==0.18.1"]
# ///
"""The core and its median distances, by rustworkx."""

import json
import sys
import timeit

import numpy as np
import rustworkx

links = np.load(sys.argv[1])["links"]
graph = rustworkx.PyDiGraph()
graph.extend_from_edge_list([(i, j) for i, row in enumerate(links.tolist()) for j in row])


def medians():
    """Return the median distance from each item of the core to the others."""
    core = sorted(max(rustworkx.strongly_connected_components(graph), key=len))
    distances = rustworkx.distance_matrix(graph.subgraph(core))
    return np.median(distances[distances > 0].reshape(len(core), -1), axis=1)


seconds = min(timeit.repeat(medians, number=1, repeat=5))
print(json.dumps({"seconds": seconds, "medians": medians().tolist()}))
