"""Experiments give the same bytes on threads and on MPI ranks, and keep what has finished."""
import csv
import math
import os
import pty
import signal
import statistics
import subprocess
import unittest

from harness import MPIRUN, ScratchTest

MODEL = """
atomic Dice(faces: int = 6, fragile: real = 0) {
  S { face: int; }
  watch shown = face;
  tally gap;
  s0 { if draw(bernoulli(fragile)) { illegal "broke"; } }
  ta = (1 + face) * 100ms;
  δint { face = draw(uniform_int(1, faces)); gap.record(draw(exponential(2.0))); }
}
"""
OPTIONS = ["--until=100", "--warmup=5", "--replications=30", "--sweep=faces=2,20", "--runs=runs.csv"]


def rows_of(table: str) -> list[dict[str, str]]:
    return list(csv.DictReader(table.splitlines()))


class Experiments(ScratchTest):
    def runs(self) -> str:
        return (self.folder / "runs.csv").read_text()

    def test_experiments(self) -> None:
        self.devsc(self.write("dice.devs", MODEL), "-O0", "-o", "sim")
        for check in (self.same_bytes, self.pooling, self.failures, self.interruption, self.terminal):
            with self.subTest(check.__name__):
                check()

    def test_no_two_columns_have_one_name(self) -> None:
        self.write("m.devs", "atomic M(mean: int, name: string, replication: int, n: int) { watch w = 10 * mean; }")
        sweeps = ["--sweep=mean=1,2", "--sweep=name=a", "--sweep=replication=7", "--sweep=n=3"]
        pooled = rows_of(self.devsc("run", "m.devs", "-O0", "--until=1", "--runs=runs.csv", *sweeps).stdout)
        runs = rows_of(self.runs())
        self.assertEqual(list(pooled[0])[:5], ["sweep.mean", "sweep.name", "replication", "n", "model"])
        self.assertEqual(list(runs[0])[:5], ["sweep.mean", "sweep.name", "sweep.replication", "n", "model"])
        for rows in pooled, runs:
            self.assertEqual([(row["sweep.mean"], row["mean"]) for row in rows], [("1", "10.0"), ("2", "20.0")])

    def same_bytes(self) -> None:
        self.devsc(self.folder / "dice.devs", "--mpi", "-o", "ranks")
        self.assertNotIn(b"libmpi", (self.folder / "sim").read_bytes())
        options = [*OPTIONS, "--set=fragile=0.3"]
        alone = self.call("./sim", *options, "--threads=1", status=3)
        runs = self.runs()
        for command in (["./sim", "--threads=2"], ["./sim", "--threads=7"], [*MPIRUN, "./ranks"]):
            (self.folder / "runs.csv").unlink()
            spread = self.call(*command, *options, status=3)
            self.assertEqual((spread.stdout, self.runs()), (alone.stdout, runs))
            self.assertIn(alone.stderr, spread.stderr)
        self.assertEqual(self.call(*MPIRUN, "./ranks", "--untill", status=2).stderr.count("unknown option"), 1)

    def pooling(self) -> None:
        pooled = rows_of(self.call("./sim", *OPTIONS).stdout)
        self.assertEqual([(row["faces"], row["name"]) for row in pooled],
                         [("2", "shown"), ("2", "gap"), ("20", "shown"), ("20", "gap")])
        for row in pooled:
            runs = [run for run in rows_of(self.runs()) if (run["faces"], run["name"]) == (row["faces"], row["name"])]
            means = [float(run["mean"]) for run in runs]
            self.assertGreater(len(set(means)), 20)
            self.assertAlmostEqual(float(row["mean"]), statistics.mean(means))
            self.assertAlmostEqual(float(row["ci95"]), 2.045229642 * statistics.stdev(means) / math.sqrt(30))
            self.assertEqual(int(row["count"]), sum(int(run["count"]) for run in runs))
        self.assertAlmostEqual(float(pooled[1]["p90"]), 2 * math.log(10), delta=0.2)
        seventh = self.call("./sim", *OPTIONS[:-1], "--replication=7", "--runs=-").stdout
        self.assertEqual(rows_of(seventh), [run for run in rows_of(self.runs()) if run["replication"] == "7"])

    def failures(self) -> None:
        result = self.call("./sim", *OPTIONS, "--set=fragile=0.3", status=3)
        repeats = [line.split("to repeat it: ")[1] for line in result.stderr.splitlines() if "to repeat it" in line]
        self.assertEqual(2 * int(rows_of(result.stdout)[0]["replications"]), 60 - len(repeats))
        self.assertIn("broke", self.call("./sim", *repeats[-1].split(), status=3).stderr)

    def interruption(self) -> None:
        with subprocess.Popen(["./sim", "--until=10", "--replications=1e12", "--runs=-", "--stats=stats.csv"],
                              cwd=self.folder, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
            assert process.stdout
            table = process.stdout.readline()
            process.send_signal(signal.SIGINT)
            table += process.stdout.read()
        self.assertEqual(process.returncode, 130)
        pooled = rows_of((self.folder / "stats.csv").read_text())
        self.assertEqual(2 * int(pooled[0]["replications"]), len(rows_of(table)))

    def terminal(self) -> None:
        screen, terminal = pty.openpty()
        subprocess.run(["./sim", *OPTIONS], cwd=self.folder, stdout=terminal, check=True)
        os.close(terminal)
        shown = ""
        with open(screen) as lines:
            while shown.count("\n") < 5:
                shown += lines.readline()
        self.assertEqual(shown.split()[:4], ["faces", "model", "name", "replications"])
        self.assertEqual(len({len(line) for line in shown.splitlines()}), 1, shown)


if __name__ == "__main__":
    unittest.main()
