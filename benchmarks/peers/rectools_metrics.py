# /// script
# requires-python = ">=3.11,<3.13"
# dependencies = ["rectools==0.19.0"]
# ///
"""RecTools' five top-N metrics over the lists in an .npz file."""

import json
import sys
import timeit

import numpy as np
import pandas as pd
from rectools.metrics import MAP, MRR, NDCG, Precision, Recall, calc_metrics

arrays = np.load(sys.argv[1])
lists = pd.DataFrame(arrays["lists"].T, columns=["user_id", "item_id", "rank"])
test = pd.DataFrame(arrays["test"].T, columns=["user_id", "item_id"])
metrics = {
    "ndcg": NDCG(10, divide_by_achievable=True),
    "map": MAP(10),
    "mrr": MRR(10),
    "precision": Precision(10),
    "recall": Recall(10),
}
seconds = min(timeit.repeat(lambda: calc_metrics(metrics, lists, test), number=1, repeat=5))
print(json.dumps({"seconds": seconds, "means": calc_metrics(metrics, lists, test)}))
