"""What the tests of snapshots share."""
import shutil
import subprocess
import tempfile
from pathlib import Path

from harness import DEVSC, ROOT, ScratchTest

MODELS = ROOT / "tests/snapshots"
Words = list[str]


class ResumingTest(ScratchTest):
    def results(self, command: Words, status: int = 0) -> tuple[Words, str]:
        """The rows after the header, and the statistics."""
        (self.folder / "stats.csv").unlink(missing_ok=True)
        rows = self.call(*command, "--stats=stats.csv", status=status).stdout.splitlines()
        self.assertEqual(rows[:1], ["time,port,value"])
        return rows[1:], (self.folder / "stats.csv").read_text()

    def assert_unbroken(self, whole: Words, *legs: Words) -> None:
        """Each leg goes on from the one before it."""
        rows: Words = []
        for number, leg in enumerate(legs):
            resume = ["--resume=leg.snap"] if number > 0 else []
            save = ["--save=leg.snap"] if number < len(legs) - 1 else []
            more, statistics = self.results([*leg, *resume, *save])
            rows += more
        expected_rows, expected_statistics = self.results(whole)
        self.assertEqual(rows, expected_rows)
        self.assertEqual(statistics.splitlines(), expected_statistics.splitlines())


class HarbourTest(ResumingTest):
    """Has the simulator of harbour.devs as ./sim."""

    simulator: Path
    options: Words = []

    @classmethod
    def setUpClass(cls) -> None:
        cls.simulator = Path(cls.enterClassContext(tempfile.TemporaryDirectory())) / "sim"
        subprocess.run([DEVSC, MODELS / "harbour.devs", "-O0", *cls.options, "-o", cls.simulator], check=True,
                       capture_output=True)

    def setUp(self) -> None:
        super().setUp()
        (self.folder / "sim").symlink_to(self.simulator)
        shutil.copy(MODELS / "calls.csv", self.folder)
