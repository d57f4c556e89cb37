"""On random networks, the verdicts and response bounds must be those of a tick-by-tick search.

SEEDS=100:500 in the environment tries those seeds instead.
"""
import os
import re
import subprocess
import unittest

from finite_networks import random_network, source_text
from harness import ScratchTest
from tick_search import TickSearch

SEEDS = range(*map(int, os.environ.get("SEEDS", "0:40").split(":")))


class RandomNetworks(ScratchTest):
    def compare(self, seed: int) -> str:
        """Gives the last line of the output."""
        network = random_network(seed)
        search = TickSearch(network)
        violations = search.violations()
        model = self.write("network.devs", source_text(network))
        result = self.devsc("verify", model, "--deadlock", "--response", network.request, network.answer,
                            "--inputs-per-instant", str(network.inputs_per_instant), "--counterexample", "inputs.csv",
                            status=1 if violations else 0)
        verdict = result.stdout.splitlines()[-1]
        if not violations:
            self.assertEqual(verdict, f"response: {search.response()}")
            return verdict
        self.assertIn(verdict, violations)
        if violations[verdict] is not None:
            self.assert_takes(violations[verdict] or 0, result)
        self.devsc("run", model, "-O0", "--input", "inputs.csv", "--until", "1000", "--max-steps", "1000",
                   status=0 if verdict == "deadlock: yes" else 3)
        return verdict

    def assert_takes(self, steps: int, result: subprocess.CompletedProcess[str]) -> None:
        told = max(map(int, re.findall(r"^step (\d+),", result.stderr, re.MULTILINE)), default=0)
        self.assertEqual(told, steps, result.stderr)

    def test_they_agree_with_a_tick_by_tick_search(self) -> None:
        verdicts = set()
        for seed in SEEDS:
            with self.subTest(seed=seed):
                verdicts.add(re.sub(r"\d+", "N", self.compare(seed)))
        self.assertLessEqual({"legal: no", "legitimate: no", "deadlock: yes", "response: inf", "response: [N, N]"},
                             verdicts, "the networks are too alike to show much")


if __name__ == "__main__":
    unittest.main()
