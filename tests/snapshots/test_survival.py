"""Signals, kills, full disks and damage leave the last snapshot whole, or have it refused."""
import os
import random
import signal
import subprocess
import time
import unittest
from collections.abc import Callable

from harness import HEADER, MPIRUN
from resuming import HarbourTest

RUN = ["./sim", "--input=calls.csv"]


class Watching(HarbourTest):
    def launch(self, *command: str) -> subprocess.Popen[bytes]:
        with open(self.folder / "rows.csv", "w") as rows:
            process = subprocess.Popen(command, cwd=self.folder, stdin=subprocess.DEVNULL, stdout=rows,
                                       stderr=subprocess.DEVNULL)
        self.addCleanup(process.wait)
        self.addCleanup(process.terminate)
        return process

    def wait_for(self, condition: Callable[[], bool]) -> None:
        deadline = time.monotonic() + 120
        while not condition():
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.0005)

    def saved_time(self) -> float:
        refusal = self.call("./sim", "--resume=a.snap", "--until=0", status=2).stderr
        return float(refusal.partition("which is ")[2])

    def wait_for_snapshots(self, count: int = 2) -> None:
        path = self.folder / "a.snap"
        self.wait_for(path.exists)
        for _ in range(count):
            latest = path.stat().st_mtime_ns
            self.wait_for(lambda: path.stat().st_mtime_ns != latest)

    def assert_goes_on(self, *options: str, has_all_rows: bool = False) -> None:
        """`has_all_rows` if the run that was saved wrote none after its snapshot."""
        saved = self.saved_time()
        until = f"--until={int(saved) + 20}"
        rows, statistics = self.results(["./sim", "--resume=a.snap", until])
        earlier = (self.folder / "rows.csv").read_text().split("\n")[1:-1]
        if not has_all_rows:
            earlier = [row for row in earlier if float(row.partition(",")[0]) <= saved + 5e-10]
        self.assertEqual((earlier + rows, statistics), self.results([*RUN, until, *options]))


