"""Solutions against exact ones, and the work that stiff systems take."""
import math
import unittest

from solving import SolvingTest

# Each has the solution sin(t) + 1 for x, which is sampled between the solver's steps.
EXACT = """
enum Problem { oscillator, forced, stiff, stiff_and_forced }
atomic Exact(problem: Problem = oscillator, allowed: real = 1e-6) {
  Y { at: real; }
  S { x: real = 1; c: real = 1; s: real; }
  der c = -s;
  der s = c;
  der x = match problem {
    oscillator => c,
    forced => cos(now / 1s),
    stiff => c - 1e6 * (x * x * x - pow(s + 1, 3) + x - s - 1),
    stiff_and_forced => cos(now / 1s) - 1e6 * (x - sin(now / 1s) - 1),
  };
  tolerance relative: allowed, absolute: allowed;
  s0 { start sample(); }
  process sample() { for _ in 0..<100 { wait 0.1s; emit at(x); } }
}
"""

# Each is a function of x that rises near 0.5, by way of another part of the language.
PULLS = [
    "exp(x)", "log(x)", "log2(x)", "log10(x)", "sin(x)", "-cos(x)", "tan(x)", "asin(x)", "-acos(x)", "atan(x)",
    "sinh(x)", "cosh(x)", "tanh(x)", "erf(x)", "pow(x, 3)", "pow(3, x)", "atan2(x, 2)", "-atan2(2, x)", "hypot(x, 2)",
    "hypot(2 * x, x)", "sqrt(x)", "-1 / x", "x / (x + 1)", "abs(-x)", "min(x, 9)", "max(-9, 2 * x)", "clamp(x, 0, 9)",
    "(x + 7) % 5", "-(7 % (x + 4.5))", "Pair(x, 2 * x).b", "sum([k * x for k in 1..3])", "power(x, 4)",
    "[1: x * x][1]", "[x].get(0) ?? 0", "min([x, 9.0])", "added_up(x)", "cbrt(x)", "fma(x, x, x)",
]
SLOPES = """
extern fn cbrt(x: real) -> real;
extern fn fma(a: real, b: real, c: real) -> real;
struct Pair { a: real; b: real; }
fn power(x: real, n: int) -> real { return n == 0 ? 1 : x * power(x, n - 1); }
fn added_up(x: real) -> real {
  var parts = [0.0, 0.0];
  for k in 0..<4 { parts[k % 2] += x; }
  parts.push(x * x);
  return parts.pop_back() + parts[0];
}
atomic Pulled(which: int = 0) {
  Y { error: real; }
  S { value: real = 0.5; goal: real = 0.5; }
  fn pull(x: real) -> real { return match which { ARMS, _ => x }; }
  der goal = 0.01;
  der value = 0.01 + 1e6 * (pull(goal) - pull(value));
  s0 { value += 0.001; start report(); }
  process report() { wait 10s; emit error(value - 0.6); }
}
""".replace("ARMS", ", ".join(f"{number} => {pull}" for number, pull in enumerate(PULLS)))

# Heat in a square whose edge is at 0, from its slowest mode. With `leak`, each cell reads one that reads them all.
PLATE = """
atomic Plate(n: int = 20, leak: real = 0) {
  Y { middle: real; }
  S { heat: list<real> = [sin(pi * (div(k, n) + 1) / (n + 1)) * sin(pi * (k % n + 1) / (n + 1)) for k in 0..<n * n];
      total: real = sum(heat); }
  fn at(r: int, c: int) -> real { return min(r, c) < 0 || max(r, c) >= n ? 0 : heat[r * n + c]; }
  fn flow(r: int, c: int) -> real { return at(r - 1, c) + at(r + 1, c) + at(r, c - 1) + at(r, c + 1) - 4 * at(r, c); }
  der heat[k in 0..<n * n] = 100 * flow(div(k, n), k % n) - leak * 1e-12 * total;
  der total = 1e6 * leak * (sum(heat) - total);
  s0 { start report(); }
  process report() { wait 1s; emit middle(at(div(n, 2), div(n, 2))); wait 1000000s; }
}
"""


