"""Compiling and checking, as a user at a shell meets them."""
import os
import pty
import subprocess
import unittest

from harness import DEVSC, ROOT, ScratchTest, emitted, emitter


class Usage(ScratchTest):
    def test_help_and_version_go_to_standard_output(self) -> None:
        self.assertRegex(self.devsc("--version").stdout, r"^devsc \d+\.\d+\.\d+\n$")
        self.assertIn("devsc run", self.devsc("--help").stdout)
        self.assertIn("--update", self.devsc("test", "--help").stdout)

    def test_bad_usage_exits_2_and_names_the_cause(self) -> None:
        self.write("m.devs", emitter("1"))
        (self.folder / "empty").mkdir()
        for line, cause in {
            "": "name a model",
            "chek m.devs": "did you mean `devsc check`?",
            "absent.devs": "cannot read absent.devs: No such file",
            "empty": "cannot read empty: Is a directory",
            "check empty": "no .devs file in empty",
            "/dev/zero": "larger than 64 MB",
            "m.devs --emitt=ir": "did you mean `--emit`?",
            "m.devs --emit=jar": "not `jar`",
            "m.devs -O4": "from 0 to 3",
            "m.devs other.devs": "both m.devs and other.devs",
            "m.devs absent.o": "cannot read absent.o",
            "m.devs -labsent": "libabsent.so",
            "m.devs --emit=ir -o absent/ir": "cannot write absent/ir",
            "m.devs --emit=ir -o /dev/full": "No space left",
        }.items():
            with self.subTest(line):
                result = self.devsc(*line.split(), status=2)
                self.assertIn(cause, result.stderr)
                self.assertEqual(result.stdout, "")

    def test_colour_is_for_terminals_only(self) -> None:
        model = self.write("m.devs", emitter("nothing"))
        self.assertNotIn("\033", self.devsc("check", model, status=1).stderr)
        for no_colour, coloured in [("", True), ("1", False)]:
            reader, terminal = pty.openpty()
            subprocess.run([DEVSC, "check", model], stderr=terminal, env={"TERM": "xterm", "NO_COLOR": no_colour})
            self.assertEqual(b"\033[" in os.read(reader, 4096), coloured)
            os.close(reader)
            os.close(terminal)


