"""How a network is divided, what prevents that, and how a split run ends."""
import signal
import subprocess
import unittest
from pathlib import Path

from harness import HEADER, MPIRUN, ScratchTest

SHAPES = Path(__file__).with_name("shapes.devs")


class Parts(ScratchTest):
    def compile(self, top: str, *options: str) -> None:
        self.devsc(SHAPES, "--top", top, "-O0", "-o", "sim", *options)

    def summary(self, options: str, stdin: str = "") -> dict[str, str]:
        result = self.call("./sim", "--until=5", "--quiet", "--summary", *options.split(), stdin=stdin)
        return dict(line.split(": ", 1) for line in result.stderr.splitlines())

    def assert_crossed_at_most(self, share: float, options: str) -> None:
        self.assertLessEqual(float(self.summary(options)["crossed"]), share, options)

    def assert_prevented_by(self, mark: str, options: str = "") -> None:
        line = next(number for number, text in enumerate(SHAPES.read_text("utf-8").splitlines(), 1) if mark in text)
        summary = self.summary(f"--threads=2 {options}")
        self.assertEqual((summary["parts"], "steps" in summary), ("1", True))
        self.assertIn(f"shapes.devs:{line}: ", summary["not_split"])

    def test_a_ring_is_cut_once_for_each_part(self) -> None:
        self.compile("Ring")
        summary = self.summary("--threads=4 --set=lag=2s")
        self.assertEqual([summary.get(key) for key in ("parts", "window", "windows", "steps")], ["4", "2", "3", None])
        self.assertNotIn("parts", self.summary(""))
        # Five beats are sent in the run, and four arrive.
        for scramble in (1, 387):
            self.assert_crossed_at_most(5 * 4 / 4000, f"--threads=4 --set=scramble={scramble}")
        self.assertIn("--trace", self.summary("--threads=2 --trace=trace.csv")["not_split"])
        self.assertIn("standard input", self.summary("--threads=2 --input=-", stdin=HEADER)["not_split"])

    def test_the_ports_of_the_top_model_join_nothing(self) -> None:
        self.compile("Wrapped")
        self.assertEqual(self.summary("--threads=3")["parts"], "3")

    def test_few_messages_cross_a_grid(self) -> None:
        self.compile("Grid")
        for scramble in (1, 1237):
            self.assert_crossed_at_most(0.05, f"--threads=4 --set=scramble={scramble}")  # 0.94 by chance

    def test_fewer_messages_cross_a_random_graph_than_by_chance(self) -> None:
        self.compile("Random")
        self.assert_crossed_at_most(0.35, "--threads=2")  # 0.63 by chance

    def test_short_delays_stay_within_a_part(self) -> None:
        self.compile("Pairs")
        self.assertEqual(self.summary("--threads=2")["window"], "2")

    def test_a_delay_with_no_known_bound_joins(self) -> None:
        self.compile("Joined")
        self.assert_prevented_by("// joins")

    def test_a_watch_ties_its_model_if_it_is_measured(self) -> None:
        self.compile("Watched")
        self.assertEqual(self.summary("--threads=2")["parts"], "2")
        self.assert_prevented_by("// watches", "--stats=stats.csv")

    def test_a_program_that_can_stop_is_not_split(self) -> None:
        self.compile("Stopped")
        self.assert_prevented_by("// stops")

    def test_nothing_after_the_first_fault_is_waited_for(self) -> None:
        self.compile("Stuck", "--mpi")
        whole = self.call("./sim", status=3)
        self.assertEqual(whole.stdout, f"{HEADER}1,first,\n")
        for command in (["./sim", "--threads=2"], [*MPIRUN, "./sim"]):
            split = self.call(*command, status=3)
            self.assertEqual((split.stdout, split.stderr[:len(whole.stderr)]), (whole.stdout, whole.stderr))
        # By then the windows have proved so light that the parts take turns on one thread.
        late = self.call("./sim", "--threads=3", "--set=at=10003", status=3)
        self.assertEqual(late.stdout, f"{HEADER}10003,first,\n")

    def test_warnings_about_requests_count_all_parts(self) -> None:
        self.compile("Hoarders")
        whole, split = (self.call("./sim", "--stats=-", f"--threads={threads}") for threads in (1, 4))
        self.assertIn("and likewise in 2 other components", whole.stderr)
        self.assertEqual((split.stdout, split.stderr), (whole.stdout, whole.stderr))

    def test_an_interrupt_ends_all_parts_at_one_time(self) -> None:
        self.compile("Ring")
        with subprocess.Popen(["./sim", "--threads=3", "--set=n=30", "--set=lag=100s"], cwd=self.folder, text=True,
                              stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as run:
            assert run.stdout
            rows = [run.stdout.readline() for _ in range(100)]
            run.send_signal(signal.SIGINT)
            rows += run.stdout.readlines()
        self.assertEqual(run.returncode, 128 + signal.SIGINT)
        self.assertEqual(rows[1:], [f"{1 + row // 30},beat,\n" for row in range((len(rows) - 1) // 30 * 30)])

    def test_a_failure_in_one_rank_ends_them_all(self) -> None:
        self.compile("Ring", "--mpi")
        result = self.call(*MPIRUN, "sh", "-c", "exec ./sim --set=n=30 >/dev/full", status=2)
        self.assertIn("No space left", result.stderr)


if __name__ == "__main__":
    unittest.main()