class Accuracy(SolvingTest):
    def test_the_error_falls_with_the_tolerance(self) -> None:
        self.compile(EXACT)
        for problem in ("oscillator", "forced", "stiff", "stiff_and_forced"):
            errors = []
            for allowed in (1e-4, 1e-7, 1e-10):
                with self.subTest(problem=problem, allowed=allowed):
                    options = f"--set=problem={problem}", f"--set=allowed={allowed}"
                    samples = self.outputs(*options)
                    self.assertEqual(len(samples), 100)
                    errors.append(max(abs(x - math.sin(time) - 1) for time, x in samples))
                    self.assertLess(errors[-1], 30 * allowed)
                    self.assertLess(self.steps(*options), 5000)  # the explicit method would take millions
            self.assertTrue(errors[0] > 30 * errors[1] > 900 * errors[2], errors)

    def test_coarse_ticks_cost_no_accuracy_where_now_is_read(self) -> None:
        self.compile("resolution 1ms;" + EXACT, "-O0")
        samples = self.outputs("--set=problem=forced")
        self.assertLess(max(abs(x - math.sin(time) - 1) for time, x in samples), 1e-5)

    def test_the_jacobian_is_exact(self) -> None:
        """With a wrong slope, the stiff method needs far more steps."""
        self.compile(SLOPES, "-O0")
        for number, pull in enumerate(PULLS):
            with self.subTest(pull):
                self.assertLess(abs(self.outputs(f"--set=which={number}")[0][1]), 1e-6)
                self.assertLess(self.steps(f"--set=which={number}"), 100)

    def test_sparse_matrices_that_fill_in(self) -> None:
        self.compile(PLATE)
        decay = 100 * 4 * (1 - math.cos(math.pi / 21))
        for leak in (0, 1):
            with self.subTest(leak=leak):
                [(_, middle)] = self.outputs(f"--set=leak={leak}")
                self.assertAlmostEqual(middle / math.sin(math.pi * 11 / 21) ** 2 / math.exp(-decay), 1, delta=1e-5)
                self.assertLess(self.steps(f"--set=leak={leak}"), 300)

    def test_values_far_below_the_tolerance_do_not_switch(self) -> None:
        self.compile("""atomic Cascade {
          Y { second: real; }
          S { level: list<real> = repeat(0.0, 300); }
          der level[i in 0..<300] = 10 * max((i == 0 ? 1 : level[i - 1]) - level[i], 0);
          s0 { start report(); }
          process report() { wait 0.2s; emit second(level[1]); wait 1000s; }
        }""")
        self.assertAlmostEqual(self.outputs()[0][1], 1 - 3 * math.exp(-2), delta=1e-6)
        self.assertLess(self.steps(), 2000)

    def test_switches_lose_no_accuracy(self) -> None:
        rates = {  # of t, which is 1 + the time; and their integrals over four seconds
            "t > 2.5 ? 3 : 1": 9, "abs(t - 2)": 5, "min(t, 2) + max(t, 4)": 24, "clamp(t, 2, 3)": 10.5, "floor(t)": 10,
            "ceil(t / 2)": 8, "round(t)": 12, "t % 1.5": 3, "now < 1.25s ? 4 : 0": 5, "(now % 1.5s) / 1s": 2.75,
            "abs(t - 3) < 0.001 ? 1000 : 0": 2, "[1.0, 2, 4, 8, 16][floor(t) - 1]": 15,
            "t > 4 ? sqrt(t - 4) : 0": 2 / 3,
            "t > 3 && t < 3.001 ? 1000 : 0": 1, "max(t * 0.1 * 10, t)": 12,
            "max(1e3 * (t * 0.1 * 10 - t), 0)": 0,
            "t < 2 ? sqrt(2 - t) : 0": 2 / 3, "time_of_day(now + 1d - 1s) < 1h ? 1 : 0": 3,
        }
        arms = ", ".join(f"{number} => 1.0 * ({rate})" for number, rate in enumerate(rates))
        self.compile(f"""atomic Switching(which: int = 0) {{
          Y {{ total: real; }}
          S {{ t: real = 1; x: real; }}
          der t = 1;
          der x = match which {{ {arms}, _ => 0.0 }};
          tolerance relative: 1e-9, absolute: 1e-9;
          s0 {{ start report(); }}
          process report() {{ wait 4s; emit total(x); }}
        }}""", "-O0")
        for number, (rate, total) in enumerate(rates.items()):
            with self.subTest(rate):
                [(_, found)] = self.outputs(f"--set=which={number}", "--epoch=2024-01-01")
                self.assertAlmostEqual(found, total, delta=3e-6 if "1000" in rate else 5e-8)


if __name__ == "__main__":
    unittest.main()
