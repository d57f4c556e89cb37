"""What an experiment has finished outlasts its processes, and each of those has a cap on its memory."""
import os
import resource
import signal
import subprocess
import time
import unittest
from collections.abc import Callable
from pathlib import Path

from harness import MPIRUN, ScratchTest, machine_memory

# A run with `held` set leaves its process's id in a file, and waits until that file is removed.
MODEL = """
extern fn hold(n: int) -> int;
atomic Run(held: int = 0) {
  S { n: int; }
  watch level = n;
  tally gap;
  ta = 1s;
  δint { n = held == 0 ? 0 : hold(held); gap.record(draw(exponential(2.0))); }
}
"""
HOLD = """
#include <stdio.h>
#include <unistd.h>
long hold(long n) {
  char name[64];
  sprintf(name, "held.%ld.%d", n, getpid());
  fclose(fopen(name, "w"));
  while (access("go", F_OK) != 0 && access(name, F_OK) == 0)
    usleep(1000);
  return n;
}
"""
# Points 2 and 4 of these are held.
OPTIONS = ["--until=1", "--sweep=held=0,1,0,2" + ",0" * 20, "--quiet", "--runs=runs.csv"]


class Survival(ScratchTest):
    def test_survival(self) -> None:
        self.call("clang-22", "-c", self.write("hold.c", HOLD))
        self.devsc(self.write("run.devs", MODEL), "hold.o", "-O0", "--mpi", "-o", "sim")
        go = self.write("go", "")
        self.call("./sim", *OPTIONS, "--threads=1")
        self.whole = self.rows()
        self.assertEqual(len(self.whole), 1 + 2 * 24)
        go.unlink()
        for check in (self.a_kill, self.late_runs, self.the_death_of_a_rank):
            with self.subTest(check.__name__):
                for file in [self.folder / "runs.csv", *self.folder.glob("held.*")]:
                    file.unlink()
                check()

    def rows(self) -> list[str]:
        path = self.folder / "runs.csv"
        return path.read_text().splitlines(keepends=True) if path.exists() else []

    def rows_without(self, *held: str) -> list[str]:
        return [row for row in self.whole if row.split(",")[0] not in held]

    def wait_until(self, is_so: Callable[[], bool]) -> None:
        deadline = time.monotonic() + 60
        while not is_so():
            self.assertLess(time.monotonic(), deadline, self.rows())
            time.sleep(0.02)

    def start(self, *command: str) -> "subprocess.Popen[bytes]":
        """Returns when all but the held runs are in the file."""
        process = self.enterContext(subprocess.Popen([*command, *OPTIONS], cwd=self.folder, stderr=subprocess.DEVNULL))
        self.addCleanup(process.terminate)
        self.wait_until(lambda: self.rows() == self.rows_without("1", "2") and len([*self.folder.glob("held.*")]) == 2)
        return process

    def held(self, n: int) -> Path:
        return next(self.folder.glob(f"held.{n}.*"))

    def a_kill(self) -> None:
        process = self.start("./sim", "--threads=3")
        process.kill()
        process.wait()
        self.assertEqual(self.rows(), self.rows_without("1", "2"))

    def late_runs(self) -> None:
        process = self.start("./sim", "--threads=3")
        self.held(1).unlink()
        self.wait_until(lambda: self.rows() == self.rows_without("2"))
        self.held(2).unlink()
        self.assertEqual((process.wait(), self.rows()), (0, self.whole))

    def the_death_of_a_rank(self) -> None:
        job = self.start(*MPIRUN, "./sim")
        ranks = {int(self.held(n).suffix[1:]) for n in (1, 2)}
        for rank in ranks:
            self.assertIn(resource.prlimit(rank, resource.RLIMIT_DATA)[0], range(machine_memory()))
        os.kill(max(ranks), signal.SIGKILL)
        self.assertNotEqual(job.wait(), 0)
        self.assertEqual(self.rows(), self.rows_without("1", "2"))


if __name__ == "__main__":
    unittest.main()
