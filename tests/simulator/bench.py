"""Usage: bench.py DEVSC

Measures how experiments scale with threads and replications, and --accept with the length of a segment.
"""
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

MODEL = """
classic atomic Counter {
  X { poke; }
  Y { out: int; }
  S { n: int; }
  watch parity = n % 2;
  tally gap;
  ta = 1s;
  δext poke { n += 1; keep; }
  λ { emit out(n); }
  δint { gap.record(draw(exponential(1.0))); }
}
coupled Parallel { X { poke; } Y { out: int; } component c = Counter(); poke -> c.poke; c.out -> out; }
"""


def measure(*command: str, status: int = 0) -> tuple[float, float]:
    """The seconds and megabytes of the quickest of three runs."""
    runs = []
    for _ in range(3):
        began = time.perf_counter()
        # Measured by a small parent, since a child's peak starts at its parent's.
        result = subprocess.run(["/usr/bin/time", "--quiet", "--format=%M", *command], stdout=subprocess.DEVNULL,
                                stderr=subprocess.PIPE, text=True)
        assert result.returncode == status, result.stderr
        runs.append((time.perf_counter() - began, int(result.stderr.split()[-1]) / 1024))
    return min(runs)


def compare(title: str, small: tuple[float, float], large: tuple[float, float]) -> None:
    print(f"{title:58}{small[0]:7.2f} s {small[1]:5.0f} MB ->{large[0]:7.2f} s {large[1]:5.0f} MB"
          f"   time x{large[0] / small[0]:.2f}", flush=True)


def accept(top: str, rows: int, poke_first: bool, status: int = 0) -> tuple[float, float]:
    """Every poke ties with an output. With `status` 1, the last row is wrong."""
    with open("segment.csv", "w") as segment:
        for t in range(1, rows // 2 + 1):
            segment.write(f"{t},poke,\n{t},out,{t}\n" if poke_first else f"{t},out,{t - 1}\n{t},poke,\n")
        segment.write(f"{rows // 2 + 1},out,-1\n" * status)
    return measure(f"./{top}", "--accept=segment.csv", status=status)


def main(devsc: Path) -> None:
    Path("model.devs").write_text(MODEL, encoding="utf-8")
    for top in ("Counter", "Parallel"):
        subprocess.run([devsc, "model.devs", "--top", top, "-o", top], check=True)
    long_runs = ["./Parallel", "--until=2e5", "--replications=100"]
    compare("100 replications: 2 threads -> 1", measure(*long_runs, "--threads=2"), measure(*long_runs, "--threads=1"))
    compare("replications: 10,000 -> 100,000",
            *(measure("./Parallel", "--until=100", f"--replications={n}", "--runs=-") for n in (10_000, 100_000)))
    for title, top, poke_first, status in [("parallel", "Parallel", False, 0), ("classic", "Counter", False, 0),
                                           ("classic, searched", "Counter", True, 0),
                                           ("classic, rejected", "Counter", True, 1)]:
        compare(f"--accept, {title}: 100,000 -> 1,000,000 rows",
                *(accept(top, rows, poke_first, status) for rows in (100_000, 1_000_000)))


if __name__ == "__main__":
    compiler = Path(sys.argv[1]).resolve()
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        main(compiler)
