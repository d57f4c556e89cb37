"""How quickly Python steps a model: it injects an input, runs to its time and takes the outputs."""
import importlib
import os
import sys
import time
from pathlib import Path

from measure import HERE, heading, row

INPUTS, LEAST_RATE = 300_000, 300_000


def stepping(devsc: Path) -> None:
    os.environ.update(DEVSC=str(devsc), DEVSC_CACHE="cache")
    sys.path.insert(0, str(devsc.parent.parent / "lib/python3/dist-packages"))
    model = importlib.import_module("devsc").compile(HERE.parent.parent / "examples/embed/till.devs")
    rates = []
    for _ in range(3):
        till, served, began = model.start(), 0, time.process_time()
        for customer in range(INPUTS):
            till.inject(3 * customer, "arrive", {"id": customer, "items": 1})
            served += len(till.run_until(3 * customer))
        rates.append(INPUTS / (time.process_time() - began))
        if served != INPUTS - 1:
            sys.exit(f"the till served {served} of {INPUTS} customers")
    heading("from Python", "inputs a second", "at least")
    row("a struct in, a step and an int out", f"{max(rates):,.0f}", f"{LEAST_RATE:,}")
    if max(rates) < LEAST_RATE:
        sys.exit("stepping from Python is too slow")
