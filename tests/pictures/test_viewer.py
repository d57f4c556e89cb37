"""`--trace out.html`, in headless Chromium."""
import json
import unittest
from typing import Any

from browser import PageTest
from harness import ROOT

HERE = ROOT / "tests/pictures"

# Keeps what the canvases were last given to draw: each text with its place, and a count of the rectangles.
SPY = """{
  const { fillText, fillRect, scale } = CanvasRenderingContext2D.prototype;
  Object.assign(CanvasRenderingContext2D.prototype, {
    scale(...how) { this.canvas.drawn = { texts: [], rectangles: 0 }; scale.apply(this, how); },
    fillText(...how) { this.canvas.drawn.texts.push(how); fillText.apply(this, how); },
    fillRect(...how) { this.canvas.drawn.rectangles++; fillRect.apply(this, how); },
  });
}"""


class Viewer(PageTest):
    @classmethod
    def setUpClass(cls) -> None:
        super().setUpClass()
        cls.browser.send("Page.addScriptToEvaluateOnNewDocument", source=SPY)

    def show(self, *options: str, status: int = 0) -> None:
        self.call("./sim", "--quiet", "--trace=t.html", *options, status=status)
        self.browser.open(self.folder / "t.html")
        self.browser.evaluate("0")
        self.assertEqual(self.browser.requests, [(self.folder / "t.html").as_uri()])

    def drawn(self) -> Any:
        return self.browser.evaluate("document.getElementById('timeline').drawn")

    def labels(self) -> dict[str, tuple[float, float]]:
        """The timeline's texts, each with its highest place on the page, and there the leftmost."""
        box = self.browser.box("#timeline")
        texts = sorted(self.drawn()["texts"], key=lambda drawn: (-drawn[2], -drawn[1]))
        return {text: (box["x"] + x, box["y"] + y) for text, x, y in texts}

    def ruler(self) -> list[float]:
        return sorted(float(text) for text, _, y in self.drawn()["texts"] if y < 20 and text[0].isdigit())

    def total_state(self) -> dict[str, str]:
        return dict(row.split("\t") for row in self.browser.text("#inspector tr").splitlines())

    def expect_state(self, expected: dict[str, str]) -> None:
        state = self.total_state()
        self.assertEqual({name: state[name] for name in expected}, expected)

    def test_processes_and_resources(self) -> None:
        self.write("shops.devs", """atomic Shop(tills: int) {
              resource till[i in 0..<tills] = 1;
              s0 { start visit(1); start visit(2); }
              process visit(id: int) {
                seize till[tills - 1];
                wait 2s;
              }
            }
            coupled Town { component small = Shop(1); component large = Shop(2); }""")
        self.devsc("shops.devs", "-O0", "-o", "sim")
        self.show("--until=10")
        self.assertLessEqual({"till[0].waiting", "till[1].busy"}, set(self.labels()))
        self.browser.click_at(*self.labels()["large"])
        self.browser.enter("#time", "1")
        self.expect_state({"till[0].busy": "0", "till[1].busy": "1", "till[1].waiting": "1", "te elapsed": "1 s"})
        self.assertEqual(self.browser.text("#events li").splitlines()[0], "visit#1 begin: {id: 1} (line 4)")
        self.browser.enter("#time", "2")
        self.assertEqual(self.browser.text("#events li").splitlines(), [
            "visit#1 run (line 6)", "visit#1 end", "visit#2 run (line 5)", "visit#2 wait: wait (line 6)",
            "δint: till[1].waiting = 0"])

    def test_members_and_delays(self) -> None:
        self.devsc(ROOT / "tests/simulator/harbour.devs", "-O0", "-o", "sim")
        self.write("in.csv", "1,announce,Ada\n3,hail,Ada\n")
        self.show("--input=in.csv")
        self.browser.click_at(*self.labels()['ship["Ada"]'])
        for time, moment in [("2", "Ship at 2 s, made at 3 s"), ("6.5", "Ship at 6.5 s, deleted at 6 s"),
                             ("4", "Ship at 4 s")]:
            self.browser.enter("#time", time)
            self.assertEqual(self.browser.text("#moment"), moment)
        self.expect_state({"hailed": "5", "crane.busy": "1", "due at": "6 s"})
        self.assertEqual(self.browser.text("#events li").splitlines()[0], "?hail[1] 5, sent at 3 s")
        self.browser.enter("#time", "6")
        events = self.browser.text("#events li").splitlines()
        self.assertIn("post to Harbour.light flash, due at 6.5 s", events)
        self.assertEqual(events[-1], "delete")

    def test_workshop(self) -> None:
        self.devsc(HERE / "workshop.devs", "-O0", "-o", "sim")
        for check in (self.timeline, self.cursor, self.zoom, self.filter, self.faults, self.many_components):
            with self.subTest(check.__name__):
                check()

    def timeline(self) -> None:
        self.show("--until=10")
        # The source: 5 × (2 messages, δint). The worker: 5 × (message, δext) and 2 × (message, δint).
        self.assertEqual(self.browser.text("#summary"), "2 components, 29 events, 10 s")
        self.assertEqual(self.browser.text("#fault") + self.browser.text("#cut") + self.browser.text("#grid-panel"), "")
        labels = self.labels()
        self.assertLessEqual({"source", "worker", "idle", "busy", "done", "dropped", "-2", "len(seen)"}, set(labels))
        self.assertAlmostEqual(labels["busy"][0], labels["2"][0], delta=3)
        self.browser.click("#plots")
        self.assertNotIn("dropped", self.labels())
        self.browser.click_at(*self.labels()["worker"])
        self.assertIn("dropped", self.labels())
        self.assertNotIn("count", self.labels())

    def cursor(self) -> None:
        self.show("--until=10")
        labels = self.labels()
        self.browser.mouse("mouseMoved", labels["4"][0] - 4, labels["busy"][1])
        self.assertEqual(self.browser.text("#moment"), "Worker at 4 s")
        self.expect_state({"phase": "busy", "dropped": "-1", "ts lifespan": "3 s", "te elapsed": "2 s"})
        self.assertEqual(self.browser.text("#events li").splitlines(), [
            "?job {id: 1, weight: 0.5} from Workshop.source",
            "δext (keep): dropped = -1, seen = [0, 1], len(seen) = 2"])
        self.browser.click_at(labels["4"][0] - 4, labels["busy"][1])
        self.browser.click("#next")
        self.expect_state({"phase": "idle", "ts lifespan": "inf", "te elapsed": "0 s"})
        self.browser.enter("#time", "1.25")
        self.expect_state({"phase": "idle", "te elapsed": "1.75 s"})

    def zoom(self) -> None:
        self.show("--until=10")
        whole = self.ruler()
        self.assertEqual((whole[0], whole[-1]), (0, 10))
        x, y = self.labels()["6"]
        self.browser.mouse("mouseWheel", x, y + 40, deltaX=0, deltaY=-480)
        near = self.ruler()
        self.assertTrue(4 < near[0] < 6 < near[-1] < 8, near)
        self.browser.mouse("mousePressed", x, y + 40, button="left")
        self.browser.mouse("mouseMoved", x - 300, y + 40, button="left")
        self.browser.mouse("mouseReleased", x - 300, y + 40, button="left")
        self.assertGreater(self.ruler()[0], near[0] + 0.5)
        self.browser.click("#fit")
        self.assertEqual(self.ruler(), whole)
        self.show("--until=10d", "--set=period=2d")
        self.assertIn("time (days)", self.labels())
        self.assertEqual(self.ruler()[-1], 10)

    def filter(self) -> None:
        self.show("--until=10", "--set=spares=3")
        names = {"source", "worker", "spare[0]", "spare[1]", "spare[2]"}
        for words, expected in {"sour [1]": {"source", "spare[1]"}, "Worker": names - {"source"},
                                "spare[*]": names - {"source", "worker"}, "(": set()}.items():
            self.browser.enter("#filter", words)
            self.assertEqual(names & set(self.labels()), expected, words)

    def faults(self) -> None:
        self.show(status=3)
        self.assertEqual(self.browser.text("#fault"), self.call("./sim", status=3).stderr.rstrip())
        self.assertEqual(self.browser.text("#moment"), "Worker at 16 s")
        self.show("--set=spares=-1", status=3)
        self.assertIn("spares >= 0", self.browser.text("#fault"))

    def many_components(self) -> None:
        self.show("--until=3", "--set=spares=65540")
        self.assertIn("leaves out 6 more components", self.browser.text("#cut"))
        self.browser.evaluate("document.getElementById('scroller').scrollTop = 1e9")
        self.assertIn("spare[65533]", self.labels())
        self.assertLess(len(self.drawn()["texts"]), 200)

    def test_text_stays_text(self) -> None:
        self.devsc(HERE / "awkward.devs", "-O0", "-o", "sim")
        self.write("in.csv", "1,say,</script><i>한글\n3,say,bad\n")
        self.show("--input=in.csv", status=3)
        self.assertIn('</script><b>"나쁨"', self.browser.text("#fault"))
        self.assertLessEqual({"은행", "창구", "대기"}, set(self.labels()))
        self.browser.enter("#time", "1")
        self.assertIn('?입력 "</script><i>한글"', self.browser.text("#events"))
        self.browser.enter("#time", "0")
        self.assertEqual(json.loads(self.total_state()["글"]),
                         '</script><!--<img src=x onerror=alert(1)>&amp; "한글" \\N $end\n\1')
        self.assertEqual(self.browser.evaluate("[document.images.length, document.scripts.length]"), [0, 2])

    def live_cells(self) -> set[tuple[int, int]]:
        """Those of the 8 × 8 that are dark."""
        reds = self.browser.evaluate("""{
          const canvas = document.getElementById('grid');
          const copy = new OffscreenCanvas(8, 8).getContext('2d');
          copy.imageSmoothingEnabled = false;
          copy.drawImage(canvas, 0, 0, canvas.height, canvas.height, 0, 0, 8, 8);
          return [...copy.getImageData(0, 0, 8, 8).data].filter((_, index) => index % 4 === 0);
        }""")
        return {(index % 8, index // 8) for index, red in enumerate(reds) if red < 128}

    def test_grid(self) -> None:
        self.devsc(ROOT / "examples/life.devs", "-O0", "-o", "sim")
        self.show("--until=4")
        glider = {(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}
        self.assertEqual(self.live_cells(), glider)
        self.browser.click("#play")
        self.browser.wait_for("document.getElementById('time').value === '4'")
        self.assertEqual(self.browser.text("#play"), "Play")
        self.assertEqual(self.live_cells(), {(x + 1, y + 1) for x, y in glider})
        box = self.browser.box("#grid")
        self.browser.click_at(box["x"] + box["height"] * 5.5 / 8, box["y"] + box["height"] * 6.5 / 8)
        self.assertEqual(self.browser.text("#component"), "Life.cell[5,6]")
        self.assertIn("cell[5,6]", self.labels())

    def test_long_runs(self) -> None:
        self.write("saw.devs", """
            atomic Saw {
              Y { level: int; }
              S { up: bool; n: int; }
              ta = 1ms;
              λ { emit level(n); }
              δint { up = !up; n = (n + 1) % 1000; }
            }""")
        self.devsc("saw.devs", "-O0", "-o", "sim")
        self.show("--until=50")
        self.assertEqual(self.browser.text("#summary"), "1 component, 100,000 events, 50 s")
        self.assertEqual(self.browser.text("#cut"), "")
        # It is smooth because a frame draws by the pixel, not by the event, at every zoom.
        for _ in range(4):
            self.assertIn(self.drawn()["rectangles"], range(20, 3 * int(self.browser.box("#timeline")["width"])))
            self.browser.mouse("mouseWheel", 500, 100, deltaX=0, deltaY=-600)
        self.browser.enter("#time", "49.9995")
        self.expect_state({"n": "999", "te elapsed": "0.0005 s"})

        self.show("--until=300")
        self.assertIn("leaves out 100,000 events from 250.001 s on", self.browser.text("#cut"))


if __name__ == "__main__":
    unittest.main()
