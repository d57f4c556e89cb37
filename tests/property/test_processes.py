"""Random models with processes do what a plain reference scheduler does, whether they are optimised or not.

SEEDS=100:200 in the environment tries those seeds instead. LEVELS=-O0 leaves out optimised code, which is
slow to compile. An argument names a program that stands in for devsc.
"""
import csv
import os
import sys
import unittest
from collections import Counter

from harness import DEVSC, ScratchTest
from process_models import Generator
from process_reference import Run
from process_text import program

SEEDS = range(*map(int, os.environ.get("SEEDS", "2:4").split(":")))
LEVELS = os.environ.get("LEVELS", "-O0 -O2").split()
COMPILER = sys.argv[1] if sys.argv[1:] else str(DEVSC)
MODELS = 6
RUNS = 10
RULES = ["until", "receive", "grant", "joint", "any", "release", "after", "when", "preempted", "ended child", "break",
         "continue", "return", "idle"]


class Processes(ScratchTest):
    def compare_statistics(self, run: Run) -> None:
        rows = {row["name"]: row for row in csv.DictReader((self.folder / "stats.csv").read_text().splitlines())}
        for name, resource in run.resources.items():
            self.assertEqual(int(rows[f"{name}.wait"]["count"]), len(resource.waits), name)
            for statistic, total, weight in [("wait", sum(resource.waits), len(resource.waits)),
                                             ("length", resource.waiting_time, run.now),
                                             ("utilisation", resource.busy_time, resource.capacity_time)]:
                if weight:
                    self.assertAlmostEqual(float(rows[f"{name}.{statistic}"]["mean"]), total / weight,
                                           msg=f"{name}.{statistic}")

    def compare(self, run: Run, simulator: str, which: int, segment: str) -> None:
        """The scheduler takes short cuts where nothing is measured or traced."""
        for option in "--seed=1", "--trace=trace.csv", "--stats=stats.csv":
            rows = self.call(f"./{simulator}", f"--set=which={which}", "--input=-", option, stdin=segment,
                             status=3 if run.is_illegal else 0).stdout.splitlines()[1:]
            for number, (row, expected) in enumerate(zip([*rows, "the end"], [*run.rows, "the end"])):
                self.assertEqual(row, expected, f"{simulator} {option}, after {rows[:number][-5:]}")
        if not run.is_illegal:
            self.compare_statistics(run)

    def test_random_models(self) -> None:
        seen: Counter[str] = Counter()
        for seed in SEEDS:
            generator = Generator(seed)
            models = [generator.model() for _ in range(MODELS)]
            source = self.write("m.devs", program(models))
            for level in LEVELS:
                self.call(COMPILER, "-o", f"sim{level}", level, source)
            for which, model in enumerate(models):
                with self.subTest(seed=seed, which=which):
                    for _ in range(RUNS):
                        inputs = generator.inputs()
                        run = Run(model, inputs)
                        seen += run.seen
                        for level in LEVELS:
                            self.compare(run, f"sim{level}", which, "".join("%d,%s,%d\n" % row for row in inputs))
        self.assertEqual([rule for rule in RULES if not seen[rule]], [], "the models never used these rules")


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
