"""Each way of taking steps must give the outputs, statistics, counts and first fault of the plainest one."""
import unittest
from collections import Counter
from itertools import product
from pathlib import Path

from harness import ScratchTest

MODEL = Path(__file__).with_name("methods.devs")
# Which of the sender and its receivers fail from a time on.
FAILING = ("--set=fails_at={0}", "--set=counter_fails_at={0}", "--set=guard_fails_at={0}",
           "--set=fails_at={0} --set=guard_fails_at=1000000", "--set=counter_fails_at={0} --set=guard_fails_at={0}")
# What the summary calls each method's count.
COUNTS = {"direct": "direct_steps", "prefetched": "prefetched_phases", "threaded": "threaded_phases"}


class Methods(ScratchTest):
    def compile(self, top: str, traced: str, *methods: str, level: str = "-O2", model: Path = MODEL) -> None:
        """Each of the methods must be taken when it is forced."""
        self.trace = ["--trace=trace.csv", f"--trace-only={top}.{traced}"]
        self.methods = methods
        self.devsc(model, "--top", top, "-O0", "-o", "plain")
        self.devsc(model, "--top", top, level, "--cpu", "native", "-o", "quick")

    def run_of(self, *command: str, status: int) -> tuple[list[str], Counter[str]]:
        """All that it writes, and how often it took each method."""
        (self.folder / "stats.csv").unlink(missing_ok=True)
        result = self.call(*command, "--summary", "--stats=stats.csv", status=status)
        summary = dict(line.split(": ") for line in result.stderr.splitlines() if line.count(": ") == 1)
        errors = [line for line in result.stderr.splitlines() if not line.partition(":")[0].endswith(
            ("_seconds", *COUNTS.values()))]
        written = [*result.stdout.splitlines(), *errors, *(self.folder / "stats.csv").read_text().splitlines()]
        self.steps = int(summary["steps"])
        return written, Counter({method: int(summary[name]) for method, name in COUNTS.items()})

    def agree(self, options: str, status: int = 0, chosen: str = "", share: float = 0) -> None:
        """If the kernel is left to choose, it must take the method `chosen` for more than that share of the steps."""
        with self.subTest(options=options):
            expected, taken = self.run_of("./plain", *options.split(), *self.trace, "--step-method=auto", status=status)
            self.assertGreater(sum(line[0].isdigit() for line in expected), 4, "the run is too quiet to show anything")
            self.assertEqual(taken["direct"] + taken["threaded"], 0)
            for method, threads in [("auto", 1), *((method, 3) for method in ("auto", "general", *self.methods))]:
                written, taken = self.run_of("./quick", *options.split(), f"--threads={threads}",
                                             f"--step-method={method}", status=status)
                self.assertEqual(written, expected, method)
                if method != "auto":
                    self.assertEqual(set(+taken), {method} - {"general"})
                elif chosen and threads == 1:
                    self.assertGreater(taken[chosen], share * self.steps)

    def test_a_tiny_network(self) -> None:
        self.compile("Tiny", "a", "threaded")
        for seed in range(12):
            self.agree(f"--seed={seed} --until=3000")
            self.agree(f"--seed={seed} --set=stops_at=2000")
            self.agree(f"--seed={seed} --set=fails_at=2000", status=3)
            self.agree(f"--seed={seed} --set=a_fails_at=2000", status=3)

    def test_a_network_with_a_queue(self) -> None:
        self.compile("Queued", "node[0]", "threaded", level="-O3")
        for n in (4, 20, 300):
            self.agree(f"--set=n={n} --until=30000")
            self.agree(f"--set=n={n} --set=stops_at=20000")
            self.agree(f"--set=n={n} --set=fails_at=20000", status=3)

    def test_direct_steps_in_a_tiny_network(self) -> None:
        self.compile("Direct", "a", "direct", level="-O3")
        for seed in range(8):
            self.agree(f"--seed={seed} --until=20000", chosen="direct", share=0.3)
            for failing in FAILING:
                self.agree(f"--seed={seed} {failing.format(3000)}", status=3)

    def test_direct_steps_with_a_queue(self) -> None:
        self.compile("DirectMany", "sender[0]", "direct")
        for n in (2, 3, 40, 300):
            self.agree(f"--set=n={n} --until=200000", chosen="direct", share=0.3)
            for failing in (*FAILING, "--set=strays_at={0}"):
                self.agree(f"--set=n={n} {failing.format(150000)}", status=3)
        self.agree("--set=n=8000 --until=400000")

    def test_direct_steps_with_many_receivers(self) -> None:
        self.compile("Broadcast", "sender[0]", "direct", level="-O3")
        for n in (3, 9, 60, 150):
            self.agree(f"--set=n={n} --until=100000")
            for seed, failing in product(range(4), FAILING):
                self.agree(f"--set=n={n} --seed={seed} {failing.format(9000)}", status=3)

    def test_a_coupling_fails_before_the_rest_of_its_output(self) -> None:
        self.compile("Bus", "talker", level="-O3")
        for n in (3, 40):
            self.agree(f"--set=n={n}", status=3)

    def test_a_network_with_no_components(self) -> None:
        self.compile("Optional", "cell", level="-O3")
        self.assertEqual(self.call("./quick").stdout, "time,port,value\n")

    def test_long_instants_of_direct_steps(self) -> None:
        self.compile("Rally", "a", "direct", level="-O3")
        self.agree("--until=3000")
        self.agree("--until=3000 --max-steps=40")
        self.agree("--until=3000 --max-steps=40 --set=late_hits=41", status=3)
        self.agree("--until=3000 --max-steps=9000 --set=late_hits=100000", status=3)

    def test_a_large_network(self) -> None:
        self.compile("Large", "cell[0]", "prefetched")
        self.agree("--until=8", chosen="prefetched", share=1)
        self.agree("--set=fails_at=4", status=3)
        self.agree("--set=mean=20000s --until=30000")
        self.agree("--set=mean=20000s --set=fails_at=9000", status=3)
        for stride in (0, 1):
            self.agree(f"--set=stride={stride} --set=other_stride={stride} --until=8")
            self.agree(f"--set=stride={stride} --set=other_stride={stride} --set=fails_at=4", status=3)

    def test_wide_steps_with_much_work(self) -> None:
        self.compile("Busy", "node[0]", "threaded", "prefetched")
        self.agree("--until=30")
        self.agree("--set=fails_at=20", status=3)

    def test_inputs_and_coupled_invariants_leave_steps_direct(self) -> None:
        self.compile("Guarded", "guard[0]", "direct", "prefetched")
        self.write("in.csv", "".join(f"{time},tick,\n" for time in (0, 0, *range(7, 9000, 41))))
        for seed in range(4):
            self.agree(f"--seed={seed} --input=in.csv --until=20000", chosen="direct", share=0.5)
            self.agree(f"--seed={seed} --input=in.csv --until=200000 --set=most_digest=997000", status=3)

    def test_a_library_study_takes_direct_steps_and_comes_to_rest(self) -> None:
        self.compile("Study", "desk[0]", "direct", "threaded", "prefetched", model=MODEL.with_name("study.devs"))
        for seed in range(4):
            self.agree(f"--seed={seed} --set=gap=exponential(9s) --warmup=100", chosen="direct", share=0.5)
            self.agree(f"--seed={seed} --set=gap=exponential(1s)")


if __name__ == "__main__":
    unittest.main()
