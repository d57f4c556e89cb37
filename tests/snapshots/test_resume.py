"""What --save and --resume do to runs and experiments."""
import csv
import shutil
import unittest

from harness import DEVSC, HEADER, emitter
from resuming import MODELS, HarbourTest

RUN = ["./sim", "--input=calls.csv"]


class Runs(HarbourTest):
    def refusal(self, *options: str) -> str:
        return self.call("./sim", *options, status=2).stderr

    def test_a_run_in_legs_is_one_that_never_stopped(self) -> None:
        for text in ("", "--warmup=5 --columns=count,mean,sd,sum,p95", "--every=10",
                     "--every=5 --cycle=20 --stats-only=*ship*"):
            options = text.split()
            with self.subTest(options):
                self.assert_unbroken([*RUN, *options, "--until=60"],
                                     *([*RUN, *options, f"--until={end}"] for end in (7.3, 10, 10, 30, 41.5, 60)))

    def test_what_is_left_out_is_as_it_was(self) -> None:
        options = ["--seed=5", "--replication=3", "--set=docks=2", "--set=lift=uniform(1s, 2s)", "--every=20",
                   "--warmup=3"]
        self.assert_unbroken([*RUN, *options, "--until=60"], [*RUN, *options, "--until=25"], ["./sim", "--until=60"])

    def test_statistics_are_saved_though_none_were_asked_for(self) -> None:
        first = self.call(*RUN, "--until=20", "--save=a.snap")
        self.assertEqual(first.stderr.count("dock opens"), 3)
        second = self.call("./sim", "--until=40", "--resume=a.snap", "--stats=-")
        self.assertEqual(second.stdout, self.call(*RUN, "--until=40", "--stats=-").stdout)
        self.assertNotIn("dock opens", second.stderr)

    def test_saving_changes_nothing_in_the_run(self) -> None:
        self.assertEqual(self.results([*RUN, "--until=30", "--every=10", "--save=a.snap", "--save-every=1ns"]),
                         self.results([*RUN, "--until=30", "--every=10"]))

    def test_a_warm_up_may_end_after_the_snapshot(self) -> None:
        later = ["--until=60", "--warmup=30", "--every=10"]
        self.assert_unbroken([*RUN, *later], [*RUN, "--until=20"], [*RUN, *later])

    def test_streamed_inputs_are_skipped_too(self) -> None:
        calls = (MODELS / "calls.csv").read_text()
        first = self.call("./sim", "--input=-", "--until=22", "--save=a.snap", stdin=calls).stdout
        second = self.call("./sim", "--input=-", "--until=50", "--resume=a.snap", stdin=calls).stdout
        self.assertEqual(first + second.removeprefix(HEADER), self.call(*RUN, "--until=50").stdout)

    def test_a_resumed_run_keeps_pace_from_its_own_time(self) -> None:
        self.call(*RUN, "--until=20000", "--save=a.snap", "--quiet")
        paced = self.call("./sim", "--resume=a.snap", "--until=20004", "--realtime=20")
        self.assertEqual(paced.stdout, self.call("./sim", "--resume=a.snap", "--until=20004").stdout)

    def test_a_resumed_run_can_be_traced(self) -> None:
        self.call(*RUN, "--until=20", "--save=a.snap")
        for form in ("jsonl", "vcd", "html", "csv"):
            self.call("./sim", "--until=30", "--resume=a.snap", f"--trace=later.{form}")
        self.call(*RUN, "--until=30", "--trace=whole.csv")
        later, whole = ([[row[key].partition("#")[0] for key in ("time", "event", "model", "port", "value")]
                         for row in csv.DictReader((self.folder / name).read_text().splitlines())
                         if float(row["time"]) > 20] for name in ("later.csv", "whole.csv"))
        self.assertGreater(len(whole), 100)
        self.assertEqual(later, whole)

    def test_new_futures(self) -> None:
        self.call(*RUN, "--until=20", "--save=warm.snap")
        future = ["./sim", "--resume=warm.snap", "--until=60"]
        plain, one, again, two = (self.results([*future, *seed.split()])
                                  for seed in ("", "--seed=1", "--seed=1", "--seed=2"))
        self.assertEqual(one, again)
        self.assertEqual(len({tuple(rows) for rows, _ in (plain, one, two)}), 3)
        self.assertEqual(one[0][0], plain[0][0], "times that were drawn stand")

        self.call(*future, "--seed=2", "--replications=3", "--runs=runs.csv")
        self.call(*future, "--seed=2", "--replication=3", "--runs=third.csv")
        runs, third = ((self.folder / name).read_text().splitlines() for name in ("runs.csv", "third.csv"))
        self.assertEqual(runs[1 - len(third):], third[1:])

        empty = self.call("./sim", "--resume=warm.snap", "--until=20", "--seed=2", "--stats=-", "--columns=count")
        self.assertEqual({row["count"] for row in csv.DictReader(empty.stdout.splitlines())}, {"0"})

    def test_a_future_can_be_saved_in_turn(self) -> None:
        self.call(*RUN, "--until=20", "--save=warm.snap")
        future = ["./sim", "--resume=warm.snap", "--seed=7"]
        self.assert_unbroken([*future, "--until=60"], [*future, "--until=40"], ["./sim", "--until=60"])

    def test_what_cannot_change_is_refused(self) -> None:
        self.call(*RUN, "--until=20", "--set=docks=2", "--save=a.snap")
        self.call("./sim", "--resume=a.snap", "--until=21", "--set=docks=2")
        for options, cause in {"--set=docks=3": "--set docks is not as in", "--until=19": "which is 20",
                               "--sweep=docks=1,2": "--sweep or", "--every=5 --stats=-": "--every is not as in",
                               "--warmup=3 --stats=-": "--warmup is not as in", "--stats=a.snap": "would overwrite",
                               "--columns=batch_ci95 --stats=-": "the same --until"}.items():
            self.assertIn(cause, self.refusal("--resume=a.snap", "--until=30", *options.split()))
        self.assertIn("needs --save", self.refusal("--save-every=1s"))
        self.assertIn("cannot write `no/a.snap`", self.refusal("--save=no/a.snap"))
        self.assertIn("not an ordinary file", self.refusal("--save=."))
        self.assertIn("would overwrite", self.refusal("--input=calls.csv", "--save=calls.csv"))
        self.assertIn("cannot read", self.refusal("--resume=absent.snap"))

    def test_devsc_run_needs_no_other_file(self) -> None:
        for name in ("harbour.devs", "cargo.devs"):
            shutil.copy(MODELS / name, self.folder)
        self.devsc("run", "harbour.devs", "-O0", "--input=calls.csv", "--until=20", "--save=a.snap")
        expected = self.results([*RUN, "--until=40"])[1]
        for name in ("harbour.devs", "cargo.devs", "calls.csv"):
            (self.folder / name).unlink()
        (self.folder / "bin").mkdir()  # a devsc that has no standard library
        (self.folder / "lib").symlink_to(DEVSC.parent.parent / "lib")
        bare = shutil.copy(DEVSC, self.folder / "bin")
        self.assertIn("no such module", self.call(bare, "check", MODELS / "harbour.devs", status=1).stderr)
        self.assertEqual(self.call(bare, "run", "a.snap", "-O0", "--until=40", "--stats=-").stdout, expected)
        self.assertEqual(self.call("./sim", "--resume=a.snap", "--until=40", "--stats=-").stdout, expected)

    def test_other_sources_are_refused(self) -> None:
        self.devsc(self.write("a.devs", emitter("1")), "-O0", "-o", "a")
        self.devsc(self.write("b.devs", emitter("2")), "-O0", "-o", "b")
        self.call("./a", "--until=0", "--save=a.snap")
        self.assertIn("`devsc run`", self.call("./b", "--resume=a.snap", status=2).stderr)
        self.assertEqual(self.call("./a", "--resume=a.snap").stdout, f"{HEADER}1,out,1\n")

    def test_a_run_that_has_stopped_stays_so(self) -> None:
        self.devsc(self.write("a.devs", "atomic A { Y { out; } S { n: int; } watch count = n; ta = 1s; λ { emit out; }"
                                        "δint { n += 1; if n == 3 { stop(); } } }"), "-O0", "-o", "a")
        self.assert_unbroken(["./a"], ["./a", "--until=1"], ["./a"], ["./a", "--until=9"])

    def test_equations(self) -> None:
        for level in ("-O0", "-O2"):
            self.devsc(MODELS / "tanks.devs", level, "-o", f"tanks{level}")
        for options in ("--stats-only=*", "--every=10"):
            self.assert_unbroken(["./tanks-O0", options, "--until=60"],
                                 *([f"./tanks-O{2 * (leg % 2)}", options, f"--until={end}"]
                                   for leg, end in enumerate((0, 3.3, 7, 20, 31.01, 44, 60))))

    def test_a_value_with_many_holders_is_saved_once(self) -> None:
        sizes = []
        for length in (1000, 21000):
            self.write("chart.csv", "value\n" + "".join(f"{n * n * 7919 % 1000003}\n" for n in range(length)))
            self.call(*RUN, "--until=30", "--set=chart=@chart.csv", "--save=a.snap")
            sizes.append((self.folder / "a.snap").stat().st_size)
        self.assertLess(sizes[1] - sizes[0], 20000 * 5 * 2.5)  # as a parameter, and for all the members


