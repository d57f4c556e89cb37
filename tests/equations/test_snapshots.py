"""A model with equations that is saved and resumed must give the bytes of one that never stopped."""
import unittest

from resuming import ResumingTest

MODEL = """
atomic Tank(inflow: real) {
  X { drain; }
  Y { full: real; }
  S { level: real = 1; heat: real = 2; }
  der level = inflow - 0.1 * level;
  der heat = 1000 * (level - heat);
  s0 { start guard(); }
  watch height = level;
  δext drain { level = level / 3; }

  process guard() {
    while true {
      wait until level >= 4;
      emit full(heat);
      level = 2;
    }
  }
}

coupled Yard {
  Y { full: real; }
  component first = Tank(0.5);
  component spare[int]: Tank;
  first.full -> full, new spare[len(spare)](1.0 + len(spare)) when len(spare) < 3;
  watch both = first.level + first.heat;
  for k in spare {
    spare[k].full -> full;
    spare[k].full -> first.drain after 0.25s when k == 2;
  }
}
"""


class Snapshots(ResumingTest):
    def test_a_run_in_legs_is_one_that_never_stopped(self) -> None:
        self.write("yard.devs", MODEL)
        self.devsc("yard.devs", "-O0", "-o", "plain")
        self.devsc("yard.devs", "-o", "quick")
        for option in ("--warmup=0", "--every=7"):
            with self.subTest(option):
                legs = [[simulator, option, f"--until={end}"]
                        for simulator, end in (("./plain", 3.3), ("./quick", 31.01), ("./plain", 47), ("./quick", 70))]
                self.assertGreater(len(self.results(legs[-1])[0]), 20)
                self.assert_unbroken(legs[-1], *legs)


if __name__ == "__main__":
    unittest.main()
