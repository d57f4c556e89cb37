"""`devsc run`."""
import os
import unittest

from harness import DEVSC, HEADER, ScratchTest, emitted, emitter

ECHO = """atomic Echo {
  X { in: int; }
  Y { out: int; }
  S { held: list<int>; }
  ta = len(held) > 0 ? 1s : inf;
  δext in(n) { if n < 0 { illegal "negative"; } held.push(n); return; }
  λ { emit out(held[0]); }
  δint { held.pop_front(); }
}
"""


class Run(ScratchTest):
    def test_options_go_to_the_compiler_or_the_simulator_wherever_they_stand(self) -> None:
        self.write("m.devs", emitter("n") + ECHO)
        for line in ["m.devs --top Once --set n=3 -O0", "-O 0 --set n=3 --top=Once m.devs"]:
            self.assertEqual(self.devsc("run", *line.split()).stdout, emitted(3))

    def test_help_after_the_model_is_the_simulators(self) -> None:
        self.write("m.devs", ECHO)
        self.assertIn("--until", self.devsc("run", "m.devs", "--help").stdout)
        self.assertIn("--top", self.devsc("run", "--help").stdout)

    def test_input_and_exit_status_pass_through(self) -> None:
        self.write("m.devs", ECHO)
        self.assertEqual(self.devsc("run", "m.devs", "--input", "-", stdin="2,in,9\n").stdout, HEADER + "3,out,9\n")
        self.assertIn("negative", self.devsc("run", "m.devs", "--input", "-", stdin="2,in,-1\n", status=3).stderr)
        self.assertIn("--nonsense", self.devsc("run", "m.devs", "--nonsense", status=2).stderr)

    def test_it_leaves_no_file(self) -> None:
        self.write("m.devs", ECHO)
        self.call("env", f"TMPDIR={self.folder}", DEVSC, "run", "m.devs")
        self.assertEqual(os.listdir(self.folder), ["m.devs"])


if __name__ == "__main__":
    unittest.main()
