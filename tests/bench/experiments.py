"""How experiments scale with threads and replications, and --accept with the length of a segment."""
import subprocess
from pathlib import Path

from measure import Command, Cost, heading, row, side_by_side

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


def compare(title: str, costs: list[Cost]) -> None:
    first, second = costs
    row(title, f"{first.seconds:.2f} → {second.seconds:.2f}", f"{second.seconds / first.seconds:.2f}",
        f"{first.megabytes:.0f} → {second.megabytes:.0f}")


def accept(top: str, rows: int, poke_first: bool, last_row_is_wrong: bool) -> Command:
    """Every poke ties with an output."""
    with open(f"segment{rows}.csv", "w") as segment:
        for t in range(1, rows // 2 + 1):
            segment.write(f"{t},poke,\n{t},out,{t}\n" if poke_first else f"{t},out,{t - 1}\n{t},poke,\n")
        segment.write(f"{rows // 2 + 1},out,-1\n" * last_row_is_wrong)
    return [f"./{top}", f"--accept={segment.name}"]


def experiments(devsc: Path) -> None:
    Path("model.devs").write_text(MODEL, encoding="utf-8")
    for top in ("Counter", "Parallel"):
        subprocess.run([devsc, "model.devs", "--top", top, "-o", top], check=True)
    heading("change", "seconds", "time ×", "MB")
    long_runs = ["./Parallel", "--until=2e5", "--replications=100"]
    compare("100 replications: 2 threads → 1", side_by_side([*long_runs, "--threads=2"], [*long_runs, "--threads=1"]))
    compare("10,000 → 100,000 replications",
            side_by_side(*(["./Parallel", "--until=100", f"--replications={n}", "--runs=-"] for n in (10**4, 10**5))))
    for title, top, poke_first, wrong in [("parallel", "Parallel", False, False), ("classic", "Counter", False, False),
                                          ("classic, searched", "Counter", True, False),
                                          ("classic, rejected", "Counter", True, True)]:
        compare(f"`--accept`, {title}: 100,000 → 1,000,000 rows",
                side_by_side(*(accept(top, rows, poke_first, wrong) for rows in (10**5, 10**6)), status=int(wrong)))
