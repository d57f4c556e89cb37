#!/usr/bin/env python3
"""Times `devsc lsp` from an edit of a 1,000-line file to its diagnostics, and exits 1 if the median misses 100 ms.

Every other edit makes an error and the next mends it, so half of them are checked while a proof is running.
"""
import argparse
import statistics
import sys
import tempfile
import time
from pathlib import Path

from compiling import STAGE

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
from lsp_client import Client  # noqa: E402

LINES = 1000
EDITS = 40
TARGET_MS = 100


def measure(devsc: Path) -> list[float]:
    """The milliseconds of each edit."""
    text = "struct Job { id: int; born: time; }\n"
    text += "".join(STAGE.replace("#", str(i)) for i in range(LINES // STAGE.count("\n")))
    place = text.index("dropped += 1", len(text) // 2)
    times = []
    with tempfile.TemporaryDirectory() as folder, Client(devsc) as client:
        uri = (Path(folder) / "line.devs").as_uri()
        client.initialize(Path(folder))
        client.show(uri, text)
        client.diagnostics(uri)
        for edit in range(EDITS):
            breaks = edit % 2 == 0
            start = time.perf_counter()
            client.change(uri, place, place + (0 if breaks else 1), "x" if breaks else "")
            errors = [each for each in client.diagnostics(uri) if each["severity"] == 1]
            times.append((time.perf_counter() - start) * 1000)
            if len(errors) != int(breaks):
                sys.exit(f"wrong diagnostics after edit {edit}: {errors}")
    return times


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("devsc", type=Path, help="a release build of the compiler")
    times = measure(parser.parse_args().devsc.resolve())
    median = statistics.median(times)
    print(f"edit to diagnostics, {LINES} lines: median {median:.1f} ms, worst {max(times):.1f} ms of {EDITS} edits "
          f"(target {TARGET_MS} ms)")
    return int(median > TARGET_MS)


if __name__ == "__main__":
    sys.exit(main())
