"""A closed model with processes has one run, so the graph of `devsc verify` must be the path that the reference takes.

The search renumbers the scheduler's rows after every step and knows times only symbolically, and these models use every
part of the scheduler. SEEDS=100:200 in the environment tries those seeds instead.
"""
import json
import os
import unittest
from collections.abc import Iterator

from harness import ScratchTest
from process_models import INPUTS, Generator, Model
from process_reference import Run
from process_text import atomic

SEEDS = range(*map(int, os.environ.get("SEEDS", "0:3").split(":")))


def closed_text(model: Model, inputs: list[tuple[int, str, int]]) -> str:
    rows = ", ".join(f"Entry({time}s, Row({INPUTS.index(port)}, {value}))" for time, port, value in inputs)
    couplings = "".join(f"feed.out(row) -> m.{port}(row.value) when row.port == {i};\n"
                        for i, port in enumerate(INPUTS))
    return f"""import signals;
struct Rank {{ major: int; minor: int; }}
enum Level {{ low, middle, high }}
struct Row {{ port: int; value: int; }}
{atomic("M", model)}
coupled Top {{
Y {{ log: list<int>; }}
component feed = Schedule<Row>([{rows}]);
component m = M();
{couplings}m.log -> log;
}}
"""


class VerifiedProcesses(ScratchTest):
    def outputs_along_the_graph(self) -> Iterator[str]:
        edges = json.loads((self.folder / "graph.json").read_text())["edges"]
        leaving = {edge["from"]: edge for edge in edges}
        self.assertEqual(len(leaving), len(edges), "the run branches")
        vertex = 0
        while edge := leaving.pop(vertex, None):
            yield from edge["outputs"]
            vertex = edge["to"]

    def test_random_models(self) -> None:
        for seed in SEEDS:
            generator = Generator(seed)
            while True:
                model, inputs = generator.model(), generator.inputs()
                if "stop()" not in (text := closed_text(model, inputs)) and not model.background:
                    break
            with self.subTest(seed=seed):
                run = Run(model, inputs)
                self.devsc("verify", self.write("m.devs", text), "--graph=graph.json", "--response", "log=[]", "log=[]",
                           status=1 if run.is_illegal else 0)
                logs = [row.split(",", 2)[2].strip('"') for row in run.rows if row.split(",")[1] == "log"]
                self.assertEqual(list(self.outputs_along_the_graph()), [f"log={log}" for log in logs])


if __name__ == "__main__":
    unittest.main()
