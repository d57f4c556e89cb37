"""`devsc test`: above all, that it fails when it should."""
import unittest

from harness import DEVSC, HEADER, ScratchTest, emitted, emitter


class Test(ScratchTest):
    def test_update_writes_what_the_next_run_compares(self) -> None:
        self.write("cases/a.devs", emitter("n", "// run: --set 'n=1'\n// run: --set n=2"))
        self.write("cases/library.devs", "const N = 1;")
        golden = self.folder / "cases/a.golden"
        self.assertIn("--update writes it", self.devsc("test", "-O0", "cases", status=1).stdout)
        self.assertEqual(self.devsc("test", "-O0", "cases", "--update").stdout,
                         "updated cases/a.golden\n1 passed, 0 failed\n")
        self.assertEqual(golden.read_text(), emitted(1) + emitted(2))

        self.write("cases/a.golden", "\ufeff" + (emitted(1) + emitted(2)).replace("\n", "\r\n").rstrip())
        self.assertEqual(self.devsc("test", "-O0", "cases").stdout, "1 passed, 0 failed\n")
        golden.write_text(emitted(1) + emitted(3))
        self.assertIn("-    4 | 1,out,3\n    +    4 | 1,out,2\n", self.devsc("test", "-O0", "cases", status=1).stdout)

    def test_each_kind_of_failure_is_reported_and_never_updated(self) -> None:
        cases = [
            (emitter("1", "// run:\n// exit: 3"), ":1: the run exited with 0, not 3"),
            (emitter("1", "// run:\n// stderr: words"), ":1: standard error lacks `words`"),
            (emitter("nothing", "// run:"), ":6: unexpected error"),
            ("const N = 1; // error:", ":1: no error on this line"),
            ("const N = 1; // warning:", ":1: no warning on this line"),
            ("const N = nothing; // error: other words", ":1: no error on this line contains `other words`"),
            ("const N = nothing; // error:\nconst M = neither;", ":2: unexpected error"),
            ("// exit: 1", ":1: this directive must come after"),
            (emitter("1", "// run: --top"), ":1: --top needs the name of a model"),
            (emitter("1", "// run:\n// run: --top Absent"), ":1: unexpected error"),
        ]
        for number, (source, _) in enumerate(cases):
            self.write(f"{number}.devs", source)
        self.write("good.devs", "const N = nothing; // error: nothing")
        report = self.devsc("test", "-O0", "--update", ".", status=1).stdout
        for number, (_, message) in enumerate(cases):
            self.assertIn(f"FAIL ./{number}.devs{message}", report)
        self.assertTrue(report.endswith(f"1 passed, {len(cases)} failed\n"), report)
        self.assertEqual(list(self.folder.glob("*.golden")), [])

    def test_each_run_may_name_its_top_model(self) -> None:
        first = emitter("n + 10").replace("Once", "First")
        runs = "// run: --top First\n// run: --set n=2\n// run: --set n=3 --top=First\n"
        self.write("a.devs", runs + first + emitter("n"))
        self.write("a.golden", emitted(10) + emitted(2) + emitted(13))
        self.assertEqual(self.devsc("test", "-O0", "a.devs").stdout, "1 passed, 0 failed\n")

    def test_unexpected_warnings_fail_only_on_request(self) -> None:
        model = "atomic A {{ S {{ a: 0..1; b: 0..1; }} X {{ p; q; }}\nδext p {{ a += 1; }} δext q {{ b -= 1; }} {}\n}}"
        self.write("both.devs", model.format("// warning: `a` // warning: `b`"))
        self.write("any.devs", model.format("// warning:"))
        self.write("one.devs", model.format("// warning: `a`"))
        self.write("none.devs", model.format("\n// run: --until 1"))
        self.write("none.golden", HEADER)
        self.assertEqual(self.devsc("test", "-O0", ".").stdout, "4 passed, 0 failed\n")
        report = self.devsc("test", "-O0", "--deny-warnings", ".", status=1).stdout
        self.assertEqual([line for line in report.splitlines() if not line.startswith(" ")],
                         ["FAIL ./none.devs:2: unexpected warning", "FAIL ./one.devs:2: unexpected warning",
                          "2 passed, 2 failed"])

    def test_a_run_that_never_ends_is_stopped(self) -> None:
        self.write("a.devs", "// run:\natomic Clock { ta = 1ns; }")
        self.assertIn("was stopped after 1 s", self.devsc("test", "-O0", "--timeout", "1", "a.devs", status=1).stdout)

    def test_a_report_that_cannot_be_written_is_an_error(self) -> None:
        self.write("good.devs", "const N = nothing; // error: nothing")
        result = self.call("sh", "-c", '"$0" test good.devs > /dev/full', DEVSC, status=2)
        self.assertIn("No space left", result.stderr)

    def test_finding_nothing_is_a_failure(self) -> None:
        self.assertIn("no test found", self.devsc("test", ".", status=1).stdout)
        self.assertIn("absent", self.devsc("test", "absent", status=2).stderr)


if __name__ == "__main__":
    unittest.main()
