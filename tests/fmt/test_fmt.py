"""`devsc fmt` as a command, and on every model of the repository."""
import re
import shutil
import subprocess
import unittest
from pathlib import Path

from harness import DEVSC, ROOT, ScratchTest

UNTIDY = "atomic A{ta=1;δint{}}"
TIDY = "atomic A { ta = 1; δint {} }\n"
BROKEN = "atomic A {ta=1}\n"

STRING_OR_COMMENT = re.compile(r'"(?:\\.|[^"\\\n])*"|//.*|/\*[\s\S]*?\*/')


def strings_and_comments(path: Path) -> list[str]:
    return [text.rstrip() for text in STRING_OR_COMMENT.findall(path.read_text(encoding="utf-8", errors="replace"))]


def directive_lines(path: Path) -> list[str]:
    lines = path.read_text(encoding="utf-8", errors="replace").splitlines()
    return ["".join(line.split()) for line in lines if re.search("// (error|warning):", line)]


def ir_of(path: Path) -> tuple[int, bytes]:
    result = subprocess.run([DEVSC, path.name, "--emit=ir", "-o", "-"], cwd=path.parent, capture_output=True)
    return result.returncode, result.stdout


class Command(ScratchTest):
    def test_rewrites_files_and_folders_in_place(self) -> None:
        files = [self.write("a.devs", UNTIDY), self.write("lib/b.devs", UNTIDY)]
        self.assertEqual(self.devsc("fmt", "a.devs", "lib").stdout, "")
        self.assertEqual([file.read_text(encoding="utf-8") for file in files], [TIDY, TIDY])

    def test_check_lists_and_changes_nothing(self) -> None:
        untidy = self.write("untidy.devs", UNTIDY)
        self.write("tidy.devs", TIDY)
        self.assertEqual(self.devsc("fmt", "--check", "tidy.devs").stdout, "")
        self.assertEqual(self.devsc("fmt", "--check", "tidy.devs", "untidy.devs", status=1).stdout, "untidy.devs\n")
        self.assertEqual(untidy.read_text(encoding="utf-8"), UNTIDY)

    def test_filters_standard_input(self) -> None:
        self.assertEqual(self.devsc("fmt", "-", stdin=TIDY).stdout, TIDY)
        self.assertEqual(self.devsc("fmt", "--spelling", "plain", "-", stdin=UNTIDY).stdout,
                         TIDY.replace("δint", "internal"))
        self.assertEqual(self.devsc("fmt", "-", stdin=BROKEN, status=1).stdout, "")

    def test_leaves_a_broken_file_and_goes_on(self) -> None:
        broken, untidy = self.write("broken.devs", BROKEN), self.write("untidy.devs", UNTIDY)
        self.assertIn("broken.devs:1:15: error: missing `;`", self.devsc("fmt", ".", status=1).stderr)
        self.assertEqual([file.read_text(encoding="utf-8") for file in (broken, untidy)], [BROKEN, TIDY])

    def test_bad_usage(self) -> None:
        self.assertIn("absent.devs", self.devsc("fmt", "absent.devs", status=2).stderr)
        self.assertIn("greek", self.devsc("fmt", "--spelling", "greek", "-", status=2).stderr)


class Repository(ScratchTest):
    def format_all(self, *options: str) -> str:
        """Some of the models are meant not to parse, so the exit status says nothing."""
        return subprocess.run([DEVSC, "fmt", *options, "."], cwd=self.folder, capture_output=True, text=True).stdout

    def test_every_model_keeps_its_comments_and_meaning(self) -> None:
        names = [path.relative_to(ROOT) for top in ROOT.iterdir() if not top.name.startswith("build")
                 for path in top.rglob("*.devs")]
        self.assertGreater(len(names), 100)
        for name in names:
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(ROOT / name, self.folder / name)

        self.format_all()
        self.assertEqual(self.format_all("--check"), "")
        for name in names:
            self.assertEqual(strings_and_comments(self.folder / name), strings_and_comments(ROOT / name), name)
            self.assertEqual(directive_lines(self.folder / name), directive_lines(ROOT / name), name)

        self.format_all("--spelling", "plain")
        self.assertEqual(self.format_all("--check"), "")
        expected = {name: ir_of(ROOT / name) for name in names}
        self.assertGreater(sum(status == 0 and ir != b"" for status, ir in expected.values()), 50)
        for name in names:
            self.assertEqual(ir_of(self.folder / name), expected[name], name)


if __name__ == "__main__":
    unittest.main()
