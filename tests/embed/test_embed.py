"""--emit=lib: the C interface, through the released ctypes module, and the examples themselves."""
import csv
import ctypes
import math
import re
import subprocess
import sys
import tempfile
import threading
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import devs_sim
from devs_sim import NEVER, Fault, Output, Simulation
from harness import DEVSC, ROOT, ScratchTest, emitter

EXAMPLES = ROOT / "examples/embed"
PROBE = ROOT / "tests/embed/probe.devs"


class Interface(ScratchTest):
    path: Path
    library: ctypes.CDLL

    @classmethod
    def setUpClass(cls) -> None:
        cls.path = Path(cls.enterClassContext(tempfile.TemporaryDirectory())) / "it's a $lib.so"
        subprocess.run([DEVSC, PROBE, "-O0", "--emit=lib", "-o", cls.path], check=True, capture_output=True)
        cls.library = devs_sim.load(cls.path)

    def probe(self, gap: str = "2s") -> Simulation:
        simulation = self.enterContext(Simulation(self.library))
        simulation.set("gap", gap)
        return simulation

    def started(self) -> Simulation:
        simulation = self.probe()
        simulation.start()
        return simulation

    def test_members_and_delays(self) -> None:
        self.devsc(ROOT / "tests/simulator/harbour.devs", "-O0", "--emit=lib", "-o", "harbour.so")
        simulation = self.enterContext(Simulation(devs_sim.load(self.folder / "harbour.so")))
        second = 10**9
        simulation.collect_statistics()
        simulation.start()
        simulation.inject(second, "announce", "Ada")
        simulation.inject(3 * second, "hail", "Ada")
        simulation.run_until(2 * second)
        self.assertEqual(simulation.next_time(), 3 * second)
        simulation.run_until(5 * second)
        self.assertAlmostEqual(simulation.statistics()["Harbour.ship[*].hails"]["mean"], 5 / 3)
        simulation.run_until(6 * second)
        self.assertEqual(simulation.next_time(), 6.5 * second)
        simulation.run_until(NEVER)
        self.assertEqual([(output.time / second, output.port) for output in simulation.outputs()],
                         [(1.5, "left"), (6.5, "left")])
        self.assertEqual(simulation.statistics()["Harbour.ship[*].hails"]["mean"], 2.5)

    def test_it_exports_what_the_header_declares_and_needs_only_the_c_library(self) -> None:
        header = self.path.with_name("devs_sim.h")
        declared = set(re.findall(r"\b(devs_sim_\w+)\(", header.read_text()))
        self.assertEqual(set(self.call("llvm-nm-22", "-DUj", self.path).stdout.split()), declared)
        added = ["set_typed", "inject_typed", "use_typed_outputs", "parameter_text", "to_time", "run_steps", "save",
                 "load", "clone", "reseed"]
        self.assertEqual({f"devs_sim_{name}" for name in [*devs_sim.SIGNATURES, *added]}, declared)
        for needed in re.findall(r"NEEDED.*\[(.*)\]", self.call("llvm-readelf-22", "-d", self.path).stdout):
            self.assertRegex(needed, r"^(libc|libm|libmvec|ld-linux-x86-64)\.so")
        self.call("clang-22", "-std=c99", "-pedantic", "-Wall", "-Werror", "-fsyntax-only", "-xc", "/dev/null",
                  "-include", header)
        self.assertEqual((self.library.devs_sim_version(), self.library.devs_sim_model()), (3, b"Probe"))

    def test_stepping(self) -> None:
        probe = self.started()
        self.assertEqual((probe.second, probe.now(), probe.next_time()), (1000, 0, 2000))
        probe.inject(3000, "add", "4")
        probe.inject(500, "lane[1]")
        probe.inject(500, "say", '"né"')
        self.assertEqual(probe.next_time(), 500)
        probe.run_until(1999)
        self.assertEqual((probe.now(), list(probe.outputs())), (1999, []))
        self.assertRegex("|".join(probe.prints()), r"^[^|]*0\.5[^|]*Probe[^|]*né$")
        probe.run_until(2000)
        probe.inject(2000, "add", "2")
        self.assertEqual(probe.next_time(), 2000)
        probe.run_until(4000)
        self.assertEqual(list(probe.outputs()),
                         [(2000, "sum", 1), (2000, "tick[1]", None), (4000, "sum", 7), (4000, "tick[1]", None)])

    def test_a_field_that_is_left_out_reads_the_time_of_its_input(self) -> None:
        probe = self.started()
        probe.run_until(100)
        probe.inject(1500, "plant", "{kids: [{}, {born: 1}]}")
        probe.run_until(1500)
        self.assertIn("{kids: [{kids: [], born: 1.5}, {kids: [], born: 1}], born: 1.5}", next(probe.prints()))

    def test_threads_give_the_simulators_outputs_and_statistics(self) -> None:
        def run(seed: int) -> tuple[list[Output], dict[str, dict[str, float]]]:
            with Simulation(self.library) as probe:
                probe.set("gap", "uniform(1s, 3s)")
                probe.collect_statistics(1000)
                probe.start(seed, replication=3)
                for time, value in [(500, "1"), (2000, "2"), (7000, "5")]:
                    probe.inject(time, "add", value)
                for end in range(0, 500_001, 5000):
                    probe.run_until(end)
                    statistics = probe.statistics()
                return list(probe.outputs()), statistics

        with ThreadPoolExecutor(4) as pool:
            runs = list(pool.map(run, [7, 8] * 8))
        self.assertEqual(len({repr(each) for each in runs}), 2)
        outputs, statistics = runs[0]
        self.write("in.csv", "0.5,add,1\n2,add,2\n7,add,5\n")
        segment = self.devsc("run", PROBE, "-O0", "--set=gap=uniform(1s, 3s)", "--seed=7", "--replication=3",
                             "--input=in.csv", "--until=500", "--warmup=1", "--stats=stats.csv").stdout
        self.assertEqual(outputs, [(round(float(time) * 1000), port, int(value) if value else None)
                                   for time, port, value in csv.reader(segment.splitlines()[1:])])
        rows = list(csv.DictReader((self.folder / "stats.csv").read_text().splitlines()))
        self.assertEqual(list(statistics), [f"Probe.{row['name']}" for row in rows])
        for row, figures in zip(rows, statistics.values()):
            for name, figure in figures.items():
                self.assertTrue(math.isclose(figure, float(row[name]), rel_tol=1e-5) if row[name]
                                else math.isnan(figure), (row, name, figure))

    def test_a_refused_call_names_its_cause_and_changes_nothing(self) -> None:
        def refuse(cause: str, name: str, *arguments: object) -> None:
            with self.assertRaises(ValueError) as caught:
                probe.call(name, *arguments)
            self.assertIn(cause, str(caught.exception))

        probe = self.enterContext(Simulation(self.library))
        refuse("`gap` has no default", "start", 1, 1)
        refuse("did you mean `gap`?", "set", "gaps", "1")
        probe.set("gap", "2s")
        refuse("not a whole number of ticks", "set", "gap", "1us")
        refuse("`value` is null", "set", "gap", None)
        refuse("not been started", "run_until", 5)
        refuse("warm-up", "collect_statistics", -1)
        refuse("counted from 1", "start", 1, 0)
        probe.start()
        probe.run_until(10)
        refuse("started already", "set", "gap", "1")
        refuse("started already", "start", 1, 1)
        refuse("in the past", "run_until", 9)
        refuse("in the past", "inject", 9, "add", "1")
        refuse("finite time", "inject", NEVER, "add", "1")
        refuse("is not an int", "inject", 10, "add", "x")
        refuse("not UTF-8", "inject", 10, "say", b"\xe9")
        refuse("has no index 2", "inject", 10, "lane[2]", None)
        refuse("is an output port", "inject", 10, "sum", "1")
        refuse("`time` is null", "next_time", None)
        self.assertRaisesRegex(ValueError, "no statistics", probe.statistics)
        probe.run_until(2000)
        self.assertEqual(next(probe.outputs()), (2000, "sum", 0))
        self.assertEqual(self.library.devs_sim_run_until(None, 0), devs_sim.MISUSE)

    def test_a_fault_ends_only_its_own_run(self) -> None:
        probe, other = self.started(), self.started()
        self.assertIsNone(self.library.devs_sim_fault(probe.handle))
        probe.inject(3000, "add", "10")
        for _ in range(2):
            self.assertRaisesRegex(Fault, "10 is outside the range 0..9", probe.run_until, 9000)
        self.assertIn(b"probe.devs:19", self.library.devs_sim_fault(probe.handle))
        self.assertEqual((probe.now(), [output.time for output in probe.outputs()]), (3000, [2000, 2000]))
        self.assertTrue(other.run_until(9000))

        unfit = self.probe()
        unfit.set("most", "0")
        self.assertRaisesRegex(Fault, "requires", unfit.start)
        looping = self.probe()
        looping.call("set_max_steps", 50)
        looping.start()
        looping.inject(1, "spin")
        self.assertRaisesRegex(Fault, "more than 50 steps", looping.run_until, NEVER)

    def test_stop(self) -> None:
        probe = self.started()
        probe.inject(2500, "halt")
        self.assertFalse(probe.run_until(NEVER))
        self.assertEqual((probe.now(), probe.next_time(), len(list(probe.outputs()))), (2500, NEVER, 2))

    def test_a_small_stack_is_a_fault_and_no_crash(self) -> None:
        self.addCleanup(threading.stack_size, threading.stack_size(128 << 10))
        for port in ["dive", "nest"]:
            roomy, cramped = self.started(), self.started()
            for probe in roomy, cramped:
                probe.inject(0, port, "9000")
            self.assertTrue(roomy.run_until(0))
            with ThreadPoolExecutor(1) as pool:
                self.assertRaisesRegex(Fault, "stack of this thread", pool.submit(cramped.run_until, 0).result)

    def test_two_models_share_a_process(self) -> None:
        self.write("once.devs", emitter("twice(21)", "extern fn twice(n: int) -> int;"))
        self.assertIn("nothing defines", self.devsc("once.devs", "-O0", "--emit=lib", status=1).stderr)
        self.call("clang-22", "-c", self.write("twice.c", "long twice(long n) { return 2 * n; }"))
        self.devsc("once.devs", "twice.o", "-O0", "--emit=lib")
        second = devs_sim.load(self.folder / "libonce.so")
        once, probe = self.enterContext(Simulation(second)), self.started()
        once.start()
        once.run_until(NEVER)
        self.assertEqual((once.now(), list(once.outputs())), (10**9, [(10**9, "out", 42)]))
        self.assertEqual(second.devs_sim_run_until(probe.handle, 5), devs_sim.MISUSE)
        self.assertEqual(probe.next_time(), 2000)


