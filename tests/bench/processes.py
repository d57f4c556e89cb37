"""Studies written as processes, and what each of very many waiting processes costs. All with default options."""
from pathlib import Path
from statistics import median_high

from measure import heading, one_core, row, side_by_side, simulator
from studies import DEFAULT

STUDIES = {
    "M/M/1 as two processes, 5,000,000 customers": ("mm1_processes", "--set=customers=5000000"),
    "an emergency department, 3,000 days": ("hospital", "--until=3000d"),
    "a job shop with set-ups, wear and a repairer, 8,000 days": ("jobshop", "--until=8000d"),
    "a fuel station, 4,200 days": ("fuel", "--until=4200d"),
    "a call centre with skills and retrials, 1,800 days": ("callcentre", "--set=days=1800"),
}
WAYS = ("for_a_time", "for_a_resource", "by_key", "with_patience", "for_a_message", "for_a_condition")
BYTES_OF_LOCALS = 8


@one_core()
def processes(devsc: Path) -> None:
    heading("study", "seconds", "with no statistics", "cost of statistics ×")
    for title, (model, options) in STUDIES.items():
        run = [simulator(devsc, model, level=DEFAULT), options, "--quiet"]
        full, bare = side_by_side([*run, "--stats=stats.csv"], run, rounds=5)
        row(title, f"{full.cpu_seconds:.2f}", f"{bare.cpu_seconds:.2f}", f"{full.cpu_seconds / bare.cpu_seconds:.1f}")
    crowd = simulator(devsc, "crowd", level=DEFAULT)
    heading("1,000,000 processes wait", "seconds", "time ÷ that of 100,000", "bytes each, beyond their locals")
    for way in WAYS:
        commands = [[crowd, "--quiet", f"--set=way={way}", f"--set=n={n}"] for n in (1, 100_000, 1_000_000)]
        alone, small, large = side_by_side(*commands, rounds=5, choose=median_high)
        row(f"`{way}`", f"{large.cpu_seconds:.2f}", f"{large.cpu_seconds / small.cpu_seconds:.1f}",
            f"{(large.megabytes - alone.megabytes) * 2**20 / 1_000_000 - BYTES_OF_LOCALS:.0f}")
