"""Past each limit of docs/limits.md comes a refusal that names it, under a cap on memory and CPU time."""
import json
import resource
import subprocess
import unittest
from pathlib import Path

from harness import DEVSC, HEADER, ROOT, ScratchTest, emitted, emitter, machine_memory

HUGE = 2**62


def lines(pattern: str, count: int) -> str:
    """The pattern for each `@` from 0, with `#` for the next number."""
    return "".join(pattern.replace("@", str(i)).replace("#", str(i + 1)) + "\n" for i in range(count))


class CappedTest(ScratchTest):
    def capped(self, *command: str | Path, status: int, stdin: str = "",
               megabytes: int = 1200) -> subprocess.CompletedProcess[str]:
        result = self.call("prlimit", f"--data={megabytes << 20}", "--cpu=30", "--core=0", *command, status=status,
                           stdin=stdin)
        self.assertLess(len(result.stderr), 100_000, "a refusal is short enough to read")
        return result


class Compiler(CappedTest):
    def test_refusals(self) -> None:
        for cause, source in [
            ("larger than 2 MiB", " " * (3 << 20)),
            ("more than 500000 words", ";" * 600_000),
            ("nested more than 256 deep", "const A = " + "(" * 100_000 + "1" + ")" * 100_000 + ";"),
            ("nested more than 256 deep", "fn f() {" + "if true {" * 50_000 + "}" * 50_001),
            ("more than 1000 operations", "const A = " + "1 + " * 5000 + "1;"),
            ("more than 1000 branches", "fn f(n: int) {" + lines("if n == @ { } else", 1001) + "{ } }"),
            ("more than 1000 patterns", "const A = match 1 {" + lines("@ => 1,", 1001) + "_ => 2 };"),
            ("wait for each other", lines("const A@ = A#;", 2000) + "const A2000 = 1;"),
            ("too many different types", "fn f<T>(x: T) { f([x]); } fn g() { f(1); }"),
            ("too many different types", "coupled A<T> { component a = A<list<T>>(); } "
                                         "coupled B { component a = A<int>(); }"),
            ("too many different types", "struct B<T> { x: T; } fn f<T>(x: T) { f([x]); f(B(x)); } fn g() { f(1); }"),
            ("would have no end", "coupled A { component a = A(); }"),
            ("made of more than 128", "type T0 = int;" + lines("type T# = map<int, T@>;", 100)),
            ("4096", "struct S0 { a: int; }" + lines("struct S# { a: S@; b: S@; }", 60)),
            ("too many steps", "fn f() -> int { while true { } } const A = f();"),
            ("nested too deeply", "fn f() -> int { return f(); } const A = f();"),
            ("cannot be worked out", f"const A = repeat(0, {HUGE});"),
            ("cannot be worked out", "const A0 = \"ab\";" + lines("const A# = A@ + A@;", 60)),
        ]:
            with self.subTest(cause=cause, source=source[:40]):
                self.write("m.devs", source)
                self.assertRegex(self.capped(DEVSC, "check", "m.devs", status=1).stderr,
                                 rf"m\.devs:\d+:\d+: error: .*{cause}")

    def test_imports(self) -> None:
        for i in range(101):
            self.write(f"{i}.devs", f'import "{i + 1}.devs";')
        self.write("101.devs", "")
        self.capped(DEVSC, "check", "1.devs", status=0)
        self.assertIn("nested more than 100 deep", self.capped(DEVSC, "check", "0.devs", status=1).stderr)

    def test_a_program_just_within_the_limits_runs(self) -> None:
        self.write("m.devs", emitter("(" * 250 + "n + " * 740 + "1" + ")" * 250))
        self.assertEqual(self.capped(DEVSC, "run", "m.devs", "-O0", "--set=n=2", status=0).stdout, emitted(1481))

    def test_a_large_constant_is_worked_out_once(self) -> None:
        self.write("m.devs", "const TABLE = repeat(7, 100000);" + lines("const A@: 7..7 = TABLE[@];", 3000))
        self.capped(DEVSC, "check", "m.devs", status=0)


