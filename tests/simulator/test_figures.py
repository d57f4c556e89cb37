"""The options that choose figures give known values, and intervals that cover the truth."""
import csv
import unittest

from harness import MPIRUN, ScratchTest

# Each second draws a `load` of 1 or 3, and records that many shares of about that size. So the mean share of a second
# is 2, and the pooled one (1 + 9) / (1 + 3).
MODEL = """
atomic Shop(gain: real = 0, ends: time = inf) {
  S { load: int; on: bool = true; }
  watch lit = on;
  watch delay = on ? 2min : 0s;
  tally share;
  tally noise;
  tally wait;
  ta = 1s;
  δint {
    on = !on;
    load = draw(bernoulli(0.5)) ? 1 : 3;
    for i in 0..<load { share.record(load + draw(normal(0.0, 0.5))); }
    noise.record((1 + gain) * draw(normal(5.0, 1.0)));
    wait.record(30s);
    if now >= ends { stop(); }
  }
}
"""


class Figures(ScratchTest):
    def table(self, *options: str) -> list[str]:
        return self.call("./sim", "--stats=-", *options).stdout.splitlines()[1:]

    def test_figures(self) -> None:
        self.devsc(self.write("shop.devs", MODEL), "-O0", "--mpi", "-o", "sim")
        for check in (self.units, self.stretches, self.batches, self.coverage, self.same_bytes, self.refusals):
            with self.subTest(check.__name__):
                check()

    def units(self) -> None:
        self.assertEqual(self.table("--until=2min", "--unit=min", "--columns=count,mean,sum,rate,p99.9",
                                    "--stats-only=lit", "--stats-only=*.wait", "--stats-only=Shop.d*"),
                         ["Shop,lit,120,0.5,1.0,,1.0", "Shop,delay,120,1.0,2.0,,2.0",
                          "Shop,wait,120,0.5,60.0,60.0,0.5"])
        self.assertIn("matches no statistic", self.call("./sim", "--until=1", "--stats=-", "--stats-only=x").stderr)

    def stretches(self) -> None:
        counts = ["--stats-only=wait", "--columns=count", "--every=4"]
        self.assertEqual(self.table(*counts, "--until=12"), ["Shop,wait,0,3", "Shop,wait,4,4", "Shop,wait,8,5"])
        self.assertEqual(self.table(*counts, "--until=9", "--warmup=6"), ["Shop,wait,4,2", "Shop,wait,8,2"])
        self.assertEqual(self.table(*counts, "--until=99", "--set=ends=4"), ["Shop,wait,0,3", "Shop,wait,4,1"])
        self.assertEqual(self.table("--stats-only=lit", "--columns=mean,sum", "--every=1", "--cycle=2", "--until=10",
                                    "--warmup=1"), ["Shop,lit,0,1.0,4.0", "Shop,lit,1,0.0,0.0"])

    def batches(self) -> None:
        plain = self.table("--until=101", "--columns=count,mean,sd,p50")
        batched = self.table("--until=101", "--columns=count,mean,sd,p50,batch_ci95")
        self.assertEqual([row.rpartition(",")[0] for row in batched], plain)

    def coverage(self) -> None:
        """Each stretch of a second gives an independent interval. Of 1,000, 950 should cover, give or take 7."""
        def covering(rows: list[list[str]], column: int, truth: float) -> None:
            self.assertEqual(len(rows), 1000)
            self.assertAlmostEqual(sum(abs(float(row[column]) - truth) <= float(row[column + 1]) for row in rows),
                                   950, delta=22)

        rows = list(csv.reader(self.table(
            "--warmup=1", "--until=1000.5", "--every=1", "--replications=40", "--sweep=gain=0,1", "--compare",
            "--stats-only=share", "--stats-only=noise", "--columns=pooled,pooled_ci95,sum,sum_ci95")))
        shares = [row for row in rows if row[0] == "0.0" and row[2] == "share"]
        covering(shares, 4, 2.5)
        covering(shares, 6, 5)
        covering([row for row in rows if row[0] == "1.0" and row[2] == "noise"], 8, 5)
        covering(list(csv.reader(self.call("./sim", "--until=100", "--replications=1000", "--runs=-",
                                           "--stats-only=share", "--columns=mean,batch_ci95").stdout.splitlines()))[1:],
                 3, 2.5)

    def same_bytes(self) -> None:
        options = ["--until=40", "--replications=9", "--sweep=gain=0,1", "--compare", "--unit=min", "--runs=runs.csv"]
        for more in (["--every=3", "--cycle=6", "--columns=pooled,pooled_ci95,sum,rate,p75"], ["--columns=batch_ci95"]):
            outputs = {(self.call(*command, *options, *more).stdout, (self.folder / "runs.csv").read_text())
                       for command in (["./sim", "--threads=1"], ["./sim", "--threads=3"], [*MPIRUN, "./sim"])}
            self.assertEqual(len(outputs), 1)

    def refusals(self) -> None:
        for options, cause in (("--every=1", "needs --until"), ("--cycle=1", "needs --every"),
                               ("--until=9 --every=2 --cycle=3", "whole number"), ("--every=0", "more than 0"),
                               ("--until=1000d --every=1", "limit of 10000000"),
                               ("--until=10d --every=1", "limit of 2000000"), ("--compare", "two points"),
                               ("--columns=p101", "not a column"), ("--columns=sd,sd", "twice"),
                               ("--columns=difference", "needs --compare"), ("--unit=mile", "is not ns")):
            self.assertIn(cause, self.call("./sim", "--stats=-", *options.split(), status=2).stderr)


if __name__ == "__main__":
    unittest.main()
