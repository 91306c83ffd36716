"""Times polars reading a CSV file on one thread. See script.mjs for what it prints."""

import json
import os
import sys
import time

os.environ["POLARS_MAX_THREADS"] = "1"
import polars

file, _algorithm, _limit, repeats, _threads = sys.argv[1:]

for _ in range(int(repeats)):
    print("ready", flush=True)
    started = time.perf_counter()
    polars.read_csv(file)
    print(json.dumps({"seconds": time.perf_counter() - started}), flush=True)
