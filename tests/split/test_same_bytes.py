"""A split run must give the segment, statistics, prints and first fault of one that is not split.

Usage: test_same_bytes.py [COMPILER]. With another compiler, which links a sanitized runtime, there are no ranks.
"""
import os
import random
import re
import sys
import unittest
from pathlib import Path

from harness import DEVSC, MPIRUN, ScratchTest

COMPILER = sys.argv.pop(1) if sys.argv[1:2] and sys.argv[1].endswith(".sh") else None
SEEDS = range(*map(int, os.environ.get("SEEDS", "0:2" if COMPILER else "0:12").split(":")))
MESH = Path(__file__).with_name("mesh.devs")
# What a run is given, and how it must end for some seed.
TRIALS = (("--until=40", ""),
          ("--until=40 --warmup=5 --every=10 --format=jsonl", ""),
          ("--until=40 --set=fails_at=6", "worn out"),
          ("--until=40 --set=fails_at=0", "stillborn"),
          ("--until=90 --set=strict=true", "the invariant is false"),
          ("--until=40 --set=loops_at=5 --max-steps=60", "a zero-time loop"))
OF_THE_SPLIT = ("steps", "setup_seconds", "run_seconds", "parts", "window", "windows", "crossed")


class SameBytes(ScratchTest):
    def write_inputs(self, seed: int) -> None:
        chance = random.Random(seed)
        rows = [f'{time},in,"{{hops: {chance.randrange(4)}, trail: [{chance.randrange(50)}], note: ""at {time}""}}"'
                if chance.random() < 0.7 else f"{time},poke,{chance.randrange(9)}"
                for time in sorted(chance.randrange(30) for _ in range(20))]
        self.write("in.csv", "\n".join(["time,port,value", *rows, ""]))

    def run_of(self, *command: str) -> tuple[list[str], dict[str, str]]:
        """All that must be the same, and the summary."""
        (self.folder / "stats.csv").unlink(missing_ok=True)
        result = self.run_freely(*command, "--input=in.csv", "--stats=stats.csv", "--summary")
        errors, _, rest = result.stderr.partition("atomics: ")
        summary = dict(line.split(": ") for line in f"atomics: {rest}".split("\n-----")[0].splitlines() if ": " in line)
        # After a fault, other parts may have counted more.
        counts = [f"{key} {summary[key]}" for key in summary if key not in OF_THE_SPLIT and not result.returncode]
        return [f"status {result.returncode}", *result.stdout.splitlines(), *errors.splitlines(), *counts,
                *(self.folder / "stats.csv").read_text().splitlines()], summary

    def agree(self, simulator: str, settings: list[str], seeds: range, splits: list[tuple[list[str], int]]) -> None:
        for options, ending in TRIALS:
            endings = []
            for seed in seeds:
                self.write_inputs(seed)
                arguments = [simulator, f"--seed={seed}", *settings, *options.split()]
                expected, _ = self.run_of(*arguments)
                endings.append(ending in "".join(expected) if ending else len(expected) > 200)
                for launcher, threads in splits:
                    with self.subTest(" ".join([*launcher, *arguments, f"--threads={threads}"])):
                        written, summary = self.run_of(*launcher, *arguments, f"--threads={threads}")
                        self.assertEqual(written, expected)
                        self.assertEqual(int(summary["parts"]), threads * (3 if launcher else 1))
            self.assertTrue(any(endings), f"no run with {options} ended as it was meant to")

    def test_with_prints(self) -> None:
        self.call(COMPILER or DEVSC, "-o", "mesh", "-O0", *([] if COMPILER else ["--mpi"]), MESH)
        if COMPILER:
            return self.agree("./mesh", ["--set=loud=true"], SEEDS, [([], 2), ([], 5)])
        self.agree("./mesh", ["--set=loud=true"], SEEDS[:1], [(MPIRUN, 1)])
        self.agree("./mesh", ["--set=n=9"], SEEDS[1:2], [(MPIRUN, 2)])

    @unittest.skipIf(COMPILER, "the sanitized runtime is linked with unoptimised code")
    def test_optimised(self) -> None:
        self.devsc("-o", "loud", MESH)
        self.agree("./loud", ["--set=loud=true"], SEEDS, [([], 2), ([], 5)])
        # Without `print` or a classic model, parts take direct steps too.
        text = MESH.read_text(encoding="utf-8").replace("classic ", "")
        self.devsc("-o", "quiet", self.write("quiet.devs", re.sub(r".*(print\(|select).*\n", "", text)))
        self.agree("./quiet", [], SEEDS, [([], 2), ([], 5)])


if __name__ == "__main__":
    unittest.main()
