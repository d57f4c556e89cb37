"""Every model in the manual compiles, and the sessions shown with them are true.

    ```devs                 a whole program: it passes `devsc check`, and compiles if it has a top model
    ```devs continued       is added to the end of the program before it
    ```devs error           a whole program that is rejected
    ```devs FILE.devs       as a word among the others: sessions know the program by this name
    ```csv FILE.csv         a file for sessions
    ```console tested       `$ command` lines, each followed by all that it writes
"""
import re
import shlex
import subprocess
import unittest
from pathlib import Path

from harness import DEVSC, ROOT, ScratchTest

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
BLOCK = re.compile(r"^( *)```(\w*)(.*)\n((?:.*\n)*?)\1```$", re.MULTILINE)


class Manual(ScratchTest):
    def compile(self, name: str, rejected: bool) -> None:
        if rejected:
            self.devsc("check", name, status=1)
            return
        result = subprocess.run([DEVSC, name, "--emit=obj", "-O0", "-o", "/dev/null"], cwd=self.folder,
                                capture_output=True, encoding="utf-8")
        self.assertTrue(result.returncode == 0 or "has no model to run" in result.stderr, result.stderr)

    def replay(self, session: str) -> None:
        for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", session, re.MULTILINE):
            program, *arguments = shlex.split(command)
            result = subprocess.run([DEVSC if Path(program).name == "devsc" else program, *arguments], cwd=self.folder,
                                    stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8", timeout=300)
            self.assertEqual(result.stdout, shown, command)

    def test_every_block(self) -> None:
        (self.folder / "examples").symlink_to(ROOT / "examples")
        programs = 0
        for page in PAGES:
            text, program, name = page.read_text(encoding="utf-8"), "", "model.devs"
            for block in BLOCK.finditer(text):
                language, words, body = block[2], block[3].split(), block[4]
                files = [word for word in words if "." in word]
                with self.subTest(page=page.name, line=text.count("\n", 0, block.start()) + 1):
                    if language == "devs":
                        continued = "continued" in words
                        whole = program + body if continued else body
                        file = files[0] if files else name if continued else "model.devs"
                        if "error" not in words:
                            program, name = whole, file
                        self.write(file, whole)
                        self.compile(file, rejected="error" in words)
                        programs += 1
                    elif files:
                        self.write(files[0], body)
                    elif "tested" in words:
                        self.replay(body)
        self.assertGreater(programs, 0)

    def test_links_lead_somewhere(self) -> None:
        for page in PAGES:
            prose = re.sub(r"`[^`]*`", "", BLOCK.sub("", page.read_text(encoding="utf-8")))
            for target in re.findall(r"\]\((?![a-z]+:)([^)#]+)", prose):
                with self.subTest(page=page.name):
                    self.assertTrue((page.parent / target).exists(), target)


if __name__ == "__main__":
    unittest.main()
