"""An installed prefix, the packages, the CMake package, the man page and the completion."""
import re
import tarfile
import unittest
from pathlib import Path

from harness import BUNDLE, DEVSC, ROOT, ScratchTest, emitted, emitter

BUILD = DEVSC.parent.parent
PROJECT = """cmake_minimum_required(VERSION 3.21)
project(user C)
find_package(devsc 0.1 REQUIRED)
enable_testing()
add_library(twice STATIC twice.c)
devs_add_simulator(sim model.devs OPTIONS -O0 LINK twice)
devs_add_test(golden cases)
add_test(NAME runs COMMAND sim)
devs_add_library(model model.devs OPTIONS -O0 LINK twice)
add_executable(host host.c)
target_link_libraries(host PRIVATE model)
"""


class Installed(ScratchTest):
    def install_and_move(self) -> Path:
        self.call("cmake", "--install", BUILD, "--prefix", self.folder / "first")
        return (self.folder / "first").rename(self.folder / "moved here")

    def assert_works(self, program: Path, prefix: Path) -> None:
        """It compiles and runs a model with the standard library of its own prefix."""
        modules = [path.stem for path in (ROOT / "stdlib").glob("*.devs")]
        self.write("m.devs", emitter("6", "".join(f"import {name} as {name}_module;" for name in modules)))
        self.call(program, "m.devs", "-O0", "--depfile", "m.d")
        self.assertEqual(self.call("./m").stdout, emitted(6))
        self.assertIn(f"{prefix}/share/devsc/stdlib/", (self.folder / "m.d").read_text().replace("\\ ", " "))

    def test_a_prefix_can_be_moved_and_linked_to(self) -> None:
        prefix = self.install_and_move()
        (self.folder / "link").symlink_to(prefix / "bin/devsc")
        self.assert_works(self.folder / "link", prefix)
        (prefix / "lib/devsc/libdevs_core.a").unlink()
        self.assertIn("libdevs_core.a, a part of devsc", self.call("./link", "m.devs", status=2).stderr)

    def assert_has_library_and_python(self, prefix: Path) -> None:
        self.call(prefix / "bin/devsc", "m.devs", "-O0", "--emit=lib")
        self.assertEqual((self.folder / "devs_sim.h").read_text(), (prefix / "include/devs_sim.h").read_text())
        script = "import devsc; print(devsc.compile('m.devs', options=['-O0']).start().run_until()[0][:2])"
        result = self.call("env", "DEVSC=", "DEVSC_CACHE=cache", f"PYTHONPATH={prefix}/lib/python3/dist-packages",
                           "/usr/bin/python3", "-c", script)
        self.assertEqual(result.stdout, "(1.0, 'out')\n")

    def test_the_debian_package(self) -> None:
        self.call("cpack", "--config", BUILD / "CPackConfig.cmake")
        [deb] = self.folder.glob("*.deb")
        for package in ["libz3-4", "libc6-dev", "libstdc++-"]:
            self.assertIn(package, self.call("dpkg-deb", "--field", deb, "Depends").stdout)
        self.call("lintian", "--fail-on", "error,warning", deb)
        self.call("dpkg-deb", "--extract", deb, "root")
        prefix = self.folder / "root/usr"
        for name in ["gcc", "x86_64-linux-gnu"]:  # what it depends on
            (prefix / "lib" / name).symlink_to(f"/usr/lib/{name}")
        self.assert_works(prefix / "bin/devsc", prefix)
        self.assert_has_library_and_python(prefix)

    def test_the_archive_takes_only_glibc_from_its_host(self) -> None:
        """`./dev portability` shows the same on machines that have nothing else."""
        self.call(*BUNDLE, ".", "--only", "archive")
        [archive] = self.folder.glob("*.tar.gz")
        self.call("tar", "xf", archive)
        prefix = (self.folder / archive.name.removesuffix(".tar.gz")).rename(self.folder / "moved here")
        program = prefix / "bin/devsc"
        self.assert_works(program, prefix)
        self.assert_has_library_and_python(prefix)
        self.assertEqual([path for path in (prefix / "lib").rglob("*") if path.is_symlink()], [])

        def foreign(paths: list[str]) -> set[str]:
            return {Path(path).name for path in paths if not Path("/", path).is_relative_to(prefix)}

        glibc = {"libc.so.6", "libm.so.6", "libmvec.so.1", "ld-linux-x86-64.so.2"}
        self.write("modules/libstdc++.so.6", "another version")
        for file in [program, *prefix.rglob("*.abi3.so")]:
            listing = self.call("env", "LD_LIBRARY_PATH=modules", "ldd", file).stdout
            loaded = foreign(re.findall(r"=> (.*) \(", listing))
            self.assertTrue({"libc.so.6"} <= loaded <= glibc, listing)
        for option, linked in {"--emit=exe": set(), "--emit=lib": glibc, "--mpi": glibc | {"libmpi.so.40"}}.items():
            self.call("env", "LLD_REPRODUCE=inputs.tar", program, "m.devs", "-O0", option)
            with tarfile.open(self.folder / "inputs.tar") as inputs:
                names = foreign([name.removeprefix("inputs/") for name in inputs.getnames()])
            self.assertEqual({name for name in names if not re.fullmatch(r"model\d+\.o|\w+\.txt", name)}, linked)
        for name, words in {"llvm-22-dev": "LLVM Exceptions", "libz3-dev": "Microsoft", "SOURCES": "glibc=2.",
                            "libantlr4-runtime*": "Redistribution", "common-licenses/LGPL-2.1": "LESSER"}.items():
            [licence] = (prefix / "share/doc/devsc/licenses").glob(name)
            self.assertIn(words, licence.read_text())

    def test_dev_lists_what_a_build_lacks(self) -> None:
        self.assertEqual(self.call(ROOT / "dev", "requirements").stderr, "")  # so each package has been looked for
        for name, says in {"cmake": "cmake version 3.9.6", "clang++-22": "19.1.7", "ninja": "1.100.0"}.items():
            self.write(f"old/{name}", f"#!/bin/sh\necho {says}").chmod(0o755)
        errors = self.call("sh", "-c", 'PATH=$PWD/old:$PATH "$0" requirements', ROOT / "dev", status=2).stderr
        self.assertEqual(re.findall(r"^  (.*) \(", errors, re.MULTILINE), ["Clang 22", "CMake 3.25 or later"])

    def test_a_cmake_project_rebuilds_when_an_import_changes(self) -> None:
        prefix = self.install_and_move()
        self.write("user/CMakeLists.txt", PROJECT)
        self.write("user/twice.c", "long twice(long n) { return 2 * n; }")
        self.write("user/model.devs",
                   emitter("twice(N)", 'import "my lib:1/n.devs"; extern fn twice(n: int) -> int;'))
        self.write("user/host.c", "#include <devs_sim.h>\n#include <stdio.h>\nint main() { puts(devs_sim_model()); }")
        self.write("user/cases/a.devs", emitter("1", "// run:"))
        self.write("user/cases/a.golden", emitted(1))
        self.call("cmake", "-S", "user", "-B", "out", "-G", "Ninja", "-DCMAKE_C_COMPILER=clang-22",
                  f"-DCMAKE_PREFIX_PATH={prefix}")
        for n in [1, 2]:
            self.write("user/my lib:1/n.devs", f"const N = {n};")
            self.call("cmake", "--build", "out")
            self.assertEqual(self.call("out/sim").stdout, emitted(2 * n))
        self.assertEqual(self.call("out/host").stdout, "Once\n")
        self.assertIn("no work to do", self.call("cmake", "--build", "out").stdout)
        self.assertIn("0 tests failed out of 2", self.call("ctest", "--test-dir", "out").stdout)

    def test_the_man_page_has_every_command(self) -> None:
        page = self.call("man", "--warnings", "--local-file", BUILD / "share/man/man1/devsc.1")
        self.assertEqual(page.stderr, "")
        for text in ["--emit", "--update", *re.findall(r"^  (devsc \w+)", self.devsc("--help").stdout, re.MULTILINE)]:
            self.assertIn(text, page.stdout)

    def test_bash_completes_commands_options_and_values(self) -> None:
        self.write("chess.devs", "")
        script = 'source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _devsc; echo "${COMPREPLY[*]}"'
        for line, offered in {"ch": "check chess.devs", "test --up": "--update", "m.devs --emit o": "obj",
                              "run m.devs --cpu = n": "native"}.items():
            result = self.call("bash", "-c", script, BUILD / "share/bash-completion/completions/devsc", "devsc",
                               *line.split())
            self.assertEqual(result.stdout, offered + "\n")


if __name__ == "__main__":
    unittest.main()
