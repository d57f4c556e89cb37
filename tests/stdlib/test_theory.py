"""Queueing systems against their formulas. The seed is the default, so a result never changes from run to run."""
import math
import unittest
from collections import Counter
from collections.abc import Callable

from rig import RigTest


def birth_and_death(arrival: float, departure: Callable[[int], float], most: int = 200) -> list[float]:
    """The long-run probability of each number of jobs."""
    weights = [1.0]
    for jobs in range(1, most + 1):
        weights.append(weights[-1] * arrival / departure(jobs))
    return [weight / sum(weights) for weight in weights]


class Theory(RigTest):
    model = "networks.devs"

    def agrees(self, settings: str, truth: dict[str, float], until: int = 2000) -> None:
        """Two 95% half-widths of 12 replications are a 99.9% interval. It must be narrow enough to mean something."""
        table = self.statistics(settings, "", f"--until={until}", f"--warmup={until / 20}", "--replications=12")
        for name, value in truth.items():
            with self.subTest(settings=settings, name=name):
                half_width = float(table[name]["ci95"])
                self.assertAlmostEqual(float(table[name]["mean"]), value, delta=2 * half_width)
                self.assertLess(half_width, 0.1 * value)

    def test_mm1(self) -> None:
        for discipline in ["fifo", "lifo"]:
            self.agrees(f"discipline={discipline}", {"desk.wait": 0.5, "desk.length": 0.5, "desk.utilisation": 0.5,
                                                     "desk.throughput": 1, "exit.time_in_system": 1, "exit.gap": 1})

    def test_mm1_percentile(self) -> None:
        """P(wait > t) = ρ exp(-(μ - λ) t)."""
        wait = self.statistics("", "", "--until=4000", "--warmup=100", "--replications=12")["desk.wait"]
        self.assertAlmostEqual(float(wait["p90"]), math.log(0.5 / 0.1), delta=0.08)

    def test_erlang_c(self) -> None:
        load, servers = 2, 3
        all_busy = load**servers / math.factorial(servers) * servers / (servers - load)
        waits = all_busy / (all_busy + sum(load**n / math.factorial(n) for n in range(servers)))
        self.agrees("servers=3; service=exponential(2s)",
                    {"desk.wait": waits * 2 / (servers - load), "desk.utilisation": 2 / 3}, until=5000)

    def test_mm1k(self) -> None:
        p = birth_and_death(1, lambda jobs: 0.8, most=4)
        length = sum((jobs - 1) * p[jobs] for jobs in range(1, 5))
        self.agrees("capacity=3; service=exponential(1.25s)", {
            "desk.loss": p[4], "desk.length": length, "desk.wait": length / (1 - p[4]), "desk.throughput": 1 - p[4]})

    def test_pollaczek_khinchine(self) -> None:
        for service, variance in [("0.5s", 0), ("uniform(0s, 1s)", 1 / 12), ("lognormal(0.5s, 0.4s)", 0.16)]:
            self.agrees(f"service={service}", {"desk.wait": (variance + 0.5**2) / (2 * (1 - 0.5))})

    def test_erlang_a(self) -> None:
        p = birth_and_death(1, lambda jobs: min(jobs, 2) / 2 + max(jobs - 2, 0) / 3)
        length = sum(max(jobs - 2, 0) * share for jobs, share in enumerate(p))
        self.agrees("servers=2; service=exponential(2s); patience=exponential(3s)",
                    {"desk.length": length, "desk.abandonment": length / 3})

    def test_priorities(self) -> None:
        """Cobham's formula; with pre-emption, the urgent half of the jobs have an M/M/1 to themselves."""
        self.agrees("discipline=priority", {"urgent.time_in_system": 0.25 / 0.75 + 0.5, "exit.time_in_system": 1})
        self.agrees("discipline=preemptive", {"urgent.time_in_system": 1 / (2 - 0.5), "exit.time_in_system": 1})

    def test_breakdowns(self) -> None:
        """A job meets a Poisson number of repairs, 1/5 on average: M/G/1 with a mean of 0.6 and a variance of 0.4."""
        self.agrees("service=0.4s; uptime=exponential(2s)",
                    {"desk.broken": 0.2, "desk.utilisation": 0.4, "desk.wait": (0.4 + 0.6**2) / (2 * 0.4)}, until=5000)

    def test_jackson_network(self) -> None:
        """The traffic equations give flows of 2, 1 and 1/2, so each node is an M/M/1 that holds one job on average."""
        truth = {"exit.time_in_system": 3.0}
        for node, flow in enumerate([2, 1, 0.5]):
            truth |= {f"node[{node}].throughput": flow, f"node[{node}].length": 0.5, f"node[{node}].stay": 1 / flow}
        self.agrees("system=jackson", truth, until=4000)

    def test_a_thousand_servers(self) -> None:
        self.agrees("servers=1000; gap=1ms; service=uniform(0.4s, 1.2s)",
                    {"desk.utilisation": 0.8, "desk.throughput": 1000}, until=30)

    def test_intervals_cover_the_truth(self) -> None:
        """Of 300 experiments, 285 should; a binomial count lies within 3 standard deviations, 11, of that."""
        covered = 0
        for seed in range(300):
            row = self.statistics("", "", "--until=110", "--warmup=10", "--replications=5", "--threads=1",
                                  f"--seed={seed}")["desk.utilisation"]
            covered += abs(float(row["mean"]) - 0.5) <= float(row["ci95"])
        self.assertAlmostEqual(covered, 285, delta=11)

    def test_varying_rate(self) -> None:
        rows, _ = self.simulate("system=varying", "", "--until=20000")
        counts = Counter(int(float(row["time"])) % 10 for row in rows)
        for second, rate in enumerate([0.25, 0.25, 3, 3, 3, 0, 0, 0, 0.25, 0.25]):
            self.assertAlmostEqual(counts[second], 2000 * rate, delta=3.5 * math.sqrt(2000 * rate))
        once, _ = self.simulate("system=varying; period=inf", "", "--until=4008")
        self.assertGreaterEqual(float(once[0]["time"]), 2)
        self.assertAlmostEqual(len(once), 1009, delta=3.5 * math.sqrt(1009))

    def test_every_job_leaves_once(self) -> None:
        for discipline in ["fifo", "lifo", "priority", "preemptive"]:
            rows, _ = self.simulate(f"system=busy; discipline={discipline}", "", "--until=1000")
            self.assertEqual({row["port"] for row in rows}, {"made", "served", "rejected", "reneged"})
            self.assertEqual(sorted(int(row["value"]) for row in rows if row["port"] != "made"), list(range(3, 1203)))


if __name__ == "__main__":
    unittest.main()
