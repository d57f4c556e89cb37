"""Ranges, scenarios and --precision choose the runs, and choose the same ones on threads and on MPI ranks."""
import csv
import math
import shlex
import statistics
import unittest

from harness import MPIRUN, ScratchTest

MODEL = """
struct Policy { low: int; high: int; }

atomic Shop(n: int = 1, policy: Policy = Policy(n, 50), extras: list<int> = [], noise: real = 0, fragile: real = 0) {
  tally cost;
  s0 {
    if draw(bernoulli(fragile)) { illegal "broke"; }
    if n != 0 { cost.record(1000 * n + policy.high - policy.low + sum(extras) + noise * draw(normal(0.0, 1.0))); }
  }
}
"""


def columns_of(table: str, *names: str) -> list[tuple[str, ...]]:
    return [tuple(row[name] for name in names) for row in csv.DictReader(table.splitlines())]


class Points(ScratchTest):
    def test_points(self) -> None:
        self.devsc(self.write("shop.devs", MODEL), "-O0", "--mpi", "-o", "sim")
        for check in (self.ranges, self.scenarios, self.names, self.bad_scenarios, self.repeating, self.precision,
                      self.shortfall, self.with_figures, self.same_bytes):
            with self.subTest(check.__name__):
                check()

    def test_scenarios_have_units_and_dates(self) -> None:
        model = "atomic Desk(service: time, opens: time) { tally end; s0 { end.record(opens + service); } }"
        self.devsc(self.write("desk.devs", model), "-O0", "-o", "sim")
        table = self.table_for("scenario,Service (min),opens\nearly,5,2026-03-02 08:00\nlate,7.5,2026-03-03 01:00\n",
                               "--unit=min")
        self.assertEqual(columns_of(table, "scenario", "mean"), [("early", "485.0"), ("late", "1507.5")])

    def test_an_amount_of_precision_is_in_the_unit(self) -> None:
        model = """atomic Desk {
          tally wait; tally cost;
          s0 { wait.record(draw(uniform(0s, 10min))); cost.record(draw(uniform(0.0, 10.0))); }
        }"""
        self.devsc(self.write("desk.devs", model), "-O0", "-o", "sim")

        def count(*options: str) -> int:
            return int(columns_of(self.call("./sim", *options).stdout, "replications")[0][0])

        for name, amount in (("wait", 30), ("cost", 0.5)):
            only = f"--stats-only=*.{name}"
            self.assertEqual(count(only, "--precision=0.5", "--unit=min"), count(only, f"--precision={amount}"))
            self.assertGreater(count(only, f"--precision={amount}"), 50)
        short = self.call("./sim", "--precision=0.01", "--unit=min", "--replications=1000").stderr
        self.assertRegex(short, r"`Desk.wait` is [45]\.\d+ ± 0\.1")

    def refuses(self, cause: str, *options: str) -> None:
        result = self.call("./sim", *options, status=2)
        self.assertIn(cause, result.stderr)
        self.assertEqual(result.stdout, "")

    def table_for(self, scenarios: str, *options: str) -> str:
        self.write("s.csv", scenarios)
        return self.call("./sim", "--scenarios=s.csv", *options).stdout

    def ranges(self) -> None:
        self.assertEqual(self.call("./sim", "--sweep=n=-1..2,7,9..9").stdout,
                         self.call("./sim", "--sweep=n=-1,0,1,2,7,9").stdout)
        self.refuses("is empty", "--sweep=n=3..1")
        self.refuses("only an int", "--sweep=noise=1..3")
        self.refuses("1000000 points", "--sweep=n=-9223372036854775807..9223372036854775807")
        self.refuses("1000000 points", "--sweep=n=1..1001", "--sweep=noise=" + ",".join(["0"] * 1000))

    def scenarios(self) -> None:
        self.assertEqual(columns_of(self.table_for("scenario,policy.low,policy.high\nlean,1,2\nrich,3,10\n",
                                                   "--sweep=n=1..2"), "scenario", "n", "mean"),
                         [("lean", "1", "1001.0"), ("lean", "2", "2001.0"),
                          ("rich", "1", "1007.0"), ("rich", "2", "2007.0")])
        partial = "Plans\n\nPolicy.High;N;Remark\r\n10;2;a\r\n20;3;b\r\n"
        self.assertEqual(columns_of(self.table_for(partial), "policy.high", "n", "mean"),
                         [("10", "2", "2008.0"), ("20", "3", "3017.0")])
        self.assertIn("s.csv:3: column `Remark` names no parameter", self.call("./sim", "--scenarios=s.csv").stderr)
        self.assertEqual(columns_of(self.table_for(partial, "--set=policy={low: 9}"), "mean"),
                         [("2001.0",), ("3011.0",)])
        self.write("e.csv", "extras\n100\n200\n")
        self.assertEqual(columns_of(self.table_for("extras\n@e.csv\n[5]\n"), "extras", "mean"),
                         [('"@e.csv"', "1349.0"), ("[5]", "1054.0")])

    def names(self) -> None:
        plain = ["two clerks", "plan-2", "Été", "план", "計画"]
        risky = ["＝1", "=1+1", "+2", "-x", "@a", "007", "1/2", "TRUE", "Mar-1", "a;=b"]
        table = self.table_for("scenario,n\n" + "".join(f"{name},1\n" for name in plain + risky))
        self.assertEqual([name for name, in columns_of(table, "scenario")], plain + [f'"{name}"' for name in risky])

    def bad_scenarios(self) -> None:
        for text, cause, *options in (
                ("", "s.csv:1: no header"),
                ("n\n", "s.csv:1: no row"),
                ("n,policy.hihg\n1,2\n", "did you mean `policy.high`"),
                ("policy,policy.low\n{},1\n", "give the same value"),
                ("scenario,n\na,1\nb,x\n", "s.csv:3: column `n`"),
                ("scenario,n\na,1\na,2\n", "s.csv:3: the scenario on line 2"),
                ("scenario,n\n,1\n", "s.csv:2: this scenario has no name"),
                ("n\n1\n", "already given", "--set=n=1"),
                ("n\n1\n", "already given", "--sweep=n=1,2"),
                ("policy.high\n1\n", "depends on `n`, which is swept", "--sweep=n=1,2"),
                ("n\n1\n", "would overwrite", "--stats=s.csv")):
            self.write("s.csv", text)
            self.refuses(cause, "--scenarios=s.csv", *options)

    def repeating(self) -> None:
        self.write("s.csv", "policy.high,fragile\n7,1\n")
        note = self.call("./sim", "--scenarios=s.csv", "--set=policy={low: 3}", status=3).stderr
        self.assertEqual(shlex.split(note.split("to repeat it: ")[1].splitlines()[0])[4:],
                         ["--set", "policy={low: 3, high: 7}", "--set", "fragile=1.0", "--stats", "-"])

    def precision(self) -> None:
        for wanted in "1%", "10":
            table = self.call("./sim", f"--precision={wanted}", "--sweep=noise=0,60", "--runs=runs.csv").stdout
            (steady, *_), (count, mean, interval) = columns_of(table, "replications", "mean", "ci95")
            self.assertEqual(steady, "10")
            runs = [float(run) for run, in columns_of((self.folder / "runs.csv").read_text(), "mean")][10:]
            self.assertEqual(len(runs), int(count))
            self.assertLessEqual(float(interval), 10 if wanted == "10" else float(mean) / 100)
            self.assertAlmostEqual(float(interval), 1.975 * statistics.stdev(runs) / math.sqrt(len(runs)), delta=0.1)
            fewer = self.call("./sim", f"--precision={wanted}", "--set=noise=60", f"--replications={int(count) - 1}")
            self.assertIn("--precision is not reached", fewer.stderr)
        for bad in "0", "-1%", "%", "nan", "soon":
            self.refuses("such as 2%", f"--precision={bad}")
        self.refuses("at least 10", "--precision=1", "--replications=1")
        self.refuses("cannot be used with", "--precision=1", "--replication=3")

    def shortfall(self) -> None:
        result = self.call("./sim", "--precision=0.001", "--set=noise=1", "--sweep=n=0..1")
        self.assertEqual(columns_of(result.stdout, "replications"), [("10",), ("10000",)])
        self.assertIn("in 10 replications with n=0: `Shop.cost` has no samples", result.stderr)
        self.assertIn("in 10000 replications with n=1: `Shop.cost` is 1049 ± ", result.stderr)
        self.assertIn("10 of 10 runs", self.call("./sim", "--precision=1", "--set=fragile=1", status=3).stderr)

    def with_figures(self) -> None:
        table = self.table_for("scenario,noise,n\ncalm,0,1\nwild,60,2\n", "--precision=10", "--compare")
        (calm, _), (wild, difference) = columns_of(table, "replications", "difference")
        self.assertEqual(calm, "10")
        self.assertGreater(int(wild), 50)
        paired = self.call("./sim", "--scenarios=s.csv", "--replications=10", "--compare").stdout
        self.assertEqual(columns_of(paired, "difference")[1], (difference,))
        hourly = self.call("./sim", "--scenarios=s.csv", "--precision=10", "--until=2h", "--every=1h")
        self.assertEqual(columns_of(hourly.stdout, "replications"), [(calm,), (calm,), (wild,), (wild,)])
        self.assertIn("has no samples in the first of 1 stretches", hourly.stderr)

    def same_bytes(self) -> None:
        self.write("s.csv", "scenario,noise,fragile\ncalm,1,0.3\nwild,300,0\nmild,50,0.1\n")
        options = ["--scenarios=s.csv", "--sweep=n=1..3", "--precision=1%", "--replications=400", "--runs=runs.csv"]
        alone = self.call("./sim", *options, "--threads=1", status=3)
        runs = (self.folder / "runs.csv").read_text()
        self.assertGreater(len(set(columns_of(alone.stdout, "replications"))), 3)
        for command in (["./sim", "--threads=2"], ["./sim", "--threads=16"], [*MPIRUN, "./sim"]):
            spread = self.call(*command, *options, status=3)
            self.assertEqual((spread.stdout, (self.folder / "runs.csv").read_text()), (alone.stdout, runs))
            self.assertIn(alone.stderr, spread.stderr)


if __name__ == "__main__":
    unittest.main()
