"""`--report study.html`, in headless Chromium."""
import csv
import io
import json
import unittest
from typing import Any
from xml.etree import ElementTree

from chromium import Chromium
from harness import ROOT, ScratchTest

# With n servers every wait is 1 h / n, and the level is the number of whole hours that have passed.
DESK = """atomic Desk(servers: int = 1, label: string = "", noise: real = 0, fails: bool = false) {
  S { hours: int; }
  tally delay;
  tally luck;
  watch level = hours;
  ta = 1h;
  δint {
    if fails { illegal "broken"; }
    hours += 1;
    delay.record(1h / servers);
    luck.record(noise * draw(uniform(0.0, 1.0)));
  }
}
"""

FIELD = """atomic Cell(height: int) { watch high = height; }
coupled Field(rows: int, columns: int) {
  component cell[x in 0..<rows, y in 0..<columns] = Cell(height: x < div(rows, 2) && y >= div(columns, 2) ? 1 : 0);
}
"""

# The picture's size, and its green at the four corners, from left to right and then down.
CORNERS = """(async () => {
  const image = new Image();
  image.src = document.querySelector('.grid svg:last-child image').href.baseVal;
  await image.decode();
  const pen = new OffscreenCanvas(image.width, image.height).getContext('2d', { willReadFrequently: true });
  pen.drawImage(image, 0, 0);
  const flips = document.querySelector('.grid svg:last-child image').getScreenCTM().d < 0;
  const ys = flips ? [image.height - 1, 0] : [0, image.height - 1];
  return [image.width, image.height,
          ...ys.flatMap((y) => [0, image.width - 1].map((x) => pen.getImageData(x, y, 1, 1).data[1]))];
})()"""


