"""The watches and invariants of coupled models in a library, over MPI and under `verify`."""
import unittest

import devs_sim
from devs_sim import Simulation
from harness import MPIRUN, ScratchTest

WARD = """atomic Patient(wait: dist<time>) {
  S { ill: bool; left: time = draw(wait); }
  ta = ill ? inf : left;
  δint { ill = true; }
}
coupled Ward(wait: dist<time> = 1s, n: int = 3) {
  component p[i in 0..<n] = Patient(wait + i * 1s);
  watch infected = sum([p[i].ill for i in 0..<n]);
  if draw(bernoulli(0.5)) { watch first = p[0].ill; }
}
"""
LAMPS = """atomic Lamp {
  X { press; }
  S { on: bool; }
  ta = on ? 2 : inf;
  δext press { on = true; }
  δint { on = false; }
}
coupled Hall(most: int = 3) {
  X { press[3]; }
  component lamp[i in 0..<3] = Lamp();
  for i in 0..<3 { press[i] -> lamp[i].press; }
  watch lit = div(1, sum([lamp[i].on for i in 0..<3]));
  invariant sum([lamp[i].on for i in 0..<3]) <= most;
}
"""


class Observers(ScratchTest):
    def test_a_library_gives_the_figures_so_far(self) -> None:
        self.devsc(self.write("ward.devs", WARD), "-O0", "--emit=lib", "-o", "libward.so")
        with Simulation(devs_sim.load(self.folder / "libward.so")) as ward:
            ward.collect_statistics()
            ward.start()
            for seconds, mean in ((2, 0.5), (4, 1.5)):
                ward.run_until(seconds * ward.second)
                self.assertEqual(ward.statistics()["Ward.infected"]["mean"], mean)

    def test_ranks_give_the_table_of_one_process(self) -> None:
        self.devsc(self.write("ward.devs", WARD), "--mpi", "-O0", "-o", "ward")
        options = ("--set=wait=exponential(2s)", "--sweep=n=2,9", "--replications=8", "--until=9", "--stats=-")
        table = self.call("./ward", *options).stdout
        self.assertRegex(table, r"\n9,Ward,infected,8,.*\n9,Ward,first,")
        self.assertEqual(self.call(*MPIRUN, "./ward", *options).stdout, table)

    def test_verify_adds_up_each_state_and_evaluates_no_watch(self) -> None:
        model = self.write("lamps.devs", LAMPS)
        self.devsc("verify", model)
        self.assertIn("the invariant is false", self.devsc("verify", model, "--set=most=2", status=1).stderr)


if __name__ == "__main__":
    unittest.main()
