# /// script
# requires-python = ">=3.11"
# dependencies = ["cbrkit", "numpy"]
# ///
"""cbrkit's best case for each query: the mean of equalities, over only the attributes asked for."""

import json
import sys
import time
from importlib.metadata import version

import cbrkit
import numpy as np

arrays = np.load(sys.argv[1])
names = arrays["names"].tolist()
cases = {n: dict(zip(names, row, strict=True)) for n, row in enumerate(arrays["cases"].tolist())}
similarity = cbrkit.sim.attribute_value(dict.fromkeys(names, cbrkit.sim.generic.equality()))
retrieval = cbrkit.retrieval
if hasattr(retrieval, "apply_query"):
    apply, retriever = (
        retrieval.apply_query,
        retrieval.dropout(retrieval.build(similarity), limit=1),
    )
else:  # the last release for Python 3.11
    apply, retriever = retrieval.apply, retrieval.build(similarity, limit=1)

start = time.perf_counter()
best = [apply(cases, cases[wanted], retriever).ranking[0] for wanted in arrays["wanted"].tolist()]
seconds = (time.perf_counter() - start) / len(best)
print(json.dumps({"seconds": seconds, "best": best, "version": version("cbrkit")}))
