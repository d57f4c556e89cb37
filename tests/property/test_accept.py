"""A random network accepts its own inputs and outputs, and rejects any one change to an output row."""
import os
import unittest
from random import Random

import render
from harness import ScratchTest
from network import Generator

SEEDS = range(*map(int, os.environ.get("SEEDS", "0:6").split(":")))

# Each poke ties with a silent step, and the two orders give the same state unless `factor` is above 1.
TIES = """
classic atomic Ties(factor: int = 1) {
  X { poke; ask; }
  Y { out: int; }
  S { n: int; asked: bool; }
  ta = asked ? 0s : 1s;
  δext poke { n += 1; keep; }
  δext ask { asked = true; }
  λ { if asked { emit out(n); } }
  δint { n = n * factor % 1000000007; asked = false; }
}
"""


def changes(rows: list[str], index: int) -> list[list[str]]:
    """The segment with that row missing, doubled, early, late, and with another value."""
    time, port, value = rows[index].split(",")
    others = rows[:index] + rows[index + 1:]
    moved = [sorted([*others, f"{float(time) + shift},{port},{value}"], key=lambda row: float(row.split(",")[0]))
             for shift in (-0.5, 0.5) if float(time) + shift > 0]
    wrong = [rows[:index] + [f"{time},{port},{int(value) + 100_000}"] + rows[index + 1:]] if value else []
    return [others, rows[:index + 1] + rows[index:], *moved, *wrong]


class Accept(ScratchTest):
    def judge(self, rows: list[str], status: int, *options: str) -> str:
        return self.call("./sim", "--accept=-", *options, stdin="\n".join(rows), status=status).stderr

    def outputs(self, inputs: list[str], *options: str) -> list[str]:
        return self.call("./sim", "--input=-", *options, stdin="\n".join(inputs)).stdout.splitlines()[1:]

    def test_random_networks(self) -> None:
        kinds = set()
        for seed in SEEDS:
            generator = Generator(seed)
            top, inputs = generator.coupled(depth=1), generator.inputs()
            kinds.add(top.classic)
            self.devsc(self.write("network.devs", render.program(top)), "-O0", "-o", "sim")
            given = render.segment(inputs).splitlines()
            rows = outputs = self.outputs(given)
            for i in reversed(range(len(given))):
                # Under a classic top, an input follows all that the inputs before it cause up to its time.
                earlier = self.outputs(given[:i] if top.classic else given, f"--until={inputs[i][0]}")
                rows = [*rows[:len(earlier)], given[i], *rows[len(earlier):]]
            with self.subTest(seed=seed):
                self.judge(rows, 0, "--until=inf")
                for row in Random(seed).sample(outputs, min(len(outputs), 8)):
                    for changed in changes(rows, rows.index(row)):
                        self.assertIn("but the model", self.judge(changed, 1, "--until=inf"))
        self.assertEqual(kinds, {False, True})

    def test_a_long_run_of_ties_does_not_blow_up(self) -> None:
        self.devsc(self.write("ties.devs", TIES), "-O0", "-o", "sim")
        pokes = [f"{time},poke," for time in range(1, 20_001)] + ["20000.5,ask,"]
        self.judge([*pokes, "20000.5,out,20000"], 0)
        self.assertIn(":20002: the segment has", self.judge([*pokes, "20000.5,out,7"], 1))
        self.assertIn("is limited to", self.judge([*pokes[-41:], "20000.5,out,-1"], 4, "--set=factor=3"))


if __name__ == "__main__":
    unittest.main()
