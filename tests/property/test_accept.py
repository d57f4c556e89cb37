"""A random network accepts its own inputs and outputs, and rejects any one change to an output row."""
import os
import re
import unittest
from random import Random

import render
from harness import ROOT, ScratchTest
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

# Its one instant has three steps, of which the last fails.
FUSE = """atomic Fuse {
  X { light; cut; }
  Y { a: int; b: int; }
  S { n: int = 1; lit: bool; }
  ta = lit ? 0s : 1s;
  δext light { lit = true; }
  δext cut { illegal "cut"; }
  λ { emit a(n); emit b(n); }
  δint { if n == 3 { illegal "bang"; } n += 1; lit = true; }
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
                    self.judge_cut(rows, rows.index(row), given, top.classic)
        self.assertEqual(kinds, {False, True})

    def judge_cut(self, rows: list[str], index: int, given: list[str], is_classic: bool) -> None:
        """Cuts the segment off before that output. Under a parallel top, the inputs of its instant are one bag."""
        time = rows[index].split(",")[0]
        bag = [row for row in rows[index:] if row.split(",")[0] == time and row in given and not is_classic]
        cut = rows[:index] + bag
        self.judge(cut, 0, f"--until={time}", "--prefix")
        self.judge([*cut, rows[index]], 0, "--prefix")
        if not is_classic:
            self.judge(cut, 1, f"--until={time}")
            self.judge(cut, 1, f"--until={time}.5", "--prefix")
        self.judge([*cut, *[rows[index]] * 2000], 1, "--prefix")

    def test_the_manuals_table_of_ties(self) -> None:
        manual = (ROOT / "docs/behaviour.md").read_text()
        model = manual.split("```devs alarm.devs\n")[1].split("```")[0]
        table = re.findall(r"^\| (.*) \| (\d) \| (\w+) \| (\w+) \| (\w+) \| (\w+) \|$", manual, re.MULTILINE)
        self.assertEqual(len(table), 6)
        for kind, first in ("", 0), ("classic ", 2):
            self.devsc(self.write("alarm.devs", kind + model), "-O0", "-o", "sim")
            for segment, until, *verdicts in table:
                rows = [",".join(event) for event in re.findall(r"\((\d), (\w+) ?(\w*)\)", segment)]
                for option, verdict in zip(["--quiet", "--prefix"], verdicts[first:]):
                    self.judge(rows, ["accepted", "rejected"].index(verdict), f"--until={until}", option)
        self.assertIn("--prefix needs --accept", self.call("./sim", "--prefix", status=2).stderr)

    def test_a_prefix_takes_only_the_steps_that_its_rows_need(self) -> None:
        for kind in "", "classic ":
            self.devsc(self.write("fuse.devs", kind + FUSE), "-O0", "-o", "sim")
            for rows, status in [("", 0), ("1,a,1", 0), ("1,a,1 1,b,1 1,a,2", 0), ("1,b,1", 1 if kind else 0),
                                 ("1,a,1 1,a,1", 1), ("0.5,a,1", 1), ("0.5,light, 0.5,a,1", 1)]:
                self.judge(rows.split(), status, "--until=1", "--prefix")
            for rows in "1,a,1 1,b,1 1,a,2 1,b,2 1,a,3", "1,cut,":
                self.assertIn("illegal state", self.judge(rows.split(), 1, "--prefix"))
            self.judge(["0,light,"], 0, "--prefix")
            self.judge(["0,light,", "0,a,1"], 0, "--prefix")
            self.judge(["0,light,"], 1)

    def test_a_long_run_of_ties_does_not_blow_up(self) -> None:
        self.devsc(self.write("ties.devs", TIES), "-O0", "-o", "sim")
        pokes = [f"{time},poke," for time in range(1, 20_001)] + ["20000.5,ask,"]
        self.judge([*pokes, "20000.5,out,20000"], 0)
        self.assertIn(":20002: the segment has", self.judge([*pokes, "20000.5,out,7"], 1))
        self.assertIn("is limited to", self.judge([*pokes[-41:], "20000.5,out,-1"], 4, "--set=factor=3"))


if __name__ == "__main__":
    unittest.main()
