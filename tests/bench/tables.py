"""Reading large tables."""
from datetime import datetime, timedelta
from pathlib import Path

from measure import heading, one_core, row, side_by_side, simulator

ROWS = 1_000_000
# In the second, no row tells the day from the month until the 13th, so reading starts again there.
FORMS = {"2026-03-02 08:15:00": "%Y-%m-%d %H:%M:%S", "02/03/2026 08:15:00": "%d/%m/%Y %H:%M:%S"}


@one_core()
def tables(devsc: Path) -> None:
    program = simulator(devsc, "dated_log", level="-O2")
    start = datetime(2026, 3, 2, 8, 15)
    heading(f"a log of {ROWS:,} rows, with dates such as", "seconds", "MB")
    for title, form in FORMS.items():
        lines = (f"{n},{start + timedelta(seconds=30 * n):{form}},{n % 90}.5\n" for n in range(ROWS))
        Path("log.csv").write_text("id,came,stay (min)\n" + "".join(lines), encoding="utf-8")
        [cost] = side_by_side([program, "--set=log=@log.csv"])
        row(title, f"{cost.cpu_seconds:.2f}", f"{cost.megabytes:.0f}")
