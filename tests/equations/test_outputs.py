"""Watches, traces and networks of models with equations."""
import bisect
import csv
import json
import math
import re
import unittest

from solving import SolvingTest

# x = t (4 - t) takes a few long steps. At 3 it jumps down by 1.
ARC = """
atomic Arc {
  S { x: real; v: real = 4; both: list<real> = [0, 0, 7]; label: int = 5; }
  der x = v;
  der v = -2;
  der both[i in 0..<2] = i + 1;
  s0 { start drop(); }
  process drop() { wait 3s; x -= 1; }
  watch height = x;
  watch high = x > 3.75;
  watch weighed = x weight v > 0;
  watch each[i in 1..2] = both[i];
}
"""

NETWORK = """
atomic Cell(first: real) {
  X { in: real; }
  Y { spike: real; }
  S { v: real = first; fast: real; }
  der v = 1.2 - v + 0.01 * min(fast, 0.5);
  der fast = 1e4 * (v - fast);
  s0 { start fire(); }
  δext in(jump) { v += jump; }
  process fire() { while true { wait until v >= 1; v = 0; emit spike(draw(uniform(0.0, 0.1))); } }
  watch potential = v;
}
coupled Ring(n: int = 12) {
  Y { spike: real; }
  component cell[i in 0..<n] = Cell(i / n);
  for i in 0..<n { cell[i].spike -> spike, cell[(i + 1) % n].in, cell[(i + 5) % n].in; }
}
"""


# Drop k is made at k s, and deleted 3 s later.
FAMILY = """
atomic Drop { S { x: real; } der x = 1; watch age = x; }
atomic Rain {
  Y { falls: int; dries: int; }
  s0 { start rain(); }
  process rain() { for k in 1..200 { wait 1s; emit falls(k); if k > 3 { emit dries(k - 3); } } }
}
coupled Pond {
  component rain = Rain();
  component drop[int]: Drop;
  rain.falls(k) -> new drop[k]();
  rain.dries(k) -> delete drop[k];
  watch total = sum([drop[k].x for k in drop]);
}
"""


def arc(time: float) -> float:
    return time * (4 - time) - (time > 3)


