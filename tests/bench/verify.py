#!/usr/bin/env python3
"""Times `devsc verify` on Fischer's protocol for n = 2, 3, ... until a run takes too long, and prints a table.

Seconds and memory are those of the whole process. The rate and the bytes leave out what the run for n = 2 takes, which
is nearly all the compiler's. The last column is the time at `resolution 1ns` over that at 1 s.
"""
import argparse
import os
import re
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path
from typing import NamedTuple

MODEL = Path(__file__).resolve().parents[2] / "examples/verify/fischer.devs"


class Run(NamedTuple):
    vertices: int
    edges: int
    seconds: float
    peak_bytes: int


def measure(devsc: str, model: Path, n: int, limit: float) -> Run | None:
    """None if it was not decided within the limit."""
    began = time.monotonic()
    with subprocess.Popen([devsc, "verify", model, "--set", f"n={n}"], stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout
        timer = threading.Timer(limit, process.terminate)
        timer.start()
        results = dict(re.findall(r"(.+): (.+)", process.stdout.read()))
        timer.cancel()
        _, status, usage = os.wait4(process.pid, 0)
    if (code := os.waitstatus_to_exitcode(status)) not in (0, 4):
        sys.exit(f"devsc verify exited with {code} for n = {n}")
    if code == 4:
        return None
    return Run(int(results["vertices"]), int(results["edges"]), time.monotonic() - began, usage.ru_maxrss * 1024)


def fine_ratio(devsc: str, n: int, limit: float, coarse: Run) -> str:
    with tempfile.TemporaryDirectory() as folder:
        model = Path(folder, MODEL.name)
        model.write_text(MODEL.read_text(encoding="utf-8").replace("resolution 1s", "resolution 1ns"), encoding="utf-8")
        fine = measure(devsc, model, n, limit)
    return f"{fine.seconds / coarse.seconds:.2f}" if fine else "undecided"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("devsc")
    parser.add_argument("--seconds", type=float, default=60, help="the limit for one run (default: 60)")
    parser.add_argument("--most", type=int, default=16, help="the last n to try")
    options = parser.parse_args()
    print("| n | vertices | edges | seconds | peak MB | vertices a second | bytes a vertex | 1 ns / 1 s |")
    print("|--:" * 8 + "|")
    base = None
    for n in range(2, options.most + 1):
        run = measure(options.devsc, MODEL, n, options.seconds)
        if not run:
            print(f"\nn = {n} was not decided within {options.seconds:g} s.")
            return
        base = base or run
        rates = " |"
        if (seconds := run.seconds - base.seconds) > base.seconds:  # shorter searches are lost in the noise
            rates = f"{run.vertices / seconds:,.0f} | {(run.peak_bytes - base.peak_bytes) / run.vertices:,.0f}"
        print(f"| {n} | {run.vertices:,} | {run.edges:,} | {run.seconds:.2f} | {run.peak_bytes / 2**20:.0f} "
              f"| {rates} | {fine_ratio(options.devsc, n, options.seconds, run)} |", flush=True)


if __name__ == "__main__":
    main()
