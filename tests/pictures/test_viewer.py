"""`--trace out.html`, in headless Chromium and Firefox."""
import json
import unittest

from chromium import Chromium
from firefox import Firefox
from harness import ROOT
from viewing import SPY, ViewerTest

HERE, EXAMPLES = ROOT / "tests/pictures", ROOT / "examples"
WORKSHOP, VIEWED, GPT = HERE / "workshop.devs", HERE / "viewed.devs", EXAMPLES / "gpt.devs"
EMERGENCY, HARBOUR = EXAMPLES / "emergency/emergency.devs", ROOT / "tests/simulator/harbour.devs"
SHIPS = "1,announce,Ada\n3,hail,Ada\n"

SHOPS = """atomic Shop(tills: int) {
  resource till[i in 0..<tills] = 1;
  s0 { start visit(1); start visit(2); }
  process visit(id: int) {
    seize till[tills - 1];
    wait 2s;
  }
}
coupled Town { component small = Shop(1); component large = Shop(2); }"""

# The saw fills the page. Meanwhile members come and go, and the keeper changes for the last time.
LONG = """atomic Saw(fails_at: time) {
  Y { level: int; }
  S { up: bool; n: int; }
  ta = 1ms;
  λ { emit level(n); }
  δint {
    if now == fails_at { illegal "worn out"; }
    up = !up;
    n = (n + 1) % 1000;
  }
}
atomic Keeper {
  Y { come: int; go: int; }
  S { rounds: int; }
  resource key = 1;
  s0 { start early(); }
  process early() {
    wait 260s;
    start late(7);
    emit come(1);
    emit come(2);
    wait 1s;
    emit go(1);
    rounds = 5;
  }
  process late(n: int) { seize key; wait 1h; }
}
atomic Guest { S { seated: bool = true; } }
coupled Mill(fails_at: time = inf) {
  component saw = Saw(fails_at);
  component keeper = Keeper();
  component guest[int]: Guest;
  keeper.come(n) -> new guest[n]();
  keeper.go(n) -> delete guest[n];
}"""


