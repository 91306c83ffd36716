"""Times causal-learn's GES under BDeu, or its FCI with Fisher's z at a level of 0.01. See script.mjs for what it prints."""

import contextlib
import io
import json
import sys
import time

import pandas
from causallearn.search.ConstraintBased.FCI import fci
from causallearn.search.ScoreBased.GES import ges

MARKS = {-1: "tail", 1: "arrow", 2: "circle"}

file, algorithm, limit, repeats, _threads = sys.argv[1:]
if algorithm == "fci":
    table = pandas.read_csv(file)
    cells = table.to_numpy()
else:
    table = pandas.read_csv(file, dtype=str, keep_default_na=False)
    cells = table.apply(lambda column: column.astype("category").cat.codes).to_numpy()


def search():
    if algorithm != "fci":
        ges(cells, "local_score_BDeu", maxP=int(limit))
        return {}
    with contextlib.redirect_stdout(io.StringIO()):
        ends = fci(cells, "fisherz", 0.01, show_progress=False)[0].graph
    edge = lambda a, b: {"between": list(table.columns[[a, b]]), "marks": [MARKS[ends[a, b]], MARKS[ends[b, a]]]}
    return {"pag": [edge(a, b) for a, b in zip(*ends.nonzero()) if a < b]}


for _ in range(int(repeats)):
    print("ready", flush=True)
    started = time.perf_counter()
    found = search()
    print(json.dumps({"seconds": time.perf_counter() - started, **found}), flush=True)
