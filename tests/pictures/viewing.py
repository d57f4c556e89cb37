"""Runs models into HTML traces, and reads what the viewer shows of them."""
import functools
import subprocess
import tempfile
import unittest
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from browser import Browser
from harness import DEVSC

SCRATCH = tempfile.TemporaryDirectory()
unittest.addModuleCleanup(SCRATCH.cleanup)

# Keeps what the canvases were last given to draw, with places on the canvas, and has the page draw again.
SPY = """{
  const pens = CanvasRenderingContext2D.prototype, { scale, beginPath, stroke } = pens;
  const note = (name, list, entry) => {
    const draw = pens[name];
    pens[name] = function (...how) {
      this.canvas.drawn?.[list].push(entry(this, this.getTransform().f, ...how));
      draw.apply(this, how);
    };
  };
  note("fillText", "texts", (pen, top, text, x, y) => [text, x, top + y]);
  note("fillRect", "rectangles", (pen, top, x, y, width) => [pen.fillStyle, x, top + y, width]);
  note("lineTo", "path", (pen, top, x, y) => [x, top + y]);
  Object.assign(pens, {
    scale(...how) { this.canvas.drawn = { texts: [], rectangles: [], path: [], curves: [] }; scale.apply(this, how); },
    beginPath() { this.canvas.drawn.path = []; beginPath.apply(this); },
    stroke() { this.canvas.drawn.curves.push(this.canvas.drawn.path); stroke.apply(this); },
  });
  document.getElementById("scroller").dispatchEvent(new Event("scroll"));
}"""

Point = tuple[float, float]


@functools.cache
def simulator_of(model: Path | str) -> Path:
    """Of a file or a text. It is compiled once for all browsers."""
    folder = Path(tempfile.mkdtemp(dir=SCRATCH.name))
    if isinstance(model, str):
        (folder / "m.devs").write_text(model, encoding="utf-8")
    source: Path | str = "m.devs" if isinstance(model, str) else model
    result = subprocess.run([DEVSC, source, "-O0", "-o", "sim"], cwd=folder, capture_output=True, encoding="utf-8")
    if result.returncode != 0:
        raise RuntimeError(result.stderr)
    return folder / "sim"


@functools.cache
def trace_of(model: Path | str, options: tuple[str, ...], rows: str) -> tuple[Path, int, str]:
    """The page, the exit status, and what the run said."""
    page = Path(tempfile.mkdtemp(dir=SCRATCH.name)) / "t.html"
    run = subprocess.run([simulator_of(model), "--quiet", "--trace", page, *options, *["--input=-"] * bool(rows)],
                         input=rows, capture_output=True, encoding="utf-8")
    return page, run.returncode, run.stderr


class ViewerTest(unittest.TestCase):
    """Has a browser, in which no page may throw anything."""

    maxDiff = 4000
    start_browser: Callable[[], Browser]
    browser: Browser

    @classmethod
    def setUpClass(cls) -> None:
        cls.browser = cls.start_browser()
        cls.addClassCleanup(cls.browser.close)

    def tearDown(self) -> None:
        self.assertEqual(self.browser.take_problems(), [])

    def show(self, model: Path | str, *options: str, rows: str = "", status: int = 0) -> None:
        self.page, exit_status, self.said = trace_of(model, options, rows)
        self.assertEqual(exit_status, status, self.said)
        # An address that is opened again is reloaded, and the page would keep its place.
        visit = Path(tempfile.mkdtemp(dir=SCRATCH.name)) / "t.html"
        visit.hardlink_to(self.page)
        self.browser.open(visit)
        self.browser.point_at(1, 1)
        self.browser.evaluate(SPY)

    def drawn(self, what: str) -> Any:
        return self.browser.evaluate(f"document.getElementById('timeline').drawn.{what}")

    def labels(self) -> dict[str, Point]:
        """The timeline's texts that are in sight, each with its highest place on the page, and there the leftmost."""
        box = self.browser.box("#timeline")
        texts = sorted(self.drawn("texts"), key=lambda drawn: (-drawn[2], -drawn[1]))
        return {text: (box["x"] + x, box["y"] + y) for text, x, y in texts if 0 < y < box["height"]}

    def ruler(self) -> list[str]:
        """Its marks, after the corner's text."""
        return [text for text, _, y in self.drawn("texts") if y == 13][1:]

    def x_of(self, mark: str) -> float:
        return self.labels()[mark][0] - 4

    def curve(self, name: str) -> list[Point]:
        """The line in the plot of this name, on the page."""
        box, (_, middle) = self.browser.box("#timeline"), self.labels()[name]
        curves = [[(box["x"] + x, box["y"] + y) for x, y in curve] for curve in self.drawn("curves")]
        return next(curve for curve in curves if curve and abs(curve[0][1] - middle) < 45)

    def tip_at(self, x: float, y: float) -> str:
        self.browser.point_at(x, y)
        return self.browser.text("#tip")

    def lines(self, selector: str) -> list[str]:
        return self.browser.text(selector).splitlines()

    def time(self) -> str:
        return str(self.browser.evaluate("document.getElementById('time').value"))

    def total_state(self) -> dict[str, str]:
        return dict(self.browser.evaluate("[...document.querySelectorAll('#inspector tr')]"
                                          ".map((row) => [...row.cells].map((cell) => cell.textContent))"))

    def expect_state(self, expected: Mapping[str, str | None]) -> None:
        state = self.total_state()
        self.assertEqual({name: state.get(name) for name in expected}, expected)
