"""Studies built from the library, and ordinary code that must not slow down as it grows. All with default options."""
from pathlib import Path
from statistics import median_high

from measure import heading, one_core, row, side_by_side, simulator

DEFAULT = "-O2"
# The model and its options.
STUDIES = {
    "M/M/1 from `Source`, `Station` and `Sink`, 1,000,000 customers": ("station", ""),
    "a clinic with priorities, shifts, patience and beds, 2,000 days": ("clinic", "--until=2000d"),
    "a line of 20 machines that block and break down, 60 days": ("line", "--until=60d"),
}
PATTERNS = ("through_a_local", "through_a_function", "through_a_map", "dead_copy", "first_of_a_map", "first_of_a_heap",
            "take_in_a_loop", "text_length", "insert_in_the_middle")
STRUCT_MESSAGE = """struct Wide {{ {fields} }}
atomic Node(first: bool) {{
  X {{ in: Wide; }}
  Y {{ out: Wide; }}
  S {{ held: Wide; holds: bool = first; }}
  ta = holds ? 1s : inf;
  δext in(wide) {{ held = wide; held.f0 += 1; holds = true; }}
  λ {{ emit out(held); }}
  δint {{ holds = false; }}
}}
coupled Pair {{
  component a = Node(true);
  component b = Node(false);
  a.out -> b.in;
  b.out -> a.in;
}}
"""


@one_core()
def studies(devsc: Path) -> None:
    heading("study", "seconds", "with no statistics", "cost of statistics ×", "on general steps ×")
    for title, (model, options) in STUDIES.items():
        run = [simulator(devsc, model, level=DEFAULT), *options.split(), "--quiet"]
        measured = [*run, "--stats=stats.csv"]
        full, bare, general = side_by_side(measured, run, [*measured, "--step-method=general"], rounds=7)
        row(title, f"{full.cpu_seconds:.2f}", f"{bare.cpu_seconds:.2f}", f"{full.cpu_seconds / bare.cpu_seconds:.1f}",
            f"{general.cpu_seconds / full.cpu_seconds:.1f}")


def struct_message(fields: int) -> Path:
    model = Path(f"struct{fields}.devs")
    text = STRUCT_MESSAGE.format(fields=" ".join(f"f{index}: int;" for index in range(fields)))
    model.write_text(text, encoding="utf-8")
    return model


@one_core()
def cliffs(devsc: Path) -> None:
    collections, invariants, sums = (simulator(devsc, model, level=DEFAULT)
                                     for model in ("collections", "invariants", "sums"))
    sized = {f"`{pattern}`": (100_000, [[collections, f"--set=pattern={pattern}", f"--set=n={n}"]
                                        for n in (100_000, 1_000_000)]) for pattern in PATTERNS}
    sized["an invariant for each pair of neighbours"] = (
        10_000, [[invariants, "--until=20", f"--set=n={n}"] for n in (10_000, 100_000)])
    sized["a watch and an invariant that sum over all the components"] = (
        10_000, [[sums, "--until=20", "--stats=-", f"--set=n={n}"] for n in (10_000, 100_000)])
    sized["compiling a struct of so many fields as a message"] = (
        400, [[str(devsc), str(struct_message(n)), "-o", "sim"] for n in (400, 4000)])
    heading("code", "size", "seconds", "time × at 10 × the size")
    for title, (size, commands) in sized.items():
        small, large = side_by_side(*commands, rounds=7, choose=median_high)
        row(title, f"{size:,}", f"{small.cpu_seconds:.3f}", f"{large.cpu_seconds / small.cpu_seconds:.1f}")
