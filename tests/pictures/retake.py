"""Writes the pictures of the manual from the examples."""
import re
import subprocess
import tempfile
from pathlib import Path

from chromium import Chromium
from harness import DEVSC, ROOT

IMAGES = ROOT / "docs/images"


def devsc(*arguments: str | Path) -> None:
    subprocess.run([DEVSC, *arguments], cwd=ROOT / "examples", check=True)


def photograph(image: str, time: str, *run: str, words: str = "", height: int = 560) -> None:
    with tempfile.TemporaryDirectory() as folder:
        page = Path(folder) / "run.html"
        devsc("run", *run, "--quiet", "--trace", page)
        browser = Chromium(1200, height)
        browser.open(page)
        browser.enter("#time", time)
        browser.enter("#filter", words)
        (IMAGES / image).write_bytes(browser.screenshot())
        browser.close()


def photograph_report(image: str, scenarios: str, *run: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        page = Path(folder) / "study.html"
        table = Path(folder) / "rosters.csv"
        table.write_text(scenarios, encoding="utf-8")
        devsc("run", *run, "--scenarios", table, "--quiet", "--report", page)
        browser = Chromium(1120, 1190)
        browser.open(page)
        (IMAGES / image).write_bytes(browser.screenshot())
        browser.close()


def photograph_readme(image: str) -> None:
    """The report of the README's own model and command."""
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    [(model, command)] = re.findall(r"```devs bank.devs\n(.*?)```.*?\$ devsc ([^\n]*)", readme, re.DOTALL)
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / "bank.devs").write_text(model, encoding="utf-8")
        subprocess.run([DEVSC, *command.split()], cwd=folder, check=True)
        browser = Chromium(960, 410)
        browser.open(Path(folder) / "bank.html")
        (IMAGES / image).write_bytes(browser.screenshot())
        browser.close()


if __name__ == "__main__":
    photograph_readme("bank.png")
    devsc("graph", "gpt.devs", "-o", IMAGES / "network.png")
    devsc("graph", "crosswalk_view2.devs", "-o", IMAGES / "states.png")
    photograph("viewer.png", "9", "gpt.devs")
    photograph("processes.png", "25min", "bank/bank.devs", "--until=1h", height=620)
    photograph("grid.png", "1800000", "epidemic/epidemic.devs", words="[12,*]")
    photograph_report("report.png", "scenario,roster\nflat,@rosters/flat.csv\nshaped,@rosters/shaped.csv\n",
                      "rosters/walk_in.devs", "--set=arrivals=@rosters/arrivals.csv", "--until=2026-03-16",
                      "--replications=20", "--every=1h", "--cycle=1d", "--stats-only=*.wait", "--stats-only=*.length")