class Outputs(SolvingTest):
    def test_watches_are_integrated(self) -> None:
        self.compile(ARC, "-O0")
        table = {row["name"]: row for row in self.rows("--until=4", "--stats=-")}
        for name, column, value, delta in [
                ("height", "mean", 8 / 3 - 1 / 4, 1e-9), ("height", "max", 4, 1e-6), ("height", "min", -1, 1e-9),
                ("height", "p50", 3, 0.1), ("high", "mean", 1 / 4, 1e-8), ("weighed", "mean", 8 / 3, 1e-8),
                ("each[1]", "mean", 4, 1e-9), ("each[1]", "sd", 8 / math.sqrt(12), 1e-9), ("each[1]", "p90", 7.2, 0.15),
                ("each[2]", "mean", 7, 0)]:
            with self.subTest(name=name, column=column):
                self.assertAlmostEqual(float(table[name][column]), value, delta=delta)

        stretches = self.rows("--until=3", "--warmup=1", "--every=1", "--stats=-", "--stats-only=height")
        self.assertEqual([round(float(row["mean"]), 9) for row in stretches], [round(11 / 3, 9)] * 2)
        plain = ["--until=4", "--stats=-", "--columns=mean,sd,count"]
        self.assertEqual([{**row, "batch_ci95": ""} for row in self.rows(*plain)],
                         [{**row, "batch_ci95": ""} for row in self.rows(*plain[:2], plain[2] + ",batch_ci95")])

    def test_a_coupled_model_reads_present_values(self) -> None:
        self.compile(ARC + """
          atomic Swing { S { x: real; v: real = 1; } der x = v; der v = -x; }
          coupled Pair(most: real = 9) {
            component arc = Arc();
            component swing[i in 0..<2] = Swing();
            watch total = arc.x + swing[1].x;
            watch above = sum([swing[i].x > 0.5 for i in 0..<2]);
            invariant arc.both[0] - swing[0].x < most;
          }""")
        table = {row["name"]: float(row["mean"]) for row in self.rows("--until=4", "--stats=-")}
        self.assertAlmostEqual(table["total"], 8 / 3 - 1 / 4 + (1 - math.cos(4)) / 4, delta=1e-6)
        self.assertAlmostEqual(table["above"], 2 * (2 * math.pi / 3) / 4, delta=1e-5)
        # The arc takes no step between 1 and 3, and the invariant is false from 1.93 on.
        report = self.call("./m", "--until=4", "--set=most=1", status=3).stderr
        self.assertTrue(1.93 < float(re.findall(r"time ([\d.]+)", report)[0]) < 2.5, report)

    def test_a_trace_has_enough_points_to_draw_the_curve(self) -> None:
        self.compile(ARC, "-O0")
        for name in ("t.jsonl", "t.csv", "t.vcd", "t.html"):
            self.call("./m", "--until=4", "--trace", name)
        rows = [json.loads(line) for line in (self.folder / "t.jsonl").read_text().splitlines()]
        self.assertEqual([row["time"] for row in rows], sorted(row["time"] for row in rows))
        points = [row for row in rows if row["event"] in ("start", "internal", "curve")]
        times, heights = [row["time"] for row in points], [row["value"]["x"] for row in points]
        for time in (k / 100 + 0.005 for k in range(400)):
            after = bisect.bisect(times, time)
            share = (time - times[after - 1]) / (times[after] - times[after - 1])
            self.assertAlmostEqual(heights[after - 1] + share * (heights[after] - heights[after - 1]), arc(time),
                                   delta=0.011)
        curve = [row for row in rows if row["event"] == "curve"]
        self.assertLess(len(curve), 200)
        self.assertEqual(list(curve[-1]["value"]), ["x", "v", "both"])
        self.assertEqual([round(each, 9) for each in curve[-1]["value"]["both"]], [4, 8, 7])
        with open(self.folder / "t.csv") as file:
            self.assertEqual(sum(row["event"] == "curve" for row in csv.DictReader(file)), len(curve))
        self.assertEqual((self.folder / "t.html").read_text().count('\n["curve",'), len(curve))
        self.assertEqual(len(re.findall(r"^#", (self.folder / "t.vcd").read_text(), re.MULTILINE)), len(set(times)))

    def test_the_bytes_depend_on_nothing_else(self) -> None:
        self.compile(NETWORK)
        whole = self.call("./m", "--until=20").stdout
        self.assertGreater(whole.count("\n"), 100)
        for options in (["--trace=t.csv"], ["--stats=s.csv"], ["--step-method=general"], ["--step-method=prefetched"],
                        ["--step-method=threaded", "--threads=3"]):
            with self.subTest(options):
                self.assertEqual(self.call("./m", "--until=20", *options).stdout, whole)
        self.assertTrue(whole.startswith(self.call("./m", "--until=7.3").stdout))
        table = self.call("./m", "--until=20", "--stats=-").stdout
        for level in ("-O0", "-O3"):
            self.compile(NETWORK, level)
            self.assertEqual(self.call("./m", "--until=20").stdout, whole)
            self.assertEqual(self.call("./m", "--until=20", "--stats=-").stdout, table)
        self.write("seen.csv", whole)
        self.call("./m", "--until=20", "--accept=seen.csv")

    def test_a_split_run_gives_the_same_bytes(self) -> None:
        self.compile(NETWORK.replace("cell[(i + 1) % n].in, cell[(i + 5) % n].in;", "cell[(i + 1) % n].in after 50ms;")
                     .replace("-> spike, cell", "-> spike; cell[i].spike -> cell"))
        whole, split = (self.call("./m", "--until=20", "--summary", f"--threads={threads}", f"--stats=s{threads}.csv")
                        for threads in (1, 3))
        self.assertIn("parts: 3", split.stderr)
        self.assertEqual(split.stdout, whole.stdout)
        self.assertEqual((self.folder / "s3.csv").read_text(), (self.folder / "s1.csv").read_text())

    def test_members_have_curves_from_birth_to_death(self) -> None:
        self.compile(FAMILY)
        table = {row["name"]: float(row["mean"]) for row in self.rows("--until=100", "--stats=-")}
        self.assertAlmostEqual(table["age"], (97 * 3 * 1.5 + 2 * 1 + 1 * 0.5) / (97 * 3 + 2 + 1), delta=1e-8)
        self.assertAlmostEqual(table["total"], (97 * 4.5 + 2 + 0.5) / 100, delta=1e-8)
        for name in ("t.jsonl", "t.vcd", "t.html"):
            self.call("./m", "--until=100", "--trace", name)
        rows = [json.loads(line) for line in (self.folder / "t.jsonl").read_text().splitlines()]
        self.assertEqual([row["time"] for row in rows], sorted(row["time"] for row in rows))
        points = [row for row in rows if row["event"] == "curve" and row["model"] == "Pond.drop[50]"]
        self.assertEqual((points[-1]["time"], round(points[-1]["value"]["x"], 9)), (53, 3))

    def test_a_program_without_equations_has_no_solver(self) -> None:
        self.compile(ARC, "-O0")
        self.assertIn(b"events pile up", (self.folder / "m").read_bytes())
        self.compile(re.sub(r"  der .*\n", "", ARC), "-O0")
        self.assertNotIn(b"events pile up", (self.folder / "m").read_bytes())

    def test_a_diagram_lists_the_equations(self) -> None:
        self.write("m.devs", ARC)
        self.assertIn(">der both[i in 0..&#60;2&#93; = i + 1<", self.devsc("graph", "m.devs").stdout)

    def test_the_formatter_lays_them_out(self) -> None:
        tidy = ("atomic A {\n  S { x: list<real>; }\n  der x[i in 0..<2] = -x[i];\n"
                "  tolerance relative: 1, absolute: 2;\n}\n")
        untidy = tidy.replace("der x[i in 0..<2] = -", "der  x [i in 0 ..< 2]=- ").replace(": 1, ", " :1 ,")
        self.write("m.devs", untidy)
        self.devsc("fmt", "m.devs")
        self.assertEqual((self.folder / "m.devs").read_text(), tidy)


if __name__ == "__main__":
    unittest.main()
