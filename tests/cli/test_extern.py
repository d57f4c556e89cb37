"""Linking with C."""
import unittest

from harness import ScratchTest, emitted, emitter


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

    def test_an_undefined_function_is_reported_at_its_line(self) -> None:
        errors = self.devsc("m.devs", status=1).stderr
        self.assertRegex(errors, r"^m\.devs:1:\d+: error: nothing defines the C function `triple`")
        self.assertNotIn("lld", errors)

    def test_a_file_that_is_no_object_is_named(self) -> None:
        self.write("junk.o", "this is text")
        self.assertIn("junk.o", self.devsc("m.devs", "junk.o", status=2).stderr)


if __name__ == "__main__":
    unittest.main()
