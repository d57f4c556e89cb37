"""The verdicts of obligations, and the options and comments that act on them."""
import re
import unittest
from pathlib import Path

from harness import DEVSC, ROOT, ScratchTest

VERDICTS = ["proved", "open", "witnessed"]
DIMMER = """atomic Dimmer(top: int = 2) {{
  X {{ up; }}
  S {{ level: 0..2 = 1; }}
  δext up {{
    {before}
    if level <= top {{ level += 1; }} {after}
  }}
}}
"""


def marks(model: Path, pattern: str) -> dict[int, str]:
    """By line, what the comments that match the pattern say."""
    lines = enumerate(model.read_text(encoding="utf-8").splitlines(), 1)
    return {number: found[1] for number, line in lines if (found := re.search(rf"\S +// ({pattern})$", line))}


class Verdicts(ScratchTest):
    def test_each_line_has_the_verdict_that_it_states(self) -> None:
        for model in sorted(Path(__file__).parent.glob("*.devs")):
            with self.subTest(model.name):
                listed = re.findall(r":(\d+):\d+: (open|witnessed):", self.devsc("check", "--explain", model).stdout)
                worst = {int(line): verdict for line, verdict in sorted(listed, key=lambda it: VERDICTS.index(it[1]))}
                self.assertEqual(dict(sorted(worst.items())), marks(model, "open|witnessed"))

    def test_a_process_that_is_called_often_is_reported_once(self) -> None:
        result = self.devsc("check", "--explain", "--strict", Path(__file__).parent / "processes.devs", status=1)
        self.assertEqual(re.findall(r"(\w+): divisor in TwoCalls", result.stdout), ["witnessed"])
        self.assertEqual(result.stderr.count("`TwoCalls`"), 1)

    def test_strict_accepts_only_what_is_proved(self) -> None:
        models = [path for path in (ROOT / "tests/golden/proofs").glob("*.devs") if "// strict:" in path.read_text()]
        self.assertGreater(len(models), 10)
        for model in models:
            with self.subTest(model.name):
                passes = "// strict: passes" in model.read_text()
                errors = self.devsc("check", "--strict", model, status=0 if passes else 1).stderr
                self.assertRegex(errors, r"\A\Z" if passes else r":\d+:\d+: error:")

    def test_lints_warn_only_where_a_line_says_so(self) -> None:
        for model in sorted((ROOT / "tests/golden/lints").glob("*.devs")):
            with self.subTest(model.name):
                warned = re.findall(r":(\d+):\d+: warning:", self.devsc("check", model).stderr)
                self.assertEqual(sorted(map(int, warned)), sorted(marks(model, "warning:.*")))

    def test_strict_shows_the_parameters_that_defeat_a_proof(self) -> None:
        model = ROOT / "tests/golden/proofs/other_parameter.devs"
        self.assertEqual(self.devsc("check", model).stderr, "")
        self.assertRegex(self.devsc("check", "--strict", model, status=1).stderr, r"a run of Dial\(last: \d+\)")

    def test_a_witness_tells_its_run(self) -> None:
        errors = self.devsc("check", self.write("m.devs", DIMMER.format(before="", after=""))).stderr
        self.assertIn("3 is outside the range 0..2 of field `level`", errors)
        self.assertEqual([" ".join(line.split()) for line in errors.splitlines() if " at " in line],
                         ["at 0s start {level: 1}, passive",
                          "at 1s input up {level: 2}, passive",
                          "at 2s input up fails here, in {level: 2}"])

    def test_a_comment_silences_one_warning(self) -> None:
        for before, after, status in [("", "", 1),
                                      ("", "// allow: can-fail", 0),
                                      ("", "// allow: unused-output, can-fail because a switch stops it", 0),
                                      ("// allow: can-fail", "", 0),
                                      ("// allow: can-fail\r", "", 0),
                                      ("", "// allow: timer-restart", 1),
                                      ("print(1); // allow: can-fail", "", 1),
                                      ("", 'print("// allow: can-fail");', 1)]:
            with self.subTest(before=before, after=after):
                model = self.write("m.devs", DIMMER.format(before=before, after=after))
                errors = self.devsc("check", "--deny-warnings", model, status=status).stderr
                self.assertEqual("error: `Dimmer` can enter the illegal state" in errors, status == 1)

    def test_a_comment_does_not_satisfy_strict(self) -> None:
        self.devsc("check", "--strict", self.write("m.devs", DIMMER.format(before="", after="// allow: can-fail")),
                   status=1)

    def test_only_optimised_code_leaves_out_proved_checks(self) -> None:
        model = ROOT / "tests/golden/proofs/bounded_buffer.devs"
        for level, is_checked in [("-O0", True), ("-O1", False)]:
            code = self.call(DEVSC, model, "--emit=llvm", level).stdout
            self.assertEqual("field `count`" in code, is_checked, level)

    def test_a_model_too_large_to_encode_is_left_open(self) -> None:
        calls = "".join(f"fn f{i}(x: int) -> int {{ return f{i + 1}(x) + f{i + 1}(x + 1); }}\n" for i in range(40))
        model = self.write("m.devs", calls + "fn f40(x: int) -> int { return div(1, x); }\n"
                           "atomic A { X { a: int; } S { s: int; } δext a(v) { s = f0(v); } }\n")
        self.assertNotIn(": proved:", self.devsc("check", "--explain", model).stdout)


if __name__ == "__main__":
    unittest.main()
