"""Compiles a model of this folder once, for the tests of a class to run it in many ways."""
import csv
import subprocess
import tempfile
from pathlib import Path

from harness import DEVSC, ScratchTest

Row = dict[str, str]


class RigTest(ScratchTest):
    model: str
    simulator: Path

    @classmethod
    def setUpClass(cls) -> None:
        cls.simulator = Path(cls.enterClassContext(tempfile.TemporaryDirectory())) / "sim"
        source = Path(__file__).with_name(cls.model)
        options = ["-O0", "--strict", "--deny-warnings"]
        subprocess.run([DEVSC, source, *options, "-o", cls.simulator], check=True, timeout=300)

    def simulate(self, settings: str, inputs: str = "", *options: str, status: int = 0) -> tuple[list[Row], str]:
        """Settings are `name=value`, inputs `time port value`, each ended by `;`. Gives the table and the errors."""
        sets = [f"--set={setting.strip()}" for setting in settings.split(";") if setting.strip()]
        events = [(event.split(maxsplit=2) + [""])[:3] for event in inputs.split(";") if event.strip()]
        with (self.folder / "in.csv").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows(events)
        given = ["--input=in.csv"] if events else []
        result = self.call(self.simulator, *sets, *given, *options, status=status)
        return list(csv.DictReader(result.stdout.splitlines())), result.stderr

    def expect(self, settings: str, inputs: str, outputs: str, until: str = "100") -> None:
        """The outputs are exactly these, which are written as inputs are."""
        with self.subTest(settings=settings, inputs=inputs):
            rows, _ = self.simulate(settings, inputs, "--until", until)
            self.assertEqual("; ".join(" ".join(row.values()).strip() for row in rows), outputs)

    def expect_illegal(self, settings: str, inputs: str, why: str) -> None:
        with self.subTest(settings=settings, inputs=inputs):
            self.assertIn(why, self.simulate(settings, inputs, "--until=100", status=3)[1])

    def statistics(self, settings: str, inputs: str, *options: str) -> dict[str, Row]:
        """The rows by `component.name`, without the top model's name."""
        rows, _ = self.simulate(settings, inputs, "--stats=-", *options)
        return {f"{row['model'].partition('.')[2]}.{row['name']}": row for row in rows}

    def expect_means(self, settings: str, inputs: str, until: str, means: dict[str, float]) -> None:
        table = self.statistics(settings, inputs, "--until", until)
        for name, mean in means.items():
            with self.subTest(settings=settings, inputs=inputs, name=name):
                self.assertAlmostEqual(float(table[name]["mean"]), mean)