class Experiments(HarbourTest):
    STUDY = [*RUN, "--until=30", "--sweep=docks=1,3", "--seed=4", "--every=10"]

    def study(self, *command: str) -> tuple[tuple[str, str], int]:
        result = self.call(*command, "--runs=runs.csv", "--summary")
        atomics = int(result.stderr.partition("atomics: ")[2].split()[0])
        return (result.stdout, (self.folder / "runs.csv").read_text()), atomics

    def test_only_the_rest_is_run(self) -> None:
        _, first = self.study(*self.STUDY, "--replications=2", "--save=a.snap")
        expected, whole = self.study(*self.STUDY, "--replications=5")
        self.assertEqual(self.study(*self.STUDY, "--replications=5", "--resume=a.snap"), (expected, whole - first))
        self.assertEqual(self.study("./sim", "--replications=5", "--resume=a.snap", "--save=a.snap"),
                         (expected, whole - first))
        self.assertEqual(self.study("./sim", "--resume=a.snap"), (expected, 0))
        for option in ("--seed=5", "--until=40", "--sweep=docks=1,2"):
            refused = self.call("./sim", "--resume=a.snap", option, status=2)
            self.assertIn("in the middle of an experiment", refused.stderr)

    def test_futures_are_resumed_with_their_warm_up(self) -> None:
        self.call(*RUN, "--until=20", "--save=warm.snap")
        futures = ["./sim", "--resume=warm.snap", "--until=40", "--seed=3"]
        expected, _ = self.study(*futures, "--replications=4")
        self.study(*futures, "--replications=2", "--save=a.snap")
        (self.folder / "warm.snap").unlink()
        self.assertEqual(self.study("./sim", "--resume=a.snap", "--replications=4")[0], expected)


if __name__ == "__main__":
    unittest.main()
