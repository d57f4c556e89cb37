"""Linking with C."""
import unittest

from harness import DEVSC, ScratchTest, emitted, emitter


class Extern(ScratchTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("m.devs", emitter("triple(4)", "extern fn triple(n: int) -> int;"))
        self.write("c code/triple.c", "long triple(long n) { return 3 * n; }")

    def test_an_object_or_an_archive(self) -> None:
        self.call("clang-22", "-c", "c code/triple.c")
        self.call("llvm-ar-22", "rcs", "c code/libtriple.a", "triple.o")
        for arguments in [["triple.o"], ["--until", "5", "c code/libtriple.a"], ["-L", "c code", "-ltriple"]]:
            self.assertEqual(self.devsc("run", "m.devs", *arguments).stdout, emitted(12))

    def test_a_shared_library_is_found_at_run_time(self) -> None:
        self.call("clang-22", "-shared", "-fPIC", "c code/triple.c", "-o", "c code/libtriple.so")
        self.devsc("m.devs", "-Lc code", "-l", "triple")
        self.assertEqual(self.call("env", "-C", "/", self.folder / "m").stdout, emitted(12))

    def test_the_c_library_needs_no_option(self) -> None:
        self.write("m.devs", emitter("round(cbrt(27.0 + n))", "extern fn cbrt(x: real) -> real;"))
        self.assertEqual(self.devsc("run", "m.devs").stdout, emitted(3))

    def test_a_function_that_only_the_shared_c_library_has(self) -> None:
        """So it is with each function of a glibc that is newer than the one that devsc carries."""
        self.write("new.c", "int __isnanf128(__float128); long triple(long n) { return 3 * n + __isnanf128(n); }")
        self.call("clang-22", "-c", "new.c")
        self.devsc("m.devs", "new.o")
        self.assertEqual(self.call("./m").stdout, emitted(12))
        self.assertIn("libc.so.6", self.call("llvm-readelf-22", "-d", "m").stdout)

    def test_an_object_of_bitcode(self) -> None:
        self.call("clang-22", "-c", "-flto", "c code/triple.c")
        self.assertEqual(self.devsc("run", "m.devs", "triple.o").stdout, emitted(12))

    def test_open_mpi_in_a_folder_of_its_own(self) -> None:
        self.call("clang-22", "-c", "c code/triple.c")
        (self.folder / "c code/libmpi.so.40").symlink_to("/usr/lib/x86_64-linux-gnu/libmpi.so.40")
        for command in [[str(DEVSC), "-Lc code"], ["env", "LD_LIBRARY_PATH=/none:c code", str(DEVSC)]]:
            self.call(*command, "m.devs", "triple.o", "-O0", "--mpi")
            self.assertIn(f"{self.folder}/c code/libmpi.so.40", self.call("ldd", "m").stdout)

    def test_an_undefined_function_is_reported_at_its_line(self) -> None:
        errors = self.devsc("m.devs", status=1).stderr
        self.assertRegex(errors, r"^m\.devs:1:\d+: error: nothing defines the C function `triple`")
        self.assertNotIn("lld", errors)

    def test_a_file_that_is_no_object_is_named(self) -> None:
        self.write("junk.o", "this is text")
        self.assertIn("junk.o", self.devsc("m.devs", "junk.o", status=2).stderr)


if __name__ == "__main__":
    unittest.main()
