"""`devsc verify` on Fischer's protocol at `resolution 1ns`, by symmetry and without, and on a protocol of processes.

A search has one thread, so on an idle machine its processor time is its wall time.
"""
import subprocess
from pathlib import Path

from measure import HERE, Command, heading, one_core, row, side_by_side, simulator

EXAMPLES = HERE.parents[1] / "examples/verify"
SEARCHES = {
    **{f"Fischer, n = {n}": ["fischer.devs", f"--set=n={n}"] for n in (2, 6, 7, 8, 10, 12)},
    "Fischer, n = 6, `--no-symmetry`": ["fischer.devs", "--set=n=6", "--no-symmetry"],
    "the alternating-bit protocol": [str(EXAMPLES / "alternating_bit.devs"), "--deadlock"],
}


@one_core()
def verification(devsc: Path) -> None:
    text = (EXAMPLES / "fischer.devs").read_text(encoding="utf-8")
    Path("fischer.devs").write_text(text.replace("resolution 1s", "resolution 1ns"), encoding="utf-8")
    queue: Command = [simulator(devsc, "mm1"), "--quiet", "--set=customers=10000000"]
    heading("search", "vertices", "edges", "seconds", "÷ M/M/1 with 10,000,000 customers", "peak MB")
    for title, options in SEARCHES.items():
        command: Command = [devsc, "verify", *options]
        lines = subprocess.run(command, check=True, capture_output=True, text=True).stdout.splitlines()
        results = dict(line.split(": ") for line in lines)
        search, reference = side_by_side(command, queue)
        row(title, f"{int(results['vertices']):,}", f"{int(results['edges']):,}", f"{search.cpu_seconds:.2f}",
            f"{search.cpu_seconds / reference.cpu_seconds:.1f}", f"{search.megabytes:.0f}")
