"""Installs the wheel in a fresh virtual environment outside the checkout, and uses it there."""
import os
import shutil
import unittest
from unittest import mock

from harness import BUNDLE, ROOT, ScratchTest


class Wheel(ScratchTest):
    def test_the_examples_and_the_package(self) -> None:
        self.call(*BUNDLE, ".", "--only", "wheel")
        [wheel] = self.folder.glob("devsc-*-cp311-abi3-manylinux_2_36_x86_64.whl")
        self.enterContext(mock.patch.dict(os.environ, PYTHONPATH="", DEVSC="", DEVSC_CACHE=str(self.folder / "cache"),
                                          PATH=f"{self.folder}/venv/bin:{os.environ['PATH']}"))
        self.call("/usr/bin/python3", "-m", "venv", "--system-site-packages", "--without-pip", "venv")
        python = self.folder / "venv/bin/python"
        self.call(python, "-m", "pip", "install", "--no-index", "--ignore-installed", "--no-deps", wheel)
        [package] = self.folder.glob("venv/lib/*/site-packages/devsc")
        self.assertLessEqual({"py.typed", "_native.pyi"}, set(os.listdir(package)))
        self.assertEqual(shutil.which("devsc"), str(self.folder / "venv/bin/devsc"))
        self.assertEqual(self.call("devsc", "--version").stdout.split(), wheel.name.split("-")[:2])

        for source in (ROOT / "examples/embed", ROOT / "tests/python"):
            shutil.copytree(source, self.folder, dirs_exist_ok=True)
        shutil.copy(ROOT / "tests/simulator/harbour.devs", self.folder)
        for script, page in (("drive.py", "embedding.md"), ("staffing.py", "python.md")):
            result = self.call(python, script)
            self.assertIn(f"$ python3 {script}\n{result.stdout}```", (ROOT / "docs" / page).read_text())
            self.assertEqual(result.stderr, "")
        self.call(python, "package_cases.py")


if __name__ == "__main__":
    unittest.main()
