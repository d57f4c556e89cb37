#!/usr/bin/env python3
"""Times `devsc verify` on Fischer's protocol for n = 2, 3, ... until a run takes too long, and prints a table.

The table is for `resolution 1ns`, which has the larger graph; its last column is the time over that at 1 s. Seconds and
memory are those of the whole process. The rate leaves out the time of the run for n = 2, which is nearly all the
compiler's. Bytes a vertex are given both ways: of the whole peak, and of its rise over that for n = 2. The rise is a
little low, as the search reuses memory that the compiler has freed.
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


def rates(run: Run, base: Run) -> str:
    if (seconds := run.seconds - base.seconds) <= base.seconds:  # shorter searches are lost in the noise
        return " | |"
    return (f"{run.vertices / seconds:,.0f} | {run.peak_bytes / run.vertices:,.0f} "
            f"| {(run.peak_bytes - base.peak_bytes) / run.vertices:,.0f}")


def print_table(devsc: str, fine_model: Path, most: int, limit: float) -> None:
    print("| n | vertices | edges | seconds | peak MB | vertices a second | bytes a vertex, whole "
          "| bytes a vertex, rise | vertices at 1 s | 1 ns / 1 s |")
    print("|--:" * 10 + "|")
    base = None
    for n in range(2, most + 1):
        run = measure(devsc, fine_model, n, limit)
        if not run:
            print(f"\nn = {n} was not decided within {limit:g} s.")
            return
        base = base or run
        coarse = measure(devsc, MODEL, n, limit)
        comparison = f"{coarse.vertices:,} | {run.seconds / coarse.seconds:.2f}" if coarse else "undecided |"
        print(f"| {n} | {run.vertices:,} | {run.edges:,} | {run.seconds:.2f} | {run.peak_bytes / 2**20:.0f} "
              f"| {rates(run, base)} | {comparison} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("devsc")
    parser.add_argument("--seconds", type=float, default=20, help="the limit for one run (default: 20)")
    parser.add_argument("--most", type=int, default=7, help="the last n to try (default: 7)")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        model = Path(folder, MODEL.name)
        model.write_text(MODEL.read_text(encoding="utf-8").replace("resolution 1s", "resolution 1ns"), encoding="utf-8")
        print_table(options.devsc, model, options.most, options.seconds)


if __name__ == "__main__":
    main()
