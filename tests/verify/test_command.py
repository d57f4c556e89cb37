"""Options, files, limits and cost of `devsc verify`."""
import json
import os
import pty
import select
import signal
import subprocess
import sys
import unittest
from pathlib import Path
from xml.etree import ElementTree

from harness import DEVSC, HEADER, ROOT, ScratchTest

EXAMPLES = ROOT / "examples/verify"
CASES = ROOT / "tests/verify/cases"
TOASTER = EXAMPLES / "toaster.devs"


class Verify(ScratchTest):
    def results(self, *arguments: str | Path, status: int = 0) -> dict[str, str]:
        return dict(line.split(": ") for line in self.devsc("verify", *arguments, status=status).stdout.splitlines())

    def at_resolution(self, model: Path, tick: str) -> Path:
        return self.write(model.name, model.read_text(encoding="utf-8").replace("resolution 1s", f"resolution {tick}"))

    def test_the_graph_does_not_grow_with_the_number_of_ticks(self) -> None:
        # The limit on vertices holds for the searches of --response too.
        for name, coarse, options, response in [
            ("crosswalk", "1s", ["--response", "push", "walk=true"], "inf"),
            ("toaster", "1s", ["--response", "push_right", "pop_right"], "[40, 40]"),
            ("monorail", "100ms", ["--response", "hurry=2", "left_next"], "[0.000000001, 14]"),
            ("fischer", "100ms", ["--set", "n=3"], None),
        ]:
            with self.subTest(name):
                model = EXAMPLES / f"{name}.devs"
                expected = self.results(self.at_resolution(model, coarse), *options)
                fine = self.results(self.at_resolution(model, "1ns"), *options, "--max-vertices", "400")
                self.assertEqual((fine["vertices"], fine["edges"], fine.get("response")),
                                 (expected["vertices"], expected["edges"], response))

    def test_a_counterexample_can_hang_on_one_tick(self) -> None:
        model = self.at_resolution(EXAMPLES / "fischer.devs", "1ns")
        self.assertEqual(self.results(model, "--set", "pause=2.000000001s")["legal"], "yes")
        self.assertEqual(self.results(model, "--set", "pause=2s", "--counterexample", "in.csv", status=1),
                         {"class": "FD-DEVS", "inputs-per-instant": "2", "legal": "no"})
        self.assertIn("the invariant is false",
                      self.devsc("run", model, "-O0", "--set", "pause=2s", "--input", "in.csv", status=3).stderr)

    def test_a_deadlock_is_written_as_the_earliest_inputs(self) -> None:
        self.results(CASES / "two_locks.devs", "--deadlock", "--counterexample", "in.csv", status=1)
        self.assertEqual((self.folder / "in.csv").read_text(), HEADER + "0,job[0],\n0,job[1],\n")

    def test_one_file_is_simulated_and_verified(self) -> None:
        model = EXAMPLES / "alternating_bit.devs"
        self.devsc(model, "-O0", "-o", "sim")
        words = self.call("./sim", "--set=loss=0", "--set=latency=20ms", "--until=4s").stdout.count("delivered")
        self.assertEqual(words, 100)  # one in each round trip
        self.assertEqual(self.results(model, "--set=checks_acks=false", "--counterexample=bug.csv", status=1)["legal"],
                         "no")
        for seed in 1, 2:
            replay = ["./sim", "--input=bug.csv", "--until=0.1s", f"--seed={seed}"]
            self.assertIn("a word is lost or repeated", self.call(*replay, "--set=checks_acks=false", status=3).stderr)

    def test_a_late_answer_is_written_as_inputs_that_replay(self) -> None:
        options = ["--top", "Server", "--response", "job", "done", "--counterexample", "in.csv"]
        self.assertEqual(self.results(CASES / "draws.devs", *options, "--within", "5s")["within"], "yes")
        self.assertFalse((self.folder / "in.csv").exists())
        self.results(CASES / "draws.devs", *options, "--within", "4s", status=1)
        self.assertEqual((self.folder / "in.csv").read_text(), HEADER + "0,job,\n0,draw Server,4.000000001\n")
        self.assertEqual(self.devsc("run", CASES / "draws.devs", "--top", "Server", "-O0", "--input", "in.csv").stdout,
                         HEADER + "4.000000001,done,\n")

    def test_the_graph_names_the_instants_of_a_state(self) -> None:
        self.results(CASES / "library.devs", "--top", "Belt", "--graph", "graph.json")
        vertex = json.loads((self.folder / "graph.json").read_text())["vertices"][1]
        self.assertEqual(vertex["components"]["belt"]["lifespan"], "until @1")
        self.assertIn("@1", json.dumps(vertex["components"]["belt"]["state"]["held"]))
        self.assertEqual(vertex["zone"], [{"elapsed": "belt@1", "least": -2, "most": 0}])

    def test_symmetry_shrinks_the_graph_by_orders_of_magnitude(self) -> None:
        model = self.at_resolution(EXAMPLES / "fischer.devs", "1ns")
        results = self.results(model, "--set", "n=8", "--max-vertices", "10000")
        self.assertEqual((results["symmetric"], results["legal"]), ("process", "yes"))

    def test_the_json_is_the_graph(self) -> None:
        results = self.results(TOASTER, "--graph", "graph.json")
        graph = json.loads((self.folder / "graph.json").read_text())
        self.assertEqual([str(len(graph[key])) for key in ("vertices", "edges")],
                         [results["vertices"], results["edges"]])
        self.assertEqual(graph["edges"][0], {"from": 0, "to": 1, "due": [], "inputs": ["push_left"], "outputs": []})
        self.assertEqual(graph["vertices"][1]["components"],
                         {"left": {"state": {"toasting": True}, "lifespan": 20, "due": False},
                          "right": {"state": {"toasting": False}, "lifespan": "inf", "due": False}})
        self.assertIn({"elapsed": "left", "minus": "right", "least": 1, "most": 19},
                      [bound for vertex in graph["vertices"] for bound in vertex["zone"]])

    def test_the_json_marks_a_violation(self) -> None:
        self.results(CASES / "crosswalk_faulty.devs", "--graph", "graph.json", status=1)
        vertices = json.loads((self.folder / "graph.json").read_text())["vertices"]
        self.assertEqual([[vertex["components"][light]["state"]["on"] for light in ("cars", "people")]
                          for vertex in vertices if vertex["violation"]], [[True, True]])

    def test_a_picture_shows_text_as_it_is(self) -> None:
        model = self.write("m.devs", 'atomic M { S { s: string = "<b>&"; } ta = 1.5s; }')
        self.results(model, "--graph", "graph.svg")
        text = "".join(ElementTree.parse(self.folder / "graph.svg").getroot().itertext())
        self.assertIn('s: "<b>&"', text)
        self.assertIn("0 ≤ e ≤ 1.5", text)

    def test_the_limit_on_vertices_gives_no_verdict(self) -> None:
        self.assertEqual(self.results(TOASTER, "--max-vertices", "6")["vertices"], "6")
        self.assertEqual(list(self.results(TOASTER, "--max-vertices", "5", status=4)), ["class", "inputs-per-instant"])

    def test_too_many_input_values_give_no_verdict(self) -> None:
        model = self.write("m.devs", "atomic M { X { x: 0..4000000000; } δext x(v) { keep; } }")
        self.assertIn("narrow their types", self.devsc("verify", model, status=4).stderr)

    def test_a_terminal_shows_progress_and_can_interrupt(self) -> None:
        terminal, device = pty.openpty()
        with open(terminal, "rb", buffering=0) as screen, subprocess.Popen(
                [DEVSC, "verify", EXAMPLES / "fischer.devs", "--set", "n=16"], stdout=subprocess.PIPE,
                stderr=device, text=True) as process:
            os.close(device)
            shown = screen.read(1000)
            process.send_signal(signal.SIGINT)
            self.assertIn(b"to explore", shown)
            self.assertNotIn("legal", process.communicate()[0])
            self.assertEqual(process.returncode, 4)
            while b"undecided: interrupted" not in shown:
                shown += screen.read(1000)

    def test_ctrl_c_stops_graphviz(self) -> None:
        os.mkfifo(self.folder / "started")
        self.write("dot", f"#!{sys.executable}\nimport time\nwith open('started', 'w'): time.sleep(20)\n").chmod(0o755)
        with subprocess.Popen([DEVSC, "verify", TOASTER, "--graph", "graph.svg"], cwd=self.folder, process_group=0,
                              env={"PATH": str(self.folder), "TMPDIR": str(self.folder)}, stdout=subprocess.PIPE,
                              text=True) as process, open(self.folder / "started", "rb") as held_by_dot:
            os.killpg(process.pid, signal.SIGINT)
            self.assertTrue(select.select([held_by_dot], [], [], 10)[0], "Graphviz goes on")
            self.assertIn("legal: yes", process.communicate()[0])
            self.assertEqual(process.returncode, -signal.SIGINT)

    def test_bad_usage(self) -> None:
        model = self.write("m.devs", (EXAMPLES / "fischer.devs").read_text(encoding="utf-8"))
        for options, message in [
            ("--response poke pok", "has no port `pok`"),
            ("--response poke[2] poke", "the indices are 0..<2"),
            ("--response poke[-1] poke", "there is no `poke[-1]`"),
            ("--response poke=1 poke", "is a signal"),
            ("--response poke poke --response poke poke", "only once"),
            ("--response poke", "--response"),
            ("--within 1s", "needs --response"),
            ("--response poke poke --within soon", "--within: "),
            ("--response poke poke --within inf", "must be finite"),
            ("--set n=1", "--set n"),
            ("--inputs-per-instant 0", "--inputs-per-instant"),
            ("--graph graph.gif", "must end in"),
            ("--counterexample m.devs", "m.devs"),
            ("--set n=5 --graph graph.svg", "graph.svg is not written"),
        ]:
            with self.subTest(options):
                self.assertIn(message, self.devsc("verify", model, *options.split(), status=2).stderr)
        self.assertEqual(os.listdir(self.folder), ["m.devs"])


if __name__ == "__main__":
    unittest.main()