class OneProcess(Watching):
    def test_a_signal_saves(self) -> None:
        for ending, threads in ((signal.SIGTERM, 1), (signal.SIGINT, 3)):
            (self.folder / "a.snap").unlink(missing_ok=True)
            run = self.launch(*RUN, "--until=1000000", "--every=500000", "--save=a.snap", f"--threads={threads}")
            self.wait_for(lambda: (self.folder / "rows.csv").stat().st_size > len(HEADER))
            run.send_signal(ending)
            self.assertEqual(run.wait(120), 128 + ending)
            self.assert_goes_on("--every=500000", has_all_rows=True)

    def test_batches_and_outlines_go_on_to_the_same_end(self) -> None:
        study = [*RUN, "--until=30000", "--quiet", "--columns=mean,batch_ci95", "--stats=stats.csv", "--report=r.html"]

        def figures() -> tuple[str, str]:
            page = (self.folder / "r.html").read_text()
            return (self.folder / "stats.csv").read_text(), page.replace(" --resume=a.snap", "")

        self.call(*study)
        expected = figures()
        run = self.launch(*study, "--save=a.snap", "--save-every=1ms")
        self.wait_for_snapshots()
        run.kill()
        run.wait()
        self.call(*study, "--resume=a.snap")
        self.assertTrue(figures() == expected)

    def test_a_kill_in_the_middle_of_a_save(self) -> None:
        draft = self.folder / "a.snap.part"
        for threads in (1, 2):
            (self.folder / "a.snap").unlink(missing_ok=True)
            run = self.launch(*RUN, "--save=a.snap", "--save-every=1ms", f"--threads={threads}", "--until=1000000")
            self.wait_for_snapshots()

            def is_caught_saving() -> bool:
                if not draft.exists():
                    return False
                run.send_signal(signal.SIGSTOP)
                os.waitpid(run.pid, os.WUNTRACED)
                if draft.exists():
                    return True
                run.send_signal(signal.SIGCONT)
                return False

            self.wait_for(is_caught_saving)
            run.kill()
            run.wait()
            self.assertTrue(draft.exists())
            self.assert_goes_on()
        self.call(*RUN, "--until=1", "--save=a.snap")
        self.assertFalse(draft.exists())

    def test_a_full_disk(self) -> None:
        self.call(*RUN, "--until=20", "--save=a.snap")
        before = (self.folder / "a.snap").read_bytes()
        for threads in (1, 2):
            full = self.call("prlimit", f"--fsize={len(before) - 2000}", "./sim", "--resume=a.snap", "--save=a.snap",
                             "--save-every=1ms", "--until=2000", "--stats=-", f"--threads={threads}", status=2)
            self.assertEqual(full.stderr.count("cannot write `a.snap`"), 1)
            self.assertEqual(full.stdout, self.call(*RUN, "--until=2000", "--stats=-").stdout)
            self.assertEqual((self.folder / "a.snap").read_bytes(), before)
            self.assertFalse((self.folder / "a.snap.part").exists())

    def test_a_killed_experiment_has_kept_its_runs(self) -> None:
        study = [*RUN, "--until=300", "--threads=2"]
        run = self.launch(*study, "--replications=100000", "--save=a.snap", "--save-every=1ms")
        self.wait_for_snapshots(0)
        run.kill()
        run.wait()
        resumed = self.call("./sim", "--resume=a.snap", "--replications=2", "--summary")
        whole = self.call(*study, "--replications=2", "--summary")
        self.assertEqual(resumed.stdout, whole.stdout)
        self.assertLess(resumed.stderr.count("dock opens"), whole.stderr.count("dock opens"))

    def test_damage_is_refused(self) -> None:
        self.call(*RUN, "--until=20", "--save=a.snap")
        whole, chance = (self.folder / "a.snap").read_bytes(), random.Random(1)
        places = [*range(0, 40, 3), *chance.sample(range(len(whole)), 30), *range(len(whole) - 40, len(whole))]
        damaged = [whole[:place] for place in places] + [whole + b"\n", whole.replace(b"\n", b"\r\n")]
        damaged += [whole[:place] + bytes([whole[place] ^ 0x55]) + whole[place + 1:] for place in places]
        self.write("stats.csv", "kept")
        for number, contents in enumerate(damaged):
            (self.folder / "b.snap").write_bytes(contents)
            refused = self.call("./sim", "--resume=b.snap", "--until=30", "--stats=stats.csv", status=2)
            self.assertRegex(refused.stderr, "`b.snap`.* damaged")
            self.assertEqual((refused.stdout, (self.folder / "stats.csv").read_text()), ("", "kept"))
            if number % 10 == 0 or len(contents) == len(whole) and contents[:24] != whole[:24]:
                self.assertIn("damaged", self.devsc("run", "b.snap", status=2).stderr)


class Ranks(Watching):
    options = ["--mpi"]

    def ranks_of(self, launcher: subprocess.Popen[bytes]) -> list[int]:
        return sorted(map(int, self.call("pgrep", "--parent", str(launcher.pid)).stdout.split()))

    def test_the_death_of_a_rank(self) -> None:
        for victim in (0, 2):
            (self.folder / "a.snap").unlink(missing_ok=True)
            run = self.launch(*MPIRUN, *RUN, "--save=a.snap", "--save-every=1ms", "--until=1000000", "--quiet")
            self.wait_for_snapshots(5)
            os.kill(self.ranks_of(run)[victim], signal.SIGKILL)
            self.assertNotEqual(run.wait(120), 0)
            until = f"--until={int(self.saved_time()) + 20}"
            self.assertEqual(self.results(["./sim", "--resume=a.snap", until])[1], self.results([*RUN, until])[1])

    def test_a_signal_to_one_rank_saves_all(self) -> None:
        run = self.launch(*MPIRUN, *RUN, "--save=a.snap", "--until=1000000")
        self.wait_for(lambda: (self.folder / "rows.csv").stat().st_size > len(HEADER))
        os.kill(self.ranks_of(run)[1], signal.SIGTERM)
        run.wait(120)
        self.assert_goes_on()

    def test_an_experiment_is_resumed_on_ranks(self) -> None:
        self.call(*RUN, "--until=20", "--save=a.snap")
        futures = ["./sim", "--resume=a.snap", "--until=40"]
        expected = self.call(*futures, "--replications=6").stdout
        self.call(*MPIRUN, *futures, "--replications=3", "--save=a.snap")
        self.assertEqual(self.call(*MPIRUN, *futures, "--replications=6").stdout, expected)


if __name__ == "__main__":
    unittest.main()
