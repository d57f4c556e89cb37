"""Random networks with families and delays must give the reference simulator's rows, trace, statistics and faults.

SEEDS=100:500 in the environment tries those seeds instead, and LEVELS="-O0 -O3" those levels. An argument names a
program that compiles in place of devsc.
"""
import csv
import os
import subprocess
import sys
import unittest
from collections import Counter
from itertools import count
from statistics import mean

import changing_render
import render
from changing_network import ChangingGenerator, Level
from changing_reference import Collision, Run, TooBusy
from harness import DEVSC, HEADER, ScratchTest

SEEDS = range(*map(int, os.environ.get("SEEDS", "0:8").split(":")))
LEVELS = os.environ.get("LEVELS", "").split()
COMPILER = sys.argv[1] if sys.argv[1:] else str(DEVSC)
UNTIL = 24
PATHS = {"direct": "direct_steps", "prefetched": "prefetched_phases", "threaded": "threaded_phases"}


def lively_network(seed: int) -> tuple[Level, list[tuple[int, str, int]], Run, Collision | None]:
    """Links that make creations collide are taken out, but for a late collision in some networks."""
    for attempt in count():
        generator = ChangingGenerator(1000 * seed + attempt, is_sparse=seed % 3 == 0)
        top, inputs = generator.level(depth=1 if generator.is_sparse else 2), generator.inputs()
        while True:
            run, fault = Run(top), None
            try:
                run.simulate(inputs, UNTIL)
            except Collision as collision:
                fault = collision
            except TooBusy:
                break
            if fault and (seed % 8 != 7 or run.now < UNTIL // 2):
                fault.level.links.remove(fault.link)
            elif sum(event[1] == "delete" for event in run.events) >= 6 and len(run.rows) >= 12:
                return top, inputs, run, fault
            else:
                break
    raise AssertionError


class ChangingNetworks(ScratchTest):
    def table(self, name: str) -> list[dict[str, str]]:
        with open(self.folder / name, newline="") as file:
            return list(csv.DictReader(file))

    def simulate(self, *options: str, status: int = 0) -> subprocess.CompletedProcess[str]:
        return self.call("./sim", "--input=in.csv", f"--until={UNTIL}", *options, status=status)

    def check_path(self, run: Run, fault: Collision | None, *options: str) -> dict[str, str]:
        result = self.simulate("--summary", "--stats=stats.csv", *options, status=3 if fault else 0)
        self.assertEqual(result.stdout, HEADER + render.segment(run.rows))
        summary = dict(line.split(": ") for line in result.stderr.splitlines() if line.count(": ") == 1)
        if "window" not in summary:
            self.assertEqual(int(summary["steps"]), run.steps)
        if "window" not in summary or not fault:  # after a fault, other parts of a split run may have counted more
            self.assertEqual(int(summary.get("dropped", 0)), run.dropped)
        if fault:
            self.assertIn(f"{fault.path} cannot be created", result.stderr)
            return summary
        rows = {(row["model"], row["name"]): row for row in self.table("stats.csv")}
        for watch, samples in run.samples.items():
            self.assertAlmostEqual(float(rows[watch]["mean"]), mean(samples), delta=1e-5 * mean(samples), msg=watch)
        return summary

    def check_trace(self, run: Run) -> None:
        events: list[tuple[str, ...]] = [
            (row["time"], row["event"], row["model"], row["port"], "" if row["port"] == "(new)" else row["value"],
             row["from"], row["due"], row.get("sent", "")) for row in self.table("trace.csv")]
        # First members are listed after start-up, and a step lists the deliveries of its plain couplings first.
        births = [[event for event in each if event[1] == "create" and event[0] != "0"]
                  for each in (events, run.events)]
        self.assertEqual(*births)
        self.assertEqual(Counter(event for event in events if event[1] in ("create", "delete", "post", "receive")),
                         Counter(run.events))

    def check_invariants(self, run: Run) -> None:
        bad, time = list(run.first_seen.items())[len(run.first_seen) * 3 // 4]
        result = self.simulate(f"--set=bad={bad}", status=3)
        self.assertEqual(result.stdout, HEADER + render.segment([row for row in run.rows if row[0] <= time]))
        self.assertRegex(result.stderr, rf"(?s)time {time}\b.*invariant")

    def test_they_agree_with_the_reference(self) -> None:
        seen: Counter[str] = Counter()
        for seed in SEEDS:
            top, inputs, run, fault = lively_network(seed)
            self.write("network.devs", changing_render.program(top))
            self.write("in.csv", render.segment(inputs))
            seen.update(event[1] for event in run.events)
            for level in LEVELS or ["-O0", "-O3" if seed % 2 else "-O2"]:
                with self.subTest(seed=seed, level=level):
                    self.call(COMPILER, "-o", "sim", level, "network.devs")
                    self.check_path(run, fault)
                    self.check_path(run, fault, "--trace=trace.csv")
                    self.check_trace(run)
                    self.check_invariants(run)
                    self.check_path(run, fault, "--step-method=general")
                    for threads in (2, 5):
                        self.check_path(run, fault, f"--threads={threads}")
                    for path, name in PATHS.items():
                        seen[path] += int(self.check_path(run, fault, f"--step-method={path}", "--threads=3")[name])
        for kind in ["post", "delete", "prefetched", "threaded", *([] if LEVELS == ["-O0"] else ["direct"])]:
            self.assertGreater(seen[kind], 0, f"the networks show nothing of `{kind}`")


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