class Variants(ScratchTest):
    def test_payloads_and_optionals_go_in_and_out(self) -> None:
        model = """
        enum Order { halt, move(to: 1..9) }
        atomic Echo(first: Order? = none) {
          X { in: Order?; } Y { out: Order?; } S { last: Order? = first; busy: bool = true; }
          ta = busy ? 0s : inf;
          δext in(order) { last = order; busy = true; }
          λ { emit out(last); }
          δint { busy = false; }
        }"""
        self.devsc(self.write("echo.devs", model), "-O0", "--emit=lib", "-o", "echo.so")
        echo = self.enterContext(Simulation(devs_sim.load(self.folder / "echo.so")))
        echo.set("first", "HALT")
        echo.start()
        for time, text in enumerate(["move{to: 3}", "none", ""], 1):
            echo.inject(time, "in", text)
        echo.run_until(9)
        self.assertEqual([value for _, _, value in echo.outputs()], ["halt", {"move": {"to": 3}}, None, None])


class Processes(ScratchTest):
    def test_they_take_inputs_and_are_named_in_a_fault(self) -> None:
        self.write("desk.devs", """atomic Desk {
              X { arrive: int; }
              Y { done: int; }
              resource desk = 1;
              δext arrive(n) { start visit(n); }
              process visit(n: int) { seize desk { serve(n); } emit done(n); }
              process serve(n: int) { wait n * 1s; while n == 0 { wait 0s; } }
            }""")
        self.devsc("desk.devs", "-O0", "--emit=lib", "-o", "desk.so")
        library = devs_sim.load(self.folder / "desk.so")
        for last, report in (("-1", r"(?s)desk.devs:7:.*in serve, called at desk.devs:6.*in process visit\(n: -1\)"),
                             ("0", r"zero-time loop.* visit at desk.devs:7")):
            desk = self.enterContext(Simulation(library))
            desk.collect_statistics()
            desk.start()
            for time, value in ((0, "2"), (1, "3"), (9, last)):
                desk.inject(time * desk.second, "arrive", value)
            desk.run_until(8 * desk.second)
            self.assertEqual(list(desk.outputs()), [(2 * desk.second, "done", 2), (5 * desk.second, "done", 3)])
            self.assertEqual(desk.statistics()["Desk.desk.wait"]["max"], 1)
            with self.assertRaisesRegex(Fault, report):
                desk.run_until(NEVER)


