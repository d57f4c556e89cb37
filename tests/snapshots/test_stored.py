"""Snapshots that released versions of devsc wrote must give the rows and statistics of their unbroken runs for ever.

Never write these files again. The commands that made each are in the README of its folder.
"""
import shlex
import unittest

from resuming import MODELS, ResumingTest


class Stored(ResumingTest):
    def test_each_goes_on_as_it_did(self) -> None:
        expectations = sorted(MODELS.glob("version*/*.expected"))
        self.assertGreaterEqual(len(expectations), 5)
        for number, path in enumerate(expectations):
            command, _, expected = path.read_text(encoding="utf-8").partition("\n")
            snapshot, *options = shlex.split(command)
            with self.subTest(path.name):
                output = self.devsc("run", path.with_name(snapshot), "-O2" if number == 0 else "-O0", *options,
                                    "--stats=stats.csv").stdout
                self.assertEqual(output + (self.folder / "stats.csv").read_text(), expected)


if __name__ == "__main__":
    unittest.main()