class Outputs(ScratchTest):
    def test_the_simulator_is_small_static_and_named_after_the_model(self) -> None:
        self.devsc(self.write("src/it's $a; model.devs", emitter("7")))
        simulator = self.folder / "it's $a; model"
        self.assertEqual(self.call(simulator).stdout, emitted(7))
        self.assertLess(simulator.stat().st_size, 4_000_000)
        segments = self.call("llvm-readelf-22", "--segments", simulator).stdout
        self.assertIn("LOAD", segments)
        self.assertNotIn("INTERP", segments)

    def test_each_stage_can_be_emitted(self) -> None:
        self.write("m.devs", emitter("4242"))
        self.assertIn("4242", self.devsc("m.devs", "--emit=ir").stdout)
        self.assertIn("@devs_program", self.devsc("m.devs", "--emit=llvm", "--cpu", "native").stdout)
        self.devsc("m.devs", "--emit=obj")
        self.assertEqual((self.folder / "m.o").read_bytes()[:4], b"\x7fELF")

    def test_a_failed_compile_leaves_the_old_output(self) -> None:
        old = self.write("sim", "old")
        for source in [emitter("nothing"), emitter("absent()", "extern fn absent() -> int;"), "const N = 1;"]:
            self.write("m.devs", source)
            self.assertRegex(self.devsc("m.devs", "-o", "sim", status=1).stderr, r"^m\.devs:\d+:\d+: error: ")
            self.assertEqual(old.read_text(), "old")
        self.assertEqual(sorted(os.listdir(self.folder)), ["m.devs", "sim"])

    def test_a_limit_on_the_size_of_files_is_an_error_and_loses_nothing(self) -> None:
        source = emitter("1").replace("  ", "   ")
        model, old = self.write("m.devs", source), self.write("sim", "old")
        (self.folder / "scratch").mkdir()
        # The model's object is larger than one block, and only the simulator is larger than 200.
        for blocks, command in [(0, "fmt m.devs"), (1, "m.devs -o sim"), (200, "m.devs -o sim"), (200, "run m.devs"),
                                (1, "m.devs --emit=llvm -o sim")]:
            with self.subTest(command, blocks=blocks):
                result = self.call("sh", "-c", f'ulimit -f {blocks}; TMPDIR=scratch "$0" {command}', DEVSC, status=2)
                self.assertIn("File too large", result.stderr)
                self.assertEqual((model.read_text(), old.read_text()), (source, "old"))
                self.assertEqual(sorted(path.name for path in self.folder.rglob("*")), ["m.devs", "scratch", "sim"])

    def test_no_source_is_overwritten(self) -> None:
        texts = {"m": emitter("N", 'import "lib/n.txt";'), "lib/n.txt": "const N = 1;", "other.devs": "// mine"}
        for name, text in texts.items():
            self.write(name, text)
        (self.folder / "soft").symlink_to("m")
        (self.folder / "hard").hardlink_to(self.folder / "lib/n.txt")
        for name in ["./m", "lib/../lib/n.txt", "soft", "hard", "other.devs"]:
            self.assertIn("will not overwrite", self.devsc("m", "--emit=ir", "-o", name, status=2).stderr)
        self.assertIn("will not overwrite", self.devsc("m", status=2).stderr)
        self.assertEqual({name: (self.folder / name).read_text() for name in texts}, texts)

    def test_gdb_stops_on_a_line_of_the_model(self) -> None:
        self.write("m.devs", emitter("1"))
        self.devsc("m.devs", "-g", "-O0")
        session = self.call("gdb", "-nx", "-batch", "-ex", "break m.devs:7", "-ex", "run", "./m").stdout
        self.assertRegex(session, r"Breakpoint 1(\.\d+)?, .*m\.devs:7\n7\s+δint { sent = true; }")

    def test_gdb_stops_once_each_time_that_a_process_comes_to_a_line(self) -> None:
        self.write("m.devs", """atomic Desk { S { served: int; } resource clerk = 1; s0 { start serve(7); }
          process serve(id: int) {
            for i in 0..<2 {
              let ticket = id + i;
              seize clerk {
                wait 1s;
              }
              served += ticket;
            }
          }
        }""")
        self.devsc("m.devs", "-g", "-O0")
        commands = ['dprintf m.devs:6,"waits %d\\n",ticket', 'dprintf m.devs:8,"adds %d to %d\\n",ticket,served',
                    "tbreak m.devs:8", "run", "info locals", "continue"]
        session = self.call("gdb", "-nx", "-batch", *(f"--eval-command={each}" for each in commands), "./m").stdout
        self.assertEqual([line for line in session.splitlines() if line.startswith(("waits", "adds"))],
                         ["waits 7", "adds 7 to 0", "waits 8", "adds 8 to 7"])
        self.assertEqual({line.split(" = ")[0] for line in session.splitlines() if " = " in line},
                         {"served", "id", "i", "ticket"})


class Imports(ScratchTest):
    def test_a_file_is_one_module_however_it_is_spelt(self) -> None:
        self.write("app/lib/job.devs", "struct Job { id: int; }")
        self.write("app/lib/make.devs", 'import "../alias/job.devs"; fn make() -> Job { return Job(id: 5); }')
        (self.folder / "app/alias").symlink_to("lib")
        self.write("app/m.devs", emitter("id(make())", 'import "./lib/job.devs"; import "lib/make.devs";'
                                                       "fn id(job: Job) -> int { return job.id; }"))
        self.assertEqual(self.devsc("run", "app/m.devs").stdout, emitted(5))

    def test_a_bad_import_gets_a_hint(self) -> None:
        self.write("parts.devs", "const N = 1;")
        for target, hint in {'"prats.devs"': 'did you mean "parts.devs"?', "parts": 'write `import "parts.devs";`',
                             '"/dev/zero"': "not an ordinary file"}.items():
            self.write("m.devs", f"import {target};")
            self.assertIn(hint, self.devsc("check", "m.devs", status=1).stderr)

    def test_check_goes_on_after_a_bad_file(self) -> None:
        self.write("a.devs", emitter("first"))
        self.write("more/b.devs", emitter("second"))
        self.assertRegex(self.devsc("check", "a.devs", "more", status=1).stderr, r"(?s)a\.devs:6.*more/b\.devs:6")

    def test_the_examples_have_no_warnings(self) -> None:
        self.assertEqual(self.devsc("check", ROOT / "examples").stderr, "")


if __name__ == "__main__":
    unittest.main()