class Rows(ViewerTest):
    def test_phases_and_plots(self) -> None:
        self.show(WORKSHOP, "--until=10")
        # The source: 5 × (2 messages, δint). The worker: 5 × (message, δext) and 2 × (message, δint).
        self.assertEqual(self.browser.text("#summary"), "2 components, 29 events, 10 s")
        self.assertEqual(self.browser.text("#fault") + self.browser.text("#cut") + self.browser.text("#grid-panel"), "")
        self.assertLessEqual({"source", "worker", "idle", "busy", "done", "dropped", "−2"}, set(self.labels()))
        self.assertAlmostEqual(self.labels()["busy"][0], self.x_of("2 s") + 5, delta=2)
        self.browser.click("#plots")
        self.assertNotIn("dropped", self.labels())
        self.browser.click_at(*self.labels()["worker"])
        self.assertIn("dropped", self.labels())
        self.assertNotIn("count", self.labels())

    def test_a_station_that_is_empty_is_not_busy(self) -> None:
        self.show(VIEWED, "--until=7d", "--set=desk=true")
        self.assertIn("idle", self.labels())
        self.assertNotIn("active", self.labels())
        self.show(EMERGENCY, "--until=3h")
        self.assertIn("active", self.labels())

    def test_filter(self) -> None:
        self.show(WORKSHOP, "--until=10", "--set=spares=3")
        names = {"source", "worker", "spare[0]", "spare[1]", "spare[2]"}
        for words, expected in {"sour [1]": {"source", "spare[1]"}, "Worker": names - {"source"},
                                "spare[*]": names - {"source", "worker"}, "(": set()}.items():
            self.browser.enter("#filter", words)
            self.assertEqual(names & set(self.labels()), expected, words)

    def test_processes_and_resources(self) -> None:
        self.show(SHOPS, "--until=10")
        self.browser.enter("#filter", "large")
        labels = self.labels()
        self.assertLessEqual({"processes", "till[1]: holders", "till[1]: queue", "visit#1: wait at m.devs:6",
                              "visit#2: seize till[1] at m.devs:5", "visit#2: wait at m.devs:6"}, set(labels))
        self.assertNotIn("till[0]: holders", labels)
        self.assertEqual(self.tip_at(self.x_of("3 s"), labels["till[1]: holders"][1]),
                         "visit#2 {id: 2} holds till[1]\nfrom 2 s to 4 s (2 s)")
        self.assertEqual(self.tip_at(*labels["visit#2: seize till[1] at m.devs:5"]),
                         "visit#2 {id: 2}, from 0 s to 4 s (4 s)\nseize till[1] at m.devs:5 since 0 s")
        self.browser.enter("#time", "1")
        self.expect_state({"till[0].busy": "0", "till[1].busy": "1", "till[1].waiting": "1", "te elapsed": "1 s"})
        self.assertEqual(self.lines("#processes li"), [
            "visit#1 {id: 1}: wait at m.devs:6 since 0 s, due at 2 s, holds till[1]",
            "visit#2 {id: 2}: seize till[1] at m.devs:5 since 0 s"])
        self.assertEqual(self.lines("#resources li"), ["till[1]: held by visit#1; awaited by visit#2"])
        self.browser.enter("#time", "2")
        self.assertEqual(self.lines("#events .own"), [
            "large visit#1 runs at m.devs:6", "large visit#1 ends", "large visit#2 runs at m.devs:5",
            "large visit#2: wait at m.devs:6", "large δint: till[1].waiting = 0"])

    def test_members_come_and_go(self) -> None:
        self.show(HARBOUR, rows=SHIPS)
        self.browser.click("#plots")
        for time, count in ("2 s", "0"), ("4 s", "1"):
            self.assertEqual(self.tip_at(self.x_of(time), self.labels()["ship[*]"][1]).split()[0], count)
        self.browser.click_at(*self.labels()['ship["Ada"]'])
        for time, moment in [("2", "Ship at 2 s, made at 3 s"), ("6.5", "Ship at 6.5 s, deleted at 6 s"),
                             ("4", "Ship at 4 s")]:
            self.browser.enter("#time", time)
            self.assertEqual(self.browser.text("#moment"), moment)
        self.expect_state({"hailed": "5", "crane.busy": "1", "due at": "6 s"})
        self.assertIn('ship["Ada"] ?hail[1] 5, sent at 3 s', self.lines("#events li"))
        self.assertIn('ship["St. Ives"]', self.labels())
        self.browser.click("#zoom-in")
        self.assertNotIn('ship["St. Ives"]', self.labels())

    def test_messages_on_their_way(self) -> None:
        self.show(HARBOUR, rows=SHIPS)
        self.browser.click("#plots")
        self.browser.enter("#time", "6.25")
        self.assertEqual(self.lines("#letters li"), ['ship["Ada"] → light flash, due at 6.5 s'])
        at = self.x_of("3 s") + 30, self.labels()["on their way"][1] + 63
        self.assertEqual(self.tip_at(*at), '→ ship["Ada"] hail[1] 5\nfrom 3 s to 4 s (1 s)')
        self.browser.click_at(*at)
        self.browser.click("#picked li:last-child a")
        self.assertEqual(self.browser.text("#moment"), "Ship at 4 s")

    def test_many_components(self) -> None:
        self.show(WORKSHOP, "--until=3", "--set=spares=65540")
        self.assertIn("leaves out 6 more components", self.browser.text("#cut"))
        self.browser.evaluate("document.getElementById('scroller').scrollTop = 1e9")
        self.assertIn("spare[65533]", self.labels())
        self.assertLess(len(self.drawn("texts")), 200)

    def test_text_stays_text(self) -> None:
        self.show(HERE / "awkward.devs", rows="1,say,</script><i>한글\n3,say,bad\n", status=3)
        self.assertIn('</script><b>"나쁨"', self.browser.text("#fault"))
        self.assertLessEqual({"은행", "⚠ 창구", "대기"}, set(self.labels()))
        self.browser.enter("#time", "1")
        self.assertIn('?입력 "</script><i>한글"', self.browser.text("#events"))
        self.browser.enter("#time", "0")
        self.assertEqual(json.loads(self.total_state()["글"]),
                         '</script><!--<img src=x onerror=alert(1)>&amp; "한글" \\N $end\n\1')
        self.assertEqual(self.browser.evaluate("[document.images.length, document.scripts.length]"), [0, 3])

    def test_a_narrow_screen(self) -> None:
        self.browser.resize(390, 800)
        self.addCleanup(self.browser.resize, 1200, 700)
        self.show(GPT)
        width = self.browser.evaluate("document.documentElement.clientWidth")  # Firefox has a least width
        self.assertEqual(self.browser.evaluate("document.documentElement.scrollWidth"), width)
        self.assertLess(self.x_of("0 s"), width / 3)
        self.assertGreater(self.browser.box("#timeline")["width"], width - 20)
        self.assertGreaterEqual(self.browser.box("aside")["top"], self.browser.box("#scroller")["bottom"])