class Simulator(CappedTest):
    def test_limits(self) -> None:
        self.devsc(ROOT / "tests/limits/excess.devs", "-O0", "-o", "sim")
        for check in (self.networks, self.values, self.files, self.memory):
            check()

    def test_networks_that_grow(self) -> None:
        self.devsc(ROOT / "tests/limits/growth.devs", "-O0", "-o", "sim")
        # The limits on the others take gigabytes to reach.
        for shape, said in [("nesting", "nested more than 10000 deep"), ("array", "more than 50000000 components"),
                            ("members", "out of memory"), ("letters", "out of memory")]:
            with self.subTest(shape):
                self.assertIn(said, self.capped("./sim", f"--set=shape={shape}", status=3, megabytes=200).stderr)
        self.capped("./sim", "--set=shape=alarms", "--until=200000", status=0, megabytes=16)

    def test_memory_follows_the_living(self) -> None:
        self.devsc(ROOT / "tests/bench/models/turnover.devs", "-O0", "-o", "sim")
        self.call("ln", "-s", "/dev/null", "t.csv")
        for nested in ("false", "true"):
            for options in (["--until=500"], ["--until=100", "--trace=t.csv"]):
                with self.subTest(nested=nested, options=options):
                    self.capped("./sim", f"--set=nested={nested}", "--stats=stats.csv", *options, status=0,
                                megabytes=16)

    def networks(self) -> None:
        for shape, n, status, said in [
            ("nest", 9999, 0, "atomics: 2\n"),
            ("nest", 10_000, 3, "nested more than 10000 deep"),
            ("endless", 0, 3, "does this model contain itself without end?"),
            ("row", 10_000_000, 0, "atomics: 10000001\n"),
            ("row", 50_000_000, 3, "more than 50000000 components"),
            ("square", HUGE, 3, "more than 50000000 components"),
            ("ports", HUGE, 3, "more than 400000000 ports"),
            ("statistics", HUGE, 3, "more than 50000000 watches and tallies"),
            # Their own limits take gigabytes to reach, so here the cap on memory ends them.
            ("couplings", HUGE, 3, "out of memory"),
            ("doubling", 60, 3, "out of memory"),
        ]:
            with self.subTest(shape=shape, n=n):
                result = self.capped("./sim", f"--set=shape={shape}", f"--set=n={n}", "--summary", "--stats=/dev/null",
                                     status=status, megabytes=400 if said == "out of memory" else 1200)
                self.assertIn(said, result.stderr)

    def values(self) -> None:
        too_deep = "a value is nested more than 100000 deep"
        for port, n, status, said in [
            ("call", 9999, 0, " 9999\n"),
            ("call", HUGE, 3, "calls are nested more than 10000 deep"),
            ("fill", HUGE, 3, "the limit is 268435456"),
            ("widen", 2**27 + 1, 3, "the limit is 134217728"),
            ("hoard", HUGE, 3, "out of memory"),
            ("drop", 3_000_000, 0, " 1\n"),
            ("compare", 99_999, 0, " true\n"),
            ("compare", 100_000, 3, too_deep),
            ("show", 99_999, 0, " 1000000\n"),
            ("show", 100_000, 3, too_deep),
            ("fail", 200_000, 3, "{sends: false, tree: {kids: [{kids: ["),
            ("fan", 1_000_000, 3, "the text of a value would be longer than 268435456 bytes"),
        ]:
            with self.subTest(port=port, n=n):
                result = self.capped("./sim", "--input=-", stdin=f"0,{port},{n}", status=status,
                                     megabytes=400 if said == "out of memory" else 1200)
                self.assertIn(said, result.stderr)

    def files(self) -> None:
        """A value that cannot be written leaves no half of a row."""
        rows = "0,send,0\n2,send,200000\n"
        result = self.capped("./sim", "--input=-", stdin=rows, status=3)
        self.assertEqual(result.stdout, HEADER + "1,out,{kids: []}\n")
        self.capped("./sim", "--input=-", "--quiet", "--trace=trace.jsonl", stdin=rows, status=3)
        self.assertRegex((self.folder / "trace.jsonl").read_text()[-100:], r'"value":200000}\n$')
        self.capped("./sim", "--input=-", "--quiet", "--trace=trace.html", stdin=rows, status=3)
        page = (self.folder / "trace.html").read_text()
        trace, _ = json.JSONDecoder().raw_decode(page, page.index('{"ticksPerSecond"'))
        self.assertIn("nested more than", trace["fault"]["report"])
        self.assertIn("a line is limited to", self.capped("./sim", "--input=/dev/zero", status=2).stderr)

    def memory(self) -> None:
        """A simulator caps itself below the machine's memory, unless the user has chosen a cap."""
        def cap_under(setting: str, *options: str) -> int:
            with subprocess.Popen(["prlimit", f"--data={setting}", "./sim", "--input=-", *options], cwd=self.folder,
                                  stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as run:
                assert run.stdout
                self.assertEqual(run.stdout.readline(), HEADER)
                return resource.prlimit(run.pid, resource.RLIMIT_DATA)[0]

        self.assertIn(cap_under("unlimited"), range(machine_memory()))
        self.assertIn(cap_under("unlimited", "--threads=4096"), range(machine_memory()))
        self.assertEqual(cap_under(str(1 << 50)), 1 << 50)
        # The stacks of these threads come to 4 GiB.
        self.capped("./sim", "--replications=16", "--threads=16", status=0, megabytes=100)


if __name__ == "__main__":
    unittest.main()
