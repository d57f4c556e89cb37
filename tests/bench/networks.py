"""What the births and deaths of members cost. All with default options and statistics."""
from pathlib import Path

from measure import Command, heading, one_core, row, side_by_side, simulator
from studies import DEFAULT

KINDS = {"atomic": "--set=nested=false", "coupled, with a delayed message": "--set=nested=true"}


@one_core()
def networks(devsc: Path, births: int = 3_000_000, many: int = 1_000_000) -> None:
    program = simulator(devsc, "turnover", level=DEFAULT)

    def run(kind: str, alive: int, count: int) -> Command:
        """A member lives for a second on average."""
        return [program, KINDS[kind], f"--set=alive={alive}", f"--until={count / alive}", "--stats=stats.csv",
                "--summary"]

    heading(f"{many // 100:,} members", f"MB after {births // 10:,} births", "after ten times as many", "×")
    for kind in KINDS:
        short, long = side_by_side(run(kind, many // 100, births // 10), run(kind, many // 100, births), rounds=1)
        row(kind, f"{short.megabytes:.1f}", f"{long.megabytes:.1f}", f"{long.megabytes / short.megabytes:.2f}")
    heading("a birth and a death", "ns among 1,000", f"among {many:,}", "×")
    for kind in KINDS:
        few, start, crowd = side_by_side(run(kind, 1000, births), run(kind, many, 0), run(kind, many, births))
        large = crowd._replace(cpu_seconds=crowd.cpu_seconds - start.cpu_seconds).nanoseconds
        row(kind, f"{few.nanoseconds:.0f}", f"{large:.0f}", f"{large / few.nanoseconds:.1f}")
