"""Random models, saved at a random time and resumed in another way, give the bytes of an unbroken run.

SEEDS=100:200 in the environment tries those seeds instead.
"""
import os
import random
import re
import unittest
from pathlib import Path

import changing_render
import process_models
import process_reference
import process_text
import render
from harness import MPIRUN, ROOT
from resuming import MODELS, ResumingTest, Words
from test_changing_networks import UNTIL, lively_network

SEEDS = range(*map(int, os.environ.get("SEEDS", "0:2").split(":")))


class RandomModels(ResumingTest):
    def compile(self, model: Path, *options: str) -> None:
        self.devsc(model, "-O0", "-o", "plain", *options)
        self.devsc(model, "-O2", "-o", "quick")

    def assert_any_legs_agree(self, chance: random.Random, ways: list[Words], options: Words, until: int,
                              seed: int = 1) -> None:
        """Half of the cuts are at whole seconds, when these models are busy."""
        cuts = sorted(chance.randrange(2 * until) / 2 for _ in range(2))
        legs = [[*chance.choice(ways), *options, f"--until={end}"] for end in (*cuts, until)]
        legs[0].append(f"--seed={seed}")
        with self.subTest(legs=legs):
            self.assert_unbroken(["./plain", *options, f"--until={until}", f"--seed={seed}"], *legs)

    def test_families_and_delays(self) -> None:
        for seed in SEEDS:
            top, inputs, run, fault = lively_network(seed)
            self.compile(self.write("network.devs", changing_render.program(top)))
            self.write("in.csv", render.segment(inputs))
            chance = random.Random(seed)
            for _ in range(10):
                self.assert_any_legs_agree(chance, [["./plain"], ["./quick"], ["./quick", "--threads=3"]],
                                           ["--input=in.csv"], run.now - 1 if fault else UNTIL)

    def test_processes(self) -> None:
        tried = 0
        for seed in SEEDS[:len(SEEDS) // 2]:
            generator, chance = process_models.Generator(seed), random.Random(seed)
            models = [generator.model() for _ in range(4)]
            self.compile(self.write("m.devs", process_text.program(models)))
            for which, model in [*enumerate(models)] * 10:
                inputs = generator.inputs()
                run = process_reference.Run(model, inputs)
                if not run.is_illegal and run.now > 1:
                    self.write("in.csv", "".join("%d,%s,%d\n" % row for row in inputs))
                    self.assert_any_legs_agree(chance, [["./plain"], ["./quick"]],
                                               [f"--set=which={which}", "--input=in.csv"], int(run.now))
                    tried += 1
        self.assertGreater(tried, 10)

    def test_split_runs(self) -> None:
        self.write("mesh.csv", "".join(f'{t},in,"{{hops: {t % 4}, trail: [{t}]}}"\n{t},poke,{t}\n'
                                       for t in range(1, 30, 3)))
        for model, inputs in ((ROOT / "tests/split/mesh.devs", self.folder / "mesh.csv"),
                              (MODELS / "harbour.devs", MODELS / "calls.csv")):
            self.compile(model, "--mpi")
            summary = self.call("./quick", "--threads=5", "--until=1", "--save=a.snap", "--summary").stderr
            self.assertIn("parts: 5", summary)
            ways = [["./quick"], ["./quick", "--threads=2"], ["./quick", "--threads=5"]]
            for seed in range(6 * SEEDS.start, 6 * SEEDS.stop):
                options = [f"--input={inputs}", *(["--every=5"] if seed % 2 else [])]
                # Some seeds give the mesh a fault.
                whole = self.run_freely("./quick", *options, "--until=40", f"--seed={seed}", "--stats=-")
                until = int(re.findall(r"illegal state at time (\d+)", whole.stderr)[0]) - 1 if whole.returncode else 40
                self.assert_any_legs_agree(random.Random(seed), ways, options, until, seed)
            self.assert_unbroken(["./quick", f"--input={inputs}", "--until=40", "--seed=1"],
                                 [*MPIRUN, "./plain", f"--input={inputs}", "--until=9", "--seed=1"],
                                 [*MPIRUN[:-1], "2", "./plain", "--threads=2", "--until=21.5", "--save-every=1ms"],
                                 ["./quick", "--until=30"], [*MPIRUN, "./plain", "--until=40"])
            self.call("./quick", "--until=4", "--save=warm.snap")
            future = ["./quick", "--resume=warm.snap", "--seed=9", "--until=12"]
            self.assertEqual(self.results([*future, "--threads=3"]), self.results(future))


if __name__ == "__main__":
    unittest.main()
