"""Saving and loading a million components. All with default options."""
from pathlib import Path

from measure import heading, one_core, row, side_by_side, simulator
from studies import DEFAULT

COMPONENTS = 1_000_000


@one_core()
def snapshots(devsc: Path) -> None:
    program = simulator(devsc, "phold_delayed", level=DEFAULT)
    run = [program, f"--set=processes={COMPONENTS}", "--until=1.5"]
    plain, saving, loading = side_by_side(run, [*run, "--save=a.snap"], [program, "--resume=a.snap", "--until=1.5"],
                                          rounds=5, choose=lambda runs: min(runs, key=lambda cost: cost.cpu_seconds))
    heading("workload", "seconds to save", "to build and load", "MB in the file", "memory × to save", "to load")
    row(f"phold_delayed, {COMPONENTS:,} components", f"{saving.cpu_seconds - plain.cpu_seconds:.2f}",
        f"{loading.cpu_seconds:.2f}", f"{Path('a.snap').stat().st_size / 2**20:.0f}",
        f"{saving.megabytes / plain.megabytes:.2f}", f"{loading.megabytes / plain.megabytes:.2f}")