class Plots(ViewerTest):
    def expect_fall(self, name: str) -> None:
        """From 10 m, and so to 5.095 m after a second. Half a second takes a quarter of that way."""
        curve = self.curve(name)
        top, floor = min(y for _, y in curve), max(y for _, y in curve)
        for seconds in 0.5, 1:
            x = self.x_of("0 s") + seconds * (self.x_of("1 s") - self.x_of("0 s"))
            y = min(curve, key=lambda point: abs(point[0] - x))[1]
            self.assertAlmostEqual(10 * (y - top) / (floor - top), 9.81 / 2 * seconds ** 2, delta=0.15)
        self.browser.enter("#time", "1")
        self.assertAlmostEqual(float(self.total_state()[name].removeprefix("≈ ")), 5.095, delta=0.02)

    def test_polynomials_are_arcs(self) -> None:
        self.show(EXAMPLES / "bouncing_ball/bouncing_ball.devs", "--until=6")
        self.expect_fall("integral")
        self.expect_state({"integral": "≈ 5.095"})

    def test_continuous_fields_are_curves(self) -> None:
        self.show(EXAMPLES / "bouncing_ball/comes_to_rest.devs", "--until=6")
        self.expect_fall("height")
        # It hits the floor at 14.007 m/s, after 1.428 s. The jump is not spread over the time before or after it.
        for time, speed in ("1.42", -13.93), ("1.44", 11.09):
            self.browser.enter("#time", time)
            self.assertAlmostEqual(float(self.total_state()["velocity"][2:].replace("−", "-")), speed, delta=0.02)

    def test_the_value_at_the_pointer(self) -> None:
        self.show(VIEWED, "--until=10000", "--set=spiky=true")
        curve = self.curve("level")
        x, y = min(curve, key=lambda point: point[1])
        self.assertGreater(max(y for _, y in curve) - y, 40)
        self.assertEqual(self.tip_at(x + 2, y + 1), "10 at 01:23:20")
        self.expect_state({"level": "10"})
        self.assertEqual(self.tip_at(*min((point for point in curve if point[0] > x + 9), key=lambda point: point[1])),
                         "9 at 01:56:39.001, then 2 in the same instant")

    def test_a_huge_int_declines_steadily(self) -> None:
        self.show(VIEWED, "--until=100", "--set=huge=true")
        heights = [y for _, y in self.curve("left")]
        self.assertEqual(len({round(y, 3) for y in heights}), 101)
        self.assertLess(max(abs(after - before) for before, after in zip(heights, heights[1:])), 1)
        self.assertLessEqual({f"{2 ** 62:,}", f"{2 ** 62 - 1000:,}"}, set(self.labels()))

    def live_cells(self) -> set[tuple[int, int]]:
        """Those of the 8 × 8 that are dark."""
        size = self.browser.box("#grid")["height"] / 8
        cells = self.browser.evaluate("document.getElementById('grid').drawn.rectangles")
        return {(round(x / size), round(y / size)) for colour, x, y, _ in cells if int(colour[1:3], 16) < 128}

    def test_grid(self) -> None:
        self.show(EXAMPLES / "life.devs", "--until=4")
        glider = {(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}
        self.assertEqual(self.live_cells(), glider)
        self.browser.enter("#time", "4")
        self.assertEqual(self.live_cells(), {(x + 1, y + 1) for x, y in glider})
        box = self.browser.box("#grid")
        self.browser.click_at(box["x"] + box["height"] * 5.5 / 8, box["y"] + box["height"] * 6.5 / 8)
        self.assertEqual(self.browser.text("#component"), "Life.cell[5,6]")
        self.assertIn("cell[5,6]", self.labels())

    def test_inf_has_a_legend(self) -> None:
        self.show(VIEWED, "--set=side=3")
        self.assertEqual([line.strip() for line in self.lines("#grid-legend span")], ["0 s", "2 s", "inf"])
        colours = [colour for colour, *_ in self.browser.evaluate("document.getElementById('grid').drawn.rectangles")]
        self.assertEqual([index for index, colour in enumerate(colours) if colour == colours[0]], [0, 4, 8])


class Times(ViewerTest):
    def test_cursor(self) -> None:
        self.show(WORKSHOP, "--until=10")
        at = self.x_of("4 s"), self.labels()["busy"][1]
        self.browser.point_at(*at)
        self.assertEqual(self.browser.text("#moment"), "Worker at 4 s")
        self.expect_state({"phase": "busy", "dropped": "-1", "ts lifespan": "3 s", "te elapsed": "2 s"})
        self.assertEqual(self.lines("#events .own"), ["worker ?job {id: 1, weight: 0.5} from source",
                                                      "worker δext (keep): dropped = -1, seen = [0, 1], len(seen) = 2"])
        self.browser.click_at(*at)
        self.browser.click("#next")
        self.expect_state({"phase": "idle", "ts lifespan": "inf", "te elapsed": "0 s"})
        self.browser.enter("#time", "1.25")
        self.expect_state({"phase": "idle", "te elapsed": "1.75 s"})

    def test_zoom_and_pan(self) -> None:
        self.show(WORKSHOP, "--until=10")
        whole = self.ruler()
        self.assertEqual((whole[0], whole[-1]), ("0 s", "8 s"))
        x, y = self.labels()["6 s"]
        self.browser.turn_wheel(x, y + 40, -480)
        near = [float(mark[:-2]) for mark in self.ruler()]
        self.assertTrue(4 < near[0] < 6 < near[-1] < 8, near)
        self.browser.drag(x, y + 40, -300)
        self.assertGreater(float(self.ruler()[0][:-2]), near[0] + 0.5)
        self.browser.click("#fit")
        self.assertEqual(self.ruler(), whole)

    def test_days_and_times_of_day(self) -> None:
        self.show(EMERGENCY, "--until=7d")
        self.assertEqual(self.ruler()[:3], ["0d", "1d", "2d"])
        for typed, shown in [("1d", "1d 00:00"), ("139123.123", "1d 14:38:43.123"), ("9:05", "1d 09:05"),
                             ("2d 1h 30min", "2d 01:30"), ("3d 23:59:01", "3d 23:59:01"), ("38h", "1d 14:00")]:
            self.browser.enter("#time", typed)
            self.assertEqual(self.time(), shown)
        for _ in range(4):
            self.browser.click("#zoom-in")
        self.assertLessEqual({"from 1d", "14:00", "16:00"}, set(self.labels()))
        self.browser.enter("#time", "3 weeks")
        self.assertEqual(self.browser.evaluate("document.querySelector(':invalid').id"), "time")
        self.assertRegex(self.browser.text("#moment"), "at 1d 14:00$")

    def test_dates(self) -> None:
        self.show(EMERGENCY, "--until=7d", "--epoch=2026-03-02 06:00")
        self.assertEqual(self.ruler()[:2], ["Tue 3 Mar", "Wed 4 Mar"])
        self.browser.enter("#time", "38h")
        self.assertEqual(self.time(), "2026-03-03 20:00")
        self.browser.enter("#time", "2026-03-05 7:30")
        self.assertRegex(self.browser.text("#moment"), "at Thu 5 Mar 07:30$")

    def test_a_run_that_falls_quiet(self) -> None:
        self.show(GPT, "--until=200")
        self.assertGreater(self.x_of("20 s"), 0.75 * self.browser.box("#timeline")["width"])
        self.browser.click("#fit")
        self.assertIn("100 s", self.ruler())

    def test_a_resumed_run_begins_at_its_snapshot(self) -> None:
        self.show(WORKSHOP, "--until=8")
        snapshot = self.page.with_name("at8.snap")
        self.show(WORKSHOP, "--until=8", f"--save={snapshot}")
        self.show(WORKSHOP, "--until=15", f"--resume={snapshot}")
        self.assertEqual((self.ruler()[0], self.time()), ("8 s", "8 s"))
        self.browser.click_at(*self.labels()["worker"])
        self.expect_state({"phase": "busy", "dropped": "-2", "due at": "9 s", "te elapsed": None})

    def test_one_list_of_the_instant(self) -> None:
        self.show(GPT)
        self.browser.enter("#time", "20")
        self.assertEqual([" ".join(line.split()[:2]).rstrip(":") for line in self.lines("#events h4, #events li")], [
            "step 1", "generator !job", "processor ?job", "transducer ?arrival", "transducer !report",
            "generator ?halt", "generator δcon", "processor δext", "transducer δcon"])

    def test_a_message_links_to_its_receivers(self) -> None:
        self.show(GPT)
        self.browser.click_at(self.x_of("10 s"), self.labels()["generator"][1] + 20)
        self.assertEqual(self.lines("#picked li"), ["generator !job {id: 5, born: 10}",
                                                    "processor ?job {id: 5, born: 10} from generator",
                                                    "transducer ?arrival {id: 5, born: 10} from generator"])
        self.browser.click("#picked li:last-child a")
        self.assertEqual(self.browser.text("#moment"), "Transducer at 10 s")
        self.browser.evaluate("history.back()")
        self.browser.wait_for("document.getElementById('moment').innerText === 'Generator at 10 s'")

    def test_arrows_follow_the_panel(self) -> None:
        self.show(GPT)
        self.browser.click("#plots")
        self.browser.click_at(*self.labels()["processor"])
        for keys in ["ArrowRight"], ["Enter", "ArrowRight"]:
            self.browser.type_over("#time", "4.5")
            for key in keys:
                self.browser.press(key)
            self.assertEqual(self.browser.text("#moment"), "Processor at 5 s")
        self.browser.point_at(*self.labels()["generator"])
        self.assertEqual(self.browser.text("#moment"), "Generator at 5 s")
        self.browser.press("ArrowRight")
        self.assertEqual(self.browser.text("#moment"), "Generator at 6 s")

    def test_the_keyboard_reaches_the_rows(self) -> None:
        self.show(WORKSHOP, "--until=10", "--set=spares=40")
        self.browser.evaluate("document.getElementById('speed').focus()")
        for key in "Tab", "ArrowDown", "Enter":
            self.browser.press(key)
        self.assertEqual(self.browser.text("#component"), "Workshop.worker")
        self.assertIn("dropped", self.labels())
        for key in "End", "ArrowUp":
            self.browser.press(key)
            self.browser.evaluate("0")
        self.assertEqual(self.browser.text("#component"), "Workshop.spare[38]")
        self.assertIn("spare[38]", self.labels())

    def test_back_restores_the_view(self) -> None:
        self.show(WORKSHOP, "--until=10", "--set=spares=3")
        self.browser.enter("#filter", "worker")
        self.browser.click("#plots")
        self.browser.enter("#time", "7")
        self.browser.click("#zoom-in")
        before = self.labels(), self.browser.text("aside"), self.time()
        self.assertLessEqual({"dropped"}, set(before[0]) - {"source"})
        elsewhere = self.page.with_name("elsewhere.html")
        elsewhere.write_text("<!DOCTYPE html><title>Elsewhere</title>")
        self.browser.open(elsewhere)
        self.browser.back()
        self.browser.evaluate(SPY)
        self.assertEqual((self.labels(), self.browser.text("aside"), self.time()), before)

    def test_play(self) -> None:
        self.show(WORKSHOP, "--until=10")
        choose = "document.getElementById('speed').selectedIndex = "
        self.browser.evaluate(choose + "2")
        self.browser.click("#play")
        self.browser.type_over("#time", "9.")
        moment = self.browser.text("#moment")
        self.browser.wait_for(f"document.getElementById('moment').innerText !== '{moment}'")
        self.assertEqual(self.time(), "9.")
        self.assertLess(float(self.browser.text("#moment").split()[2]), 5)
        self.browser.evaluate(choose + "document.getElementById('speed').length - 1")
        self.browser.wait_for("document.getElementById('play').innerText === 'Play'")
        self.assertEqual(self.browser.text("#moment"), "Source at 10 s")


class Limits(ViewerTest):
    def test_faults(self) -> None:
        self.show(WORKSHOP, status=3)
        self.assertEqual(self.browser.text("#fault"), self.said.rstrip())
        self.assertEqual(self.browser.text("#moment"), "Worker at 16 s")
        self.show(WORKSHOP, "--set=spares=-1", status=3)
        self.assertIn("spares >= 0", self.browser.text("#fault"))

    def marked(self) -> list[str]:
        texts = self.drawn("texts")
        return [name for (text, _, _), (name, _, _) in zip(texts, texts[1:]) if text.startswith("⚠")]

    def test_those_that_break_an_invariant_are_marked(self) -> None:
        self.show(VIEWED, "--set=guests=60", status=3)
        self.assertEqual(self.marked(), ["p[38]", "p[39]"])
        self.assertEqual(self.browser.text("#component"), "Viewed.p[38]")
        self.show(VIEWED, "--set=guests=60", "--set=counted=true", status=3)
        self.assertEqual(self.marked(), ["p[39]"])

    def test_a_long_run(self) -> None:
        self.show(LONG, "--until=300")
        self.assertEqual(self.browser.text("#summary"), "2 components, 500,000 events, 4.17 min")
        self.assertIn("from 249.999 s on", self.browser.text("#cut"))
        # It is smooth because a frame draws by the pixel, not by the event, at every zoom.
        for _ in range(4):
            self.assertIn(len(self.drawn("rectangles")), range(20, 2 * int(self.browser.box("#timeline")["width"])))
            self.browser.turn_wheel(500, 200, -600)
        self.browser.enter("#time", "49.9995")
        self.expect_state({"n": "999", "te elapsed": "0.0005 s"})

    def test_the_events_that_led_to_a_fault_after_the_cut(self) -> None:
        self.show(LONG, "--set=fails_at=400.5", status=3)
        self.assertRegex(self.browser.text("#cut"), r"from 249.999 s to 375.5\d* s")
        self.assertEqual(self.lines("#events li"), ["saw !level 499"])
        self.assertIn("400.48 s", self.ruler())
        self.browser.press("ArrowLeft")
        self.assertEqual(self.lines("#events li"), ["saw !level 498", "saw δint: up = true, n = 499"])
        self.browser.enter("#filter", "keeper guest")
        self.assertEqual({"guest[1]", "guest[2]"} & set(self.labels()), {"guest[2]"})
        self.expect_state({"rounds": "5", "te elapsed": "2 min 19.499 s"})
        self.assertEqual(self.lines("#processes li"),
                         ["late#1 {n: 7}: wait at m.devs:26 since 260 s, due at 3860 s, holds key"])
        self.browser.enter("#time", "300")
        self.assertEqual(self.browser.text("#moment"), "Keeper at 300 s, which the page leaves out")
        self.assertEqual(self.total_state(), {})

    def test_a_full_page_is_drawn_before_most_of_it_is_read(self) -> None:
        self.show(EMERGENCY, "--until=150d")
        text = self.page.read_bytes()
        self.assertGreater(len(text), 67e6)
        self.assertLess(text.index(b'<script class="texts"'), len(text) / 2.5)
        self.browser.enter("#filter", "doctors")
        self.browser.enter("#time", "80d 13:07")
        self.assertRegex(self.browser.text("#events"), r"\{id: 1\d{4}, born: 69\d{5}")

    def test_a_page_works_before_its_long_texts_have_come(self) -> None:
        self.show(EMERGENCY, "--until=3h")
        self.assertIn("rate: 9.0", self.total_state()["timetable"])
        whole, start = self.page.read_bytes(), self.page.with_name("start.html")
        start.write_bytes(whole[:whole.index(b'<script class="texts"') + 100])
        self.browser.open(start)
        self.expect_state({"timetable": "…", "len(timetable)": "3"})


class InChromium(Rows, Plots, Times, Limits):
    start_browser = Chromium

    def test_no_network(self) -> None:
        self.show(GPT)
        assert isinstance(self.browser, Chromium)
        self.assertEqual(self.browser.requests, [self.browser.evaluate("location.href")])


class InFirefox(Rows, Plots, Times, Limits):
    start_browser = Firefox


if __name__ == "__main__":
    unittest.main(defaultTest=["InChromium", "InFirefox"])
