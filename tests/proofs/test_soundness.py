"""An obligation that is proved never fails: not at -O0, which keeps every check. And -O2, which leaves out the proved
ones, meets the same faults.

SEEDS=100:200 in the environment tries those seeds instead.
"""
import os
import re
import subprocess
import unittest
from collections import Counter

from harness import ScratchTest
from random_models import Generator
from random_processes import ProcessGenerator

SEEDS = range(*map(int, os.environ.get("SEEDS", "0:2").split(":")))
MODELS = 10
RUNS = 25
# For each kind of obligation, how the simulator words its failure.
RULES = {"range": "is outside the range", "invariant": "invariant is false", "ta": "ta is negative",
         "index": r"index \S+ is outside", "non-empty": "is empty, so", "divisor": "division by zero"}


class Soundness(ScratchTest):
    def fault(self, simulator: str, options: list[str], segment: str) -> str:
        result = subprocess.run([self.folder / simulator, "--max-steps=50", "--input=-", "--stats=-", *options],
                                input=segment, capture_output=True, encoding="utf-8", timeout=60)
        self.assertIn(result.returncode, (0, 3), result.stderr)
        return result.stderr if result.returncode == 3 else ""

    def test_proved_obligations_never_fail(self) -> None:
        self.try_models(Generator, list(RULES))

    def test_nor_do_they_in_processes(self) -> None:
        self.try_models(ProcessGenerator, [duty for duty in RULES if duty != "ta"])

    def try_models(self, make_generator: type[Generator], duties: list[str]) -> None:
        seen: Counter[str] = Counter()
        for seed in SEEDS:
            generator = make_generator(seed)
            source = self.write("m.devs", generator.program(MODELS)).name
            listed = re.findall(r":(\d+:\d+): (\w+): (\S+) in M(\d+):", self.devsc("check", "--explain", source).stdout)
            seen.update(verdict for _, verdict, _, _ in listed)
            unproved = {(int(which), place, duty) for place, verdict, duty, which in listed if verdict != "proved"}
            self.devsc(source, "-O0", "-o", "checked")
            self.devsc(source, "-O2", "-o", "optimised")
            for which in list(range(MODELS)) * RUNS:
                options = [f"--set=which={which}", f"--set=n={generator.random.randint(1, 5)}", "--until=30"]
                segment = generator.segment()
                fault = self.fault("checked", options, segment)
                context = f"seed {seed}, {options}:\n{segment}{fault}"
                self.assertEqual(self.fault("optimised", options, segment), fault, context)
                for duty, pattern in RULES.items():
                    if found := re.search(rf"m\.devs:(\d+:\d+): .*({pattern})", fault):
                        seen[duty] += 1
                        self.assertIn((which, found[1], duty), unproved, context)
        for wanted in ["proved", "witnessed", *duties]:
            self.assertGreater(seen[wanted], 0, f"the models never showed: {wanted}")


if __name__ == "__main__":
    unittest.main()
