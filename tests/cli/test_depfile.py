"""`--depfile`, as Make and Ninja read it."""
import os
import unittest

from harness import DEVSC, ScratchTest, emitted, emitter

PROJECT = "a: b; c"
COMMAND = f"'{DEVSC}' \"$$(cat model)\" -O0 -o sim --depfile sim.d"
MAKEFILE = f"sim:\n\t{COMMAND}\n-include sim.d\n"
NINJA_FILE = f"rule devsc\n  command = {COMMAND}\n  depfile = sim.d\nbuild sim: devsc\n"
FOLDERS = ["lib", "my lib", "a:b", "a: b", "#1 $x (2)", "부품"]


class Depfile(ScratchTest):
    def setUp(self) -> None:
        super().setUp()
        self.folder /= PROJECT

    def edit(self, name: str, text: str) -> None:
        """Also puts the simulator in the past, as the clock of files is coarse."""
        path = self.write(name, text)
        if (simulator := self.folder / "sim").exists():
            os.utime(simulator, ns=(0, path.stat().st_mtime_ns - 1))

    def assert_builds_once(self, tool: str, value: int) -> None:
        self.assertIn("--depfile", self.call(tool).stdout)
        self.assertEqual(self.call("./sim").stdout, emitted(value))
        self.assertNotIn("--depfile", self.call(tool).stdout)

    def assert_follows_imports(self, tool: str, folders: list[str]) -> None:
        names = [f"{folder}/n.devs" for folder in folders]
        imports = "".join(f'import "{name}" as m{i};' for i, name in enumerate(names)) + "import queueing;"
        self.write("model", "m.devs")
        self.write("m.devs", emitter(" + ".join(f"m{i}.N" for i in range(len(names))), imports))
        for name in names:
            self.write(name, "const N = 0;")
        self.assert_builds_once(tool, 0)
        for count, name in enumerate(names, 1):
            with self.subTest(name):
                self.edit(name, "const N = 1;")
                self.assert_builds_once(tool, count)
        self.edit("m.devs", emitter("-1"))
        for name in names:
            (self.folder / name).unlink()
        self.assert_builds_once(tool, -1)

    def test_make(self) -> None:
        self.write("Makefile", MAKEFILE)
        self.assert_follows_imports("make", [*FOLDERS, "a;b", "it's"])

    def test_ninja(self) -> None:
        self.write("build.ninja", NINJA_FILE)
        self.assert_follows_imports("ninja", [*FOLDERS, "n=3", "5%"])

    def test_ninja_with_its_own_log_of_dependencies(self) -> None:
        self.write("build.ninja", NINJA_FILE.replace("  depfile", "  deps = gcc\n  depfile"))
        self.assert_follows_imports("ninja", ["a: b"])

    def test_make_takes_no_path_for_an_assignment_or_a_pattern(self) -> None:
        self.write("Makefile", f"n = mine\n{MAKEFILE}show:\n\t@echo $(n)\n")
        self.write("model", "n=3/m.devs")
        self.write("n=3/m.devs", emitter("N", 'import "5%|/n.devs";'))
        for value in [1, 2]:
            self.edit("n=3/5%|/n.devs", f"const N = {value};")
            self.assert_builds_once("make", value)
        self.assertEqual(self.call("make", "--no-print-directory", "show").stdout, "mine\n")

    def test_ninja_never_keeps_a_stale_simulator_for_a_path_that_it_cannot_read(self) -> None:
        self.write("build.ninja", NINJA_FILE)
        self.write("model", "m.devs")
        self.write("m.devs", emitter("N", 'import "a;b/n.devs";'))
        for value in [1, 2]:
            self.edit("a;b/n.devs", f"const N = {value};")
            self.call("ninja")
            self.assertEqual(self.call("./sim").stdout, emitted(value))

    def test_every_path_keeps_its_spelling(self) -> None:
        self.write("src/m.devs", emitter("N", 'import "n.devs";'))
        self.write("src/n.devs", "const N = 1;")
        self.write("c/libempty.a", "!<arch>\n")
        self.devsc("src/m.devs", "c/libempty.a", "-L./c", "-lempty", "-O0", "-o", "./sim", "--depfile", "sim.d")
        self.assertEqual((self.folder / "sim.d").read_text().replace("\\\n  ", ""),
                         "./sim: src/m.devs src/n.devs c/libempty.a ./c/libempty.a\n"
                         "src/n.devs:\nc/libempty.a:\n./c/libempty.a:\n")
        self.assertIn("line end", self.devsc("src/m.devs", "-o", "a\nb", "--depfile", "sim.d", status=2).stderr)


if __name__ == "__main__":
    unittest.main()