class Report(ScratchTest):
    browser: Chromium

    @classmethod
    def setUpClass(cls) -> None:
        cls.browser = Chromium()
        cls.addClassCleanup(cls.browser.close)

    def tearDown(self) -> None:
        self.assertEqual(self.browser.take_problems(), [])

    def build(self, model: str) -> None:
        self.devsc(self.write("m.devs", model), "-O0", "-o", "sim")

    def show(self, *options: str, status: int = 0) -> None:
        self.call("./sim", "--quiet", "--report=s.html", *options, status=status)
        self.browser.open(self.folder / "s.html")
        self.browser.evaluate("0")
        self.assertEqual([address for address in self.browser.requests if not address.startswith("data:")],
                         [(self.folder / "s.html").as_uri()])

    def test_pooled_rows(self) -> None:
        self.build((ROOT / "tests/golden/families/pooled_within.devs").read_text().replace(
            "parts.devs", str(ROOT / "tests/golden/families/parts.devs")))
        self.show("--until=8", "--replications=2")
        for name in ("branch[*].stall[*]", "branch[*].shop[1]"):
            self.assertIn(name, self.browser.text("body"))

    def study(self) -> Any:
        return json.loads(self.browser.evaluate("document.getElementById('study').textContent"))

    def rows(self, section: str) -> list[list[str]]:
        return [line.split("\t") for line in self.browser.text(f"{section} tbody tr").splitlines()]

    def click(self, selector: str) -> None:
        self.browser.evaluate(f"document.querySelector('{selector}').scrollIntoView({{block: 'center'}})")
        self.browser.click(selector)

    def test_a_sweep_is_told_in_readable_units_and_its_table_sorts_and_filters(self) -> None:
        self.build(DESK)
        self.show("--until=2d", "--replications=3", "--sweep=servers=1,2,60")
        self.assertEqual(self.browser.text("#summary"),
                         "3 scenarios, which differ in servers, were each simulated 3 times for 2 d.")
        self.assertIn(["delay", "60 ± 0 min", "30 ± 0 min", "1 ± 0 min"], self.rows("#overview"))
        self.assertIn("−59 ± 0 min", self.browser.evaluate("document.getElementById('statistics').textContent"))
        for kind in "means", "differences", "distribution", "course":
            marks = f"document.querySelectorAll('.{kind} :is(circle, [aria-label=line] path)').length"
            self.assertGreaterEqual(self.browser.evaluate(marks), 2, kind)
        bands = "document.querySelector('.course [aria-label=area]').querySelectorAll('path').length"
        self.assertEqual(self.browser.evaluate(bands), 3)
        self.assertIn("--sweep=servers=1,2,60", self.browser.text("#command"))
        self.assertIn(["noise", "0"], self.rows("#parameters"))
        self.assertIn("Observable, Inc.", self.browser.evaluate("document.getElementById('licences').textContent"))

        self.click("#figures input")
        self.browser.enter("#figures input", "delay")
        self.click("#figures th:nth-child(3)")
        self.assertEqual([row[1] for row in self.rows("#figures")], ["60", "2", "1"])
        self.click("#figures th:nth-child(3)")
        self.assertEqual([row[1] for row in self.rows("#figures")], ["1", "2", "60"])

    def test_named_scenarios_cross_with_sweeps_of_times(self) -> None:
        self.build("atomic A(n: int, span: dist<time>, most: time?) { tally x; s0 { x.record(n); } }")
        self.write("s.csv", "scenario,n\none,1\ntwo,2\n")
        self.show("--scenarios=s.csv", "--sweep=span=10min,2h", "--sweep=most=3d")
        self.assertEqual(self.browser.text("#summary"), "4 scenarios were each simulated once.")
        self.assertEqual([row[1:4] for row in self.rows("#figures")][:2],
                         [["one", "10 min", "3 d"], ["one", "2 h", "3 d"]])

    def test_the_page_has_the_figures_of_the_table_and_changes_none(self) -> None:
        self.build(DESK)
        options = ["--until=20d", "--warmup=90min", "--replications=4", "--sweep=noise=1,3", "--stats=t.csv"]
        for more in [["--replications=1", "--columns=mean,batch_ci95"], ["--seed=2"], ["--compare"]]:
            self.call("./sim", *options, *more)
            table = (self.folder / "t.csv").read_text()
            self.show(*options, *more)
            self.assertEqual((self.folder / "t.csv").read_text(), table)
        row = [row for row in csv.DictReader(io.StringIO(table)) if row["name"] == "luck"][1]
        results = {result["name"]: result for result in self.study()["points"][1]["results"]}
        for drawn, column in zip(results["luck"]["mean"] + results["luck"]["difference"],
                                 ["mean", "ci95", "difference", "difference_ci95"], strict=True):
            self.assertAlmostEqual(drawn, float(row[column]), places=4)
        self.assertEqual(results["level"]["course"][1:], [[43200 * i, 12 * i + 5.5, 0] for i in range(1, 40)])

    def test_a_cycle_is_shown_by_the_clock_and_a_plot_is_saved(self) -> None:
        self.build(DESK)
        self.show("--until=2d", "--every=1h", "--cycle=1d")
        self.assertIn("By time of day: the average in each 1 h", self.browser.text(".course figcaption"))
        self.assertIn("12:00", self.browser.evaluate("document.querySelector('.course').textContent"))
        self.browser.send("Page.setDownloadBehavior", behavior="allow", downloadPath=str(self.folder))
        self.click(".course button")
        for _ in range(3000):
            if saved := list(self.folder.glob("*.svg")):
                break
            self.browser.evaluate("0")
        picture = ElementTree.parse(saved[0]).getroot()
        self.assertEqual(picture.tag, "{http://www.w3.org/2000/svg}svg")
        self.assertIn("level: By time of day", "".join(picture.itertext()))
        self.assertIn("12:00", "".join(picture.itertext()))

    def test_of_many_points_some_are_chosen_for_the_curves(self) -> None:
        self.build(DESK)
        self.show("--until=5h", "--sweep=servers=1,2,3,4,5,6,7,8,9,10,11")
        curves = "document.querySelector('.course').querySelectorAll('[aria-label=line] path').length"
        self.assertEqual(self.browser.evaluate(curves), 6)
        self.click("#chooser summary")
        self.click("#chooser label:nth-of-type(2) input")
        self.assertEqual(self.browser.evaluate(curves), 7)
        self.assertIn("servers = 2", self.browser.evaluate("document.querySelector('.course').textContent"))

    def test_text_stays_text_and_faults_are_told(self) -> None:
        self.build(DESK)
        text = "</script><!--<b id=bold>&amp;"
        self.show("--until=5h", f'--sweep=label="{text}","b"', "--sweep=fails=false,true", status=3)
        self.assertIn(f"label = {text}, fails = false", self.browser.text("#overview th"))
        self.assertIsNone(self.browser.evaluate("document.getElementById('bold')"))
        self.assertEqual(self.browser.text("#notes"),
                         "Runs that ended in an error are left out of these figures: 2 of 4.")
        self.show("--until=5h", "--set=fails=true", status=3)
        self.assertIn("No statistic was measured.", self.browser.text("#notes"))

    def test_a_grid_of_any_size_is_a_picture(self) -> None:
        self.build(FIELD)
        for rows, columns in (2, 6), (1000, 1000):
            self.show("--until=1", f"--set=rows={rows}", f"--set=columns={columns}")
            self.assertIn(f"{rows:,} × {columns:,} cells", self.browser.text("#arrays"))
            self.assertEqual(self.browser.evaluate(CORNERS), [columns, rows, 1, 231, 1, 1])

    def test_what_cannot_be_reported_is_refused_before_the_run(self) -> None:
        self.build(DESK)
        many = ",".join(map(str, range(1, 1002)))
        for options, message in [(["--report=s.pdf"], "must end in .html"),
                                 (["--report=s.html", "--stats=s.html"], "would overwrite"),
                                 (["--report=s.html", "--accept=a.csv"], "--accept cannot be used with --report"),
                                 (["--report=s.html", f"--sweep=servers={many}"], "more than the limit of 1000")]:
            self.assertIn(message, self.call("./sim", "--until=1", *options, status=2).stderr)
            self.assertFalse((self.folder / "s.html").exists())


if __name__ == "__main__":
    unittest.main()
