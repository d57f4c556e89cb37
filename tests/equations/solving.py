"""Compiles a model once, and reads what its runs give."""
import csv
import io
import json
import re

from harness import ScratchTest


class SolvingTest(ScratchTest):
    def compile(self, text, *options, name="m"):
        self.write(f"{name}.devs", text)
        self.devsc(f"{name}.devs", "-o", name, *options)

    def rows(self, *options, name="m"):
        return list(csv.DictReader(io.StringIO(self.call(f"./{name}", *options).stdout)))

    def outputs(self, *options):
        """Each with its time."""
        return [(float(row["time"]), json.loads(row["value"])) for row in self.rows(*options)]

    def steps(self, *options):
        return int(re.search(r"^steps: (\d+)", self.call("./m", "--summary", *options).stderr, re.MULTILINE)[1])
