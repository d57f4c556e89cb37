"""State events come at their first tick, and what cannot go on is a fault."""
import math
import unittest

from solving import SolvingTest

# Conditions on t, which is the time, and when each first holds. The solver's steps grow tenfold each time.
CONDITIONS = {
    "t >= 777.25": 777.25,
    "abs(t - 5000) < 1e-6": 5000 - 1e-6,
    "(t - 300) * (t - 300) < 1e-8": 300 - 1e-4,
    "hypot(t - 300, 2 * t - 600) < 0.01": 300 - 0.01 / math.sqrt(5),
    "t > 1000 && sin(t) > 0.999999": 159 * 2 * math.pi + math.asin(0.999999),
    "t * sin(t) > 700": None,
    "floor(t / 100) == 7": 700,
    "t % 10 > 9.99999 && t > 500": 509.99999,
    "t * 1s > 3min": 180,
    "!(t < 40 || t > 40.000001)": 40,
    "is_late([t, 2 * t])": 100,
}
WAITER = """
atomic Waiter(which: int = 0) {
  Y { held: bool; }
  S { t: real; }
  der t = 1;
  fn is_late(times: list<real>) -> bool { return sum(times) >= 300; }
  fn holds() -> bool { return match which { ARMS, _ => false }; }
  s0 { start look(); }
  process look() { wait until holds(); emit held(holds()); }
}
""".replace("ARMS", ", ".join(f"{number} => {condition}" for number, condition in enumerate(CONDITIONS)))

TROUBLE = """atomic Trouble(which: int = 0) {
  S { x: real = 1; v: real; items: list<real> = [1, 1]; }
  der x = match which {
    0 => x * x,
    1 => sqrt(1 - now / 1s),
    2 => x,
    3 => x > 0 ? -1.0 : 1.0,
    4 => x > 0 ? -1.0 : 1e-6,
    5 | 6 => v,
    7 => -sqrt(x),
    _ => 0.0,
  };
  der v = which == 5 || which == 6 ? -9.81 : 0;
  der items[i in 0..<2] = which == 8 && i == 1 ? log(2 - now / 1s) : 0;
  s0 { start bounce(); start meddle(); }
  process bounce() {
    while which == 5 || which == 6 {
      wait until x <= 0 && v < 0;
      v *= -0.9;
      if which == 6 { x = 0; }
    }
  }
  process meddle() {
    wait 1s;
    if which == 9 { v = 0.0 / 0.0; }
    if which == 10 { items = [1, 2, 3]; }
  }
}
"""
FAULTS = [(3, "`x` changes too fast"), (3, "the derivative of `x` is NaN"), (3, "`x`"), (7, "events pile up"),
          (8, "events pile up"), (18, "events pile up"), (18, "events pile up"), (3, "`x`"), (14, "`items[1]`"),
          (13, "the continuous field `v` is NaN"), (14, "its length may not change")]


class Events(SolvingTest):
    def test_a_condition_ends_its_wait_at_its_first_tick(self) -> None:
        self.compile(WAITER, "-O0")
        for number, (condition, first) in enumerate(CONDITIONS.items()):
            with self.subTest(condition):
                [(time, held)] = self.outputs(f"--set=which={number}")
                self.assertTrue(held)
                if first is None:  # the first crest that is high enough
                    self.assertAlmostEqual(time * math.sin(time), 700, delta=1e-5)
                    self.assertTrue(700 < time < 700 + 2 * math.pi)
                else:
                    self.assertAlmostEqual(time, first, delta=2.5e-9)

    def test_each_waiter_has_its_own_threshold(self) -> None:
        self.compile("""atomic Crowd {
          Y { left: int; }
          S { level: real; }
          der level = 2;
          s0 { for k in [5, 1, 4, 2, 3] { start wait_for(k); } }
          process wait_for(mark: int) {
            try { wait 2.25s; emit left(-mark); } when level > mark + 0.0000001 { emit left(mark); }
          }
        }""", "-O0")
        self.assertEqual([(round(time, 6), mark) for time, mark in self.outputs()],
                         [(0.5, 1), (1, 2), (1.5, 3), (2, 4), (2.25, -5)])

    def test_resources_and_mailboxes_change_the_equations(self) -> None:
        self.compile("""atomic Pumps {
          X { order; }
          Y { pumped: real; }
          S { volume: real; }
          resource pumps = 2;
          der volume = pumps.busy + 100 * len(order);
          s0 { for _ in 0..<3 { start pump(); } start report(); }
          process pump() { seize pumps { wait 1s; } }
          process report() { wait 4s; receive order; wait 1s; emit pumped(volume); }
        }""", "-O0")
        self.write("in.csv", "time,port,value\n3.5,order,\n")
        self.assertAlmostEqual(self.outputs("--input=in.csv")[0][1], 3 + 50, delta=1e-9)

    def test_only_a_wait_on_the_solver_keeps_a_run_going(self) -> None:
        self.compile("""atomic Swing(waits: bool = false, ticks: bool = false) {
          Y { seen; }
          S { x: real = 1; v: real; }
          der x = v;
          der v = -x;
          s0 { start look(); if ticks { start tick(); } }
          process look() { wait 1s; if waits { wait until x < -0.5; emit seen; } }
          background process tick() { while true { wait until x > 0; wait until x < 0; } }
        }""", "-O0")
        self.assertEqual(self.rows(), [])
        self.assertEqual(self.rows("--set=ticks=true"), [])
        [seen] = self.rows("--set=waits=true", "--set=ticks=true")
        self.assertAlmostEqual(float(seen["time"]), 2 * math.pi / 3, delta=1e-5)

    def test_an_event_may_come_before_a_derivative_fails(self) -> None:
        self.compile("""atomic Drain {
          Y { empty; }
          S { depth: real = 1; }
          der depth = -sqrt(depth);
          s0 { start look(); }
          process look() { wait until depth <= 0; depth = 0; emit empty; }
        }""", "-O0")
        [empty] = self.rows("--until=10")
        self.assertAlmostEqual(float(empty["time"]), 2, delta=1e-3)

    def test_what_cannot_go_on_is_a_fault_with_its_line(self) -> None:
        self.compile(TROUBLE)
        for number, (line, words) in enumerate(FAULTS):
            with self.subTest(number):
                report = self.call("./m", f"--set=which={number}", "--until=1000", status=3).stderr
                self.assertIn(f"m.devs:{line}:", report)
                self.assertIn(words, report)
        self.call("./m", "--until=0.999")  # the blow-up is still to come


if __name__ == "__main__":
    unittest.main()
