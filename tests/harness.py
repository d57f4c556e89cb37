"""What the tests written in Python share."""
import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
DEVSC = Path(os.environ.get("DEVSC", ROOT / "build/bin/devsc"))
BUNDLE: list[str | Path] = ["/usr/bin/python3", "-B", ROOT / "tools/bundle.py", DEVSC.parent.parent]
HEADER = "time,port,value\n"
MPIRUN = ["mpirun", "--allow-run-as-root", "--oversubscribe", "--mca", "btl", "self,vader", "-n", "3"]


def emitter(value: str, declarations: str = "") -> str:
    """A model that emits one int, at time 1."""
    return f"""{declarations}
atomic Once(n: int = 0) {{
  Y {{ out: int; }}
  S {{ sent: bool; }}
  ta = sent ? inf : 1s;
  λ {{ emit out({value}); }}
  δint {{ sent = true; }}
}}
"""


def emitted(value: int) -> str:
    """What the simulator of an `emitter` writes."""
    return f"{HEADER}1,out,{value}\n"


def machine_memory() -> int:
    """In bytes, with the swap."""
    return 1024 * sum(map(int, re.findall(r"(?:Mem|Swap)Total: *(\d+)", Path("/proc/meminfo").read_text())))


class ScratchTest(unittest.TestCase):
    """Runs programs in an empty folder of its own."""

    maxDiff = 4000

    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def write(self, name: str, text: str) -> Path:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8", newline="")
        return path

    def run_freely(self, *command: str | Path, stdin: str = "") -> subprocess.CompletedProcess[str]:
        return subprocess.run(command, cwd=self.folder, input=stdin, capture_output=True, encoding="utf-8", timeout=300)

    def call(self, *command: str | Path, status: int = 0, stdin: str = "") -> subprocess.CompletedProcess[str]:
        """Runs a program that must exit with this status."""
        result = self.run_freely(*command, stdin=stdin)
        self.assertEqual(result.returncode, status, f"{command}\n{result.stdout[-2000:]}\n{result.stderr[:4000]}")
        return result

    def devsc(self, *arguments: str | Path, status: int = 0, stdin: str = "") -> subprocess.CompletedProcess[str]:
        return self.call(DEVSC, *arguments, status=status, stdin=stdin)
