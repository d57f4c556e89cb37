"""Compiles a model once, and reads what its runs give."""
import csv
import io
import json
import re
from typing import Any

from harness import ScratchTest


class SolvingTest(ScratchTest):
    def compile(self, text: str, *options: str) -> None:
        self.write("m.devs", text)
        self.devsc("m.devs", "-o", "m", *options)

    def rows(self, *options: str) -> list[dict[str, str]]:
        return list(csv.DictReader(io.StringIO(self.call("./m", *options).stdout)))

    def outputs(self, *options: str) -> list[tuple[float, Any]]:
        """Each with its time."""
        return [(float(row["time"]), json.loads(row["value"])) for row in self.rows(*options)]

    def steps(self, *options: str) -> int:
        return int(re.findall(r"^steps: (\d+)", self.call("./m", "--summary", *options).stderr, re.MULTILINE)[0])
