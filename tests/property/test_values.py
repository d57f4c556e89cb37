"""Moving values at their last use, and leaving out what constant arguments rule out, must change no result.

`-g` moves nothing, and arguments that come from the top model's parameters are not constant.
SEEDS=100:500 in the environment tries those seeds instead.
"""
import os
import unittest

from harness import ScratchTest
from value_programs import Generator

SEEDS = range(*map(int, os.environ.get("SEEDS", "0:4").split(":")))
MODELS = 8


class Values(ScratchTest):
    def rows_of(self, seed: int, arguments: str, *options: str) -> list[str]:
        self.devsc(self.write("values.devs", Generator(seed).program(MODELS, arguments)), *options, "-o", "sim")
        return self.call("./sim").stdout.splitlines()

    def test_they_agree_with_plain_copies(self) -> None:
        for seed in SEEDS:
            with self.subTest(seed=seed):
                expected = self.rows_of(seed, "yes, no", "-O0", "-g")
                self.assertGreater(len({row.partition(",")[2] for row in expected}), MODELS, "too little changes")
                self.assertEqual(self.rows_of(seed, "true, false", f"-O{seed % 3}"), expected)


if __name__ == "__main__":
    unittest.main()
