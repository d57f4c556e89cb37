"""The kernel's quick paths must give the outputs, counts and first fault of its plainest one, which a trace takes."""
import unittest
from itertools import product
from pathlib import Path

from harness import ScratchTest

MODEL = Path(__file__).with_name("paths.devs")
# Which of the sender and its receivers fail from a time on.
FAILING = ("--set=fails_at={0}", "--set=counter_fails_at={0}", "--set=guard_fails_at={0}",
           "--set=fails_at={0} --set=guard_fails_at=1000000", "--set=counter_fails_at={0} --set=guard_fails_at={0}")


class Paths(ScratchTest):
    def compile(self, top: str, traced: str, level: str = "-O2") -> None:
        self.trace = ["--trace=trace.csv", f"--trace-only={top}.{traced}"]
        self.devsc(MODEL, "--top", top, "-O0", "-o", "plain")
        self.devsc(MODEL, "--top", top, level, "--cpu", "native", "-o", "quick")

    def run_of(self, *command: str, status: int) -> tuple[str, list[str]]:
        result = self.call(*command, "--summary", status=status)
        return result.stdout, [line for line in result.stderr.splitlines() if "_seconds" not in line]

    def agree(self, options: str, status: int = 0) -> None:
        with self.subTest(options=options):
            expected = self.run_of("./plain", *options.split(), *self.trace, status=status)
            self.assertGreater(expected[0].count("\n"), 5, "the run is too quiet to show anything")
            for threads in ("--threads=1", "--threads=3"):
                self.assertEqual(self.run_of("./quick", *options.split(), threads, status=status), expected)

    def test_a_tiny_network(self) -> None:
        self.compile("Tiny", "a")
        for seed in range(12):
            self.agree(f"--seed={seed} --until=3000")
            self.agree(f"--seed={seed} --set=stops_at=2000")
            self.agree(f"--seed={seed} --set=fails_at=2000", status=3)
            self.agree(f"--seed={seed} --set=a_fails_at=2000", status=3)

    def test_a_network_with_a_queue(self) -> None:
        self.compile("Queued", "node[0]", "-O3")
        for n in (4, 20, 300):
            self.agree(f"--set=n={n} --until=30000")
            self.agree(f"--set=n={n} --set=stops_at=20000")
            self.agree(f"--set=n={n} --set=fails_at=20000", status=3)

    def test_direct_steps_in_a_tiny_network(self) -> None:
        self.compile("Direct", "a", "-O3")
        for seed in range(8):
            self.agree(f"--seed={seed} --until=20000")
            for failing in FAILING:
                self.agree(f"--seed={seed} {failing.format(3000)}", status=3)

    def test_direct_steps_with_a_queue(self) -> None:
        self.compile("DirectMany", "sender[0]", "-O3")
        for n in (2, 3, 40, 300):
            self.agree(f"--set=n={n} --until=200000")
            for failing in (*FAILING, "--set=strays_at={0}"):
                self.agree(f"--set=n={n} {failing.format(150000)}", status=3)
        self.agree("--set=n=8000 --until=400000")

    def test_direct_steps_with_many_receivers(self) -> None:
        self.compile("Broadcast", "sender[0]", "-O3")
        for n in (3, 9, 60, 150):
            self.agree(f"--set=n={n} --until=100000")
            for seed, failing in product(range(4), FAILING):
                self.agree(f"--set=n={n} --seed={seed} {failing.format(9000)}", status=3)

    def test_a_coupling_fails_before_the_rest_of_its_output(self) -> None:
        self.compile("Bus", "talker", "-O3")
        for n in (3, 40):
            self.agree(f"--set=n={n}", status=3)

    def test_a_network_with_no_components(self) -> None:
        self.compile("Optional", "cell", "-O3")
        self.assertEqual(self.call("./quick").stdout, "time,port,value\n")

    def test_long_instants_of_lone_steps(self) -> None:
        self.compile("Rally", "a", "-O3")
        self.agree("--until=3000")
        self.agree("--until=3000 --max-steps=40")
        self.agree("--until=3000 --max-steps=40 --set=late_hits=41", status=3)
        self.agree("--until=3000 --max-steps=9000 --set=late_hits=100000", status=3)

    def test_a_large_network(self) -> None:
        self.compile("Large", "cell[0]")
        self.agree("--until=8")
        self.agree("--set=fails_at=4", status=3)
        self.agree("--set=mean=20000s --until=30000")
        self.agree("--set=mean=20000s --set=fails_at=9000", status=3)
        for stride in (0, 1):
            self.agree(f"--set=stride={stride} --set=other_stride={stride} --until=8")
            self.agree(f"--set=stride={stride} --set=other_stride={stride} --set=fails_at=4", status=3)

    def test_wide_steps_with_much_work(self) -> None:
        self.compile("Busy", "node[0]")
        self.agree("--until=30")
        self.agree("--set=fails_at=20", status=3)


if __name__ == "__main__":
    unittest.main()
