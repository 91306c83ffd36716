"""Times causal-learn's GES under BDeu. See script.mjs for what it prints."""

import json
import sys
import time

import pandas
from causallearn.search.ScoreBased.GES import ges

file, _algorithm, limit, repeats, _threads = sys.argv[1:]
table = pandas.read_csv(file, dtype=str, keep_default_na=False)
codes = table.apply(lambda column: column.astype("category").cat.codes).to_numpy()

for _ in range(int(repeats)):
    print("ready", flush=True)
    started = time.perf_counter()
    ges(codes, "local_score_BDeu", maxP=int(limit))
    print(json.dumps({"seconds": time.perf_counter() - started}), flush=True)
