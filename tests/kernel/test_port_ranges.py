"""Ports whose ranges parameters bound, as seen from outside a run: files, libraries, help, proofs and `verify`."""
import unittest

import devs_sim
from devs_sim import Simulation
from harness import HEADER, ScratchTest

SHIFT = """atomic Shift(n: int = 2) {{
  X {{ in: 0..<n; }}
  Y {{ out: 0..<n; }}
  S {{ held: 0..<n; full: bool; seen: list<bool> = repeat(false, n); }}
  requires n > 0 && n < 100;
  ta = full ? 1 : inf;
  δext in(v) {{ held = {stored}; full = true; seen[v] = true; }}
  λ {{ emit out(held); }}
  δint {{ full = false; }}
}}
coupled Top(n: int = 2, inner: int = 2) {{
  X {{ in: 0..<n; }}
  Y {{ out: 0..<n; }}
  component shift = Shift(inner);
  in -> shift.in;
  shift.out -> out;
}}
"""
RING = """atomic Node(n: int, fails_at: time) {
  X { in: 0..<n; }
  Y { out: int; }
  S { next: time = draw(exponential(1s)); last: 0..<n; }
  watch heard = last;
  ta = next;
  δext in(v) { last = v; keep; }
  λ { emit out(now > fails_at ? n : (last + 1) % n); }
  δint { next = draw(exponential(1s)); }
}
coupled Ring(n: int = 20, fails_at: time = inf) {
  component node[i in 0..<n] = Node(n, fails_at);
  for i in 0..<n { node[i].out -> node[(i + 1) % n].in; }
}
"""
OUTSIDE = "port `in`: 2 is outside the range 0..1"


class PortRanges(ScratchTest):
    def setUp(self) -> None:
        super().setUp()
        self.model = self.write("shift.devs", SHIFT.format(stored="v"))

    def test_what_comes_from_outside_is_checked(self) -> None:
        rows = HEADER + "0,in,2\n"
        self.write("run.csv", rows + "1,out,2\n")
        self.write("wrong.csv", HEADER + "0,in,1\n1,out,2\n")
        for top, wider in (("Shift", ["--set=n=3"]), ("Top", ["--set=n=3", "--set=inner=3"])):
            self.devsc(self.model, "--top", top, "-O0", "-o", "sim")
            self.assertIn("in: 0..<n\n", self.call("./sim", "--help").stdout)
            self.assertEqual(self.call("./sim", "--input=-", *wider, stdin=rows).stdout, HEADER + "1,out,2\n")
            self.assertIn(f":2: {OUTSIDE}", self.call("./sim", "--input=-", stdin=rows, status=2).stderr)
            self.assertIn(f":1: {OUTSIDE}", self.call("./sim", "--realtime", stdin="in,2\n", status=2).stderr)
            self.call("./sim", "--accept=run.csv", *wider)
            self.assertIn(f"run.csv:2: {OUTSIDE}", self.call("./sim", "--accept=run.csv", status=2).stderr)
            self.assertIn("wrong.csv:3: port `out`: 2 is", self.call("./sim", "--accept=wrong.csv", status=2).stderr)

    def test_a_library_refuses_an_input(self) -> None:
        self.devsc(self.model, "-O0", "--emit=lib", "-o", "libshift.so")
        with Simulation(devs_sim.load(self.folder / "libshift.so")) as simulation:
            simulation.start()
            with self.assertRaisesRegex(ValueError, OUTSIDE):
                simulation.inject(0, "in", "2")
            simulation.inject(0, "in", "1")

    def test_a_message_is_known_to_be_within_its_range(self) -> None:
        self.assertEqual(self.devsc("check", self.model, "--strict", "--deny-warnings").stderr, "")
        wrong = self.write("wrong.devs", SHIFT.format(stored="v + 1"))
        self.assertIn("2 is outside the range 0..1", self.devsc("check", wrong, "--deny-warnings", status=1).stderr)

    def test_verify_tries_each_value_of_the_range(self) -> None:
        self.devsc("verify", self.model)
        self.devsc("verify", self.model, "--top=Shift", "--set=n=3")
        self.assertIn("2 is outside the range 0..1", self.devsc("verify", self.model, "--set=n=3", status=1).stderr)

    def test_each_step_path_checks_a_delivery(self) -> None:
        self.devsc(self.write("ring.devs", RING), "-o", "ring")
        for options, status in (("--until=50", 0), ("--set=fails_at=20", 3)):
            results = [self.call("./ring", options, "--stats=-", "--threads=2", f"--step-method={path}", status=status)
                       for path in ("general", "direct", "prefetched", "threaded")]
            self.assertEqual(len({(result.stdout, result.stderr) for result in results}), 1)
            self.assertEqual("20 is outside the range 0..19 of port `in`" in results[0].stderr, status == 3)


if __name__ == "__main__":
    unittest.main()
