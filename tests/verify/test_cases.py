"""Runs the `// verify:` lines of the models in cases/ and examples/verify/.

After each such line come any of `// expect: LINE` for standard output, `// stderr: TEXT` and `// exit: N`.
The simulator must fail on the counterexample to legality or legitimacy.
"""
import re
import shlex
import unittest
from pathlib import Path

from harness import ROOT, ScratchTest

FOLDERS = [ROOT / "tests/verify/cases", ROOT / "examples/verify"]


def directives(text: str, name: str) -> list[str]:
    return re.findall(rf"^// {name}: (.*)$", text, re.MULTILINE)


class Cases(ScratchTest):
    def check(self, model: Path, case: str) -> None:
        options = shlex.split(case.partition("\n")[0])
        result = self.devsc("verify", model, *options, "--counterexample", "inputs.csv",
                            status=int(next(iter(directives(case, "exit")), 0)))
        lines = directives(case, "expect")
        for line in lines:
            self.assertIn(line, result.stdout.splitlines())
        for text in directives(case, "stderr"):
            self.assertIn(text, result.stderr)
        if {"legal: no", "legitimate: no"} & set(lines):
            sets = [f"{option}={value}" for option, value in zip(options, options[1:]) if option in ("--set", "--top")]
            self.devsc("run", model, "-O0", *sets, "--input", "inputs.csv", "--until", "1000", "--quiet",
                       "--max-steps", "1000", status=3)

    def test_each_case(self) -> None:
        for model in sorted(path for folder in FOLDERS for path in folder.glob("*.devs")):
            cases = re.split(r"^// verify:", model.read_text(encoding="utf-8"), flags=re.MULTILINE)[1:]
            self.assertTrue(cases, f"{model} has no case")
            for case in cases:
                with self.subTest(model=model.name, options=case.partition("\n")[0]):
                    self.check(model, case)


if __name__ == "__main__":
    unittest.main()
