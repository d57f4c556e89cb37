"""The compiler's own runs of a random network, which its warnings show, must be the simulator's.

SEEDS=100:200 in the environment tries those seeds instead.
"""
import os
import re
import unittest

import render
from harness import ScratchTest
from network import FUEL, Generator

SEEDS = range(*map(int, os.environ.get("SEEDS", "0:8").split(":")))


class Warnings(ScratchTest):
    def test_the_compiler_meets_the_fault_that_the_simulator_does(self) -> None:
        """Each state is a hash of all that has happened to its component, so the two have taken the same steps."""
        failed = 0
        for seed in SEEDS:
            top = Generator(seed).coupled(depth=2)
            text = render.program(top).replace("  fn mix", f"  invariant fuel > {FUEL - 12};\n  fn mix")
            self.write("m.devs", f"{text}\ncoupled Closed {{ component it = {top.name}(); }}\n")
            with self.subTest(seed=seed):
                told = re.search(r"(?s)`(Closed\S+)` in a run.*at (\d+)s [^\n]*fails here, in \{h: (\d+)",
                                 self.devsc("check", "m.devs").stderr)
                errors = self.devsc("run", "m.devs", "-O0", status=3 if told else 0).stderr
                if told:
                    failed += 1
                    self.assertRegex(errors, rf"(?s)at time {told[2]} in {re.escape(told[1])}:.*\bh\W+{told[3]}\b")
        self.assertGreater(failed, len(SEEDS) / 2)


if __name__ == "__main__":
    unittest.main()
