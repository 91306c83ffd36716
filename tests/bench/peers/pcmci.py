"""Times tigramite's PCMCI+ with one lag, partial correlations and a level of 0.01. See script.mjs for what it prints."""

import json
import sys
import time

import pandas
from tigramite.data_processing import DataFrame
from tigramite.independence_tests.parcorr import ParCorr
from tigramite.pcmci import PCMCI

file, _algorithm, _limit, repeats, _threads = sys.argv[1:]
table = pandas.read_csv(file).select_dtypes("number")
names = list(table)

for _ in range(int(repeats)):
    print("ready", flush=True)
    started = time.perf_counter()
    search = PCMCI(DataFrame(table.to_numpy()), ParCorr(), verbosity=0)
    graph = search.run_pcmciplus(tau_max=1, pc_alpha=0.01)["graph"]
    seconds = time.perf_counter() - started
    arcs = [[names[a], names[b]] for a, b, _ in zip(*(graph != "").nonzero())]
    print(json.dumps({"seconds": seconds, "arcs": arcs}), flush=True)
