"""On random networks, the verdicts and response bounds must be those of a tick-by-tick search.

SEEDS=100:500 in the environment tries those seeds instead.
"""
import math
import os
import re
import subprocess
import unittest
from collections.abc import Callable

import finite_networks
import process_networks
from harness import ScratchTest
from network_rules import NetworkRules
from tick_search import State, TickSearch


def seeds(count: int) -> range:
    return range(*map(int, os.environ.get("SEEDS", f"0:{count}").split(":")))


class RandomNetworks(ScratchTest):
    def compare(self, seed: int, text: str, search: TickSearch[State], inputs_per_instant: int) -> str:
        """Gives the verdict."""
        violations = search.violations()
        response = None if violations else search.response()
        most = response[1] if response else 0
        limit = 9 if most == math.inf else max(most - seed % 2, 0)
        asks_limit = seed % 3 != 0
        is_late = asks_limit and most > limit
        model = self.write("network.devs", text)
        result = self.devsc("verify", model, "--deadlock", "--response", search.request, search.answer,
                            *(["--within", str(limit)] if asks_limit else []),
                            "--inputs-per-instant", str(inputs_per_instant), "--counterexample", "inputs.csv",
                            status=1 if violations or is_late else 0)
        lines = result.stdout.splitlines()
        if not violations:
            bounds = "none" if not response else f"[{response[0]}, {most}]"
            verdict = f"response: {'inf' if most == math.inf and lines[0] != 'class: timed' else bounds}"
            expected = [verdict, f"within: {'no' if is_late else 'yes'}"][:1 + asks_limit]
            self.assertEqual(lines[-len(expected):], expected)
            self.assertEqual(re.findall("^(too late|an endless wait):", result.stderr, re.MULTILINE),
                             ["too late"] if is_late else ["an endless wait"] if most == math.inf else [])
            return verdict
        verdict = lines[-1]
        self.assertIn(verdict, violations)
        if violations[verdict] is not None:
            self.assert_takes(violations[verdict] or 0, result)
        end = max(re.findall(r"^step \d+, at time (\d+)", result.stderr, re.MULTILINE), key=int, default="0")
        replay = self.devsc("run", model, "-O0", "--input", "inputs.csv", "--until", end, "--max-steps", "1000",
                            "--seed", str(seed), status=0 if verdict == "deadlock: yes" else 3)
        self.assertNotIn("was not used", replay.stderr)
        return verdict

    def assert_takes(self, steps: int, result: subprocess.CompletedProcess[str]) -> None:
        told = max(map(int, re.findall(r"^step (\d+),", result.stderr, re.MULTILINE)), default=0)
        self.assertEqual(told, steps, result.stderr)

    def compare_all(self, count: int, compare: Callable[[int], str], expected: set[str]) -> None:
        verdicts = set()
        for seed in seeds(count):
            with self.subTest(seed=seed):
                verdicts.add(re.sub(r"\d+", "N", compare(seed)))
        self.assertLessEqual({"legal: no", "deadlock: yes", "response: [N, N]"} | expected, verdicts,
                             "the networks are too alike to show much")

    def compare_network(self, seed: int, network: finite_networks.Network) -> str:
        search = TickSearch(NetworkRules(network), network.request, network.answer)
        return self.compare(seed, finite_networks.source_text(network), search, network.inputs_per_instant)

    def compare_processes(self, seed: int) -> str:
        model = process_networks.random_model(seed)
        search = TickSearch(process_networks.ProcessRules(model), model.request, model.answer)
        return self.compare(seed, process_networks.source_text(model), search, 1)

    def test_finite_and_deterministic_ones(self) -> None:
        self.compare_all(40, lambda seed: self.compare_network(seed, finite_networks.random_network(seed)),
                         {"legitimate: no", "response: inf"})

    def test_with_draws(self) -> None:
        self.compare_all(30, lambda seed: self.compare_network(seed, finite_networks.random_network_with_draws(seed)),
                         {"legitimate: no", "response: [N, inf]"})

    def test_with_processes_and_a_delay(self) -> None:
        self.compare_all(23, self.compare_processes, {"response: [N, inf]"})


if __name__ == "__main__":
    unittest.main()