class Snapshots(ScratchTest):
    def test_save_load_clone_and_reseed(self) -> None:
        self.devsc(ROOT / "tests/snapshots/harbour.devs", "-O0", "--emit=lib")
        self.call("clang++-22", "-std=c++20", "-fuse-ld=lld", "-fsanitize=leak", ROOT / "tests/embed/cloning.cpp",
                  "-I.", "-L.", "-lharbour", "-Wl,-rpath,$ORIGIN", "-o", "cloning")
        self.assertEqual(self.call("./cloning").stdout, "all agree\n")


class Examples(ScratchTest):
    def test_they_print_what_the_manual_shows(self) -> None:
        self.devsc(EXAMPLES / "till.devs", "--emit=lib")
        self.call("clang++-22", "-std=c++20", "-fuse-ld=lld", "-fsanitize=leak", EXAMPLES / "compare.cpp", "-I.", "-L.",
                  "-ltill", "-Wl,-rpath,$ORIGIN", "-o", "compare")
        manual = (ROOT / "docs/embedding.md").read_text()
        released = self.call(sys.executable, "-B", ROOT / "tests/embed/released_drive.py", "libtill.so")
        for shown, result in {"./compare": self.call("./compare"), "python3 drive.py": released}.items():
            self.assertIn(f"$ {shown}\n{result.stdout}```", manual)
            self.assertEqual(result.stderr, "")


if __name__ == "__main__":
    unittest.main()
