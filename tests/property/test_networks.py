"""Random networks must give the reference simulator's bytes: at -O0, -O2 and -O3, and with extra coupled levels.

SEEDS=100:500 in the environment tries those seeds instead.
"""
import os
import unittest

import render
from harness import HEADER, ScratchTest
from network import Coupled, Generator, wrapped_throughout
from reference import simulate

SEEDS = range(*map(int, os.environ.get("SEEDS", "0:16").split(":")))


class Networks(ScratchTest):
    def output_of(self, top: Coupled, level: str, inputs: list[tuple[int, str, int]]) -> str:
        model = self.write("network.devs", render.program(top))
        return self.devsc("run", model, level, "--input", "-", stdin=render.segment(inputs)).stdout

    def test_they_agree_with_the_reference(self) -> None:
        rows = 0
        for seed in SEEDS:
            generator = Generator(seed)
            top, inputs = generator.coupled(depth=2), generator.inputs()
            expected = simulate(top, inputs)
            rows += len(expected)
            for model, level in [(top, "-O0"), (top, "-O3" if seed % 2 else "-O2"), (wrapped_throughout(top), "-O1")]:
                with self.subTest(seed=seed, top=model.name, level=level):
                    self.assertEqual(self.output_of(model, level, inputs), HEADER + render.segment(expected))
        self.assertGreater(rows, 20 * len(SEEDS), "the networks are too quiet to show anything")


if __name__ == "__main__":
    unittest.main()
