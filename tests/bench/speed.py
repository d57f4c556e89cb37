"""The speed and memory of single runs."""
import subprocess
from pathlib import Path

from measure import HERE, Command, heading, one_core, row, side_by_side, simulator

STANDARD = {
    "DEVStone LI": ("devstone", "--set=shape=LI --set=width=1000 --set=depth=1000"),
    "DEVStone HI": ("devstone", "--set=shape=HI --set=width=400 --set=depth=400"),
    "DEVStone HO": ("devstone", "--set=shape=HO --set=width=400 --set=depth=400"),
    "DEVStone HOmod": ("devstone", "--set=shape=HOmod --set=width=40 --set=depth=40"),
    "PHOLD, 1,024": ("phold", "--set=processes=1024 --until=4000"),
    "PHOLD, 1,000,000": ("phold", "--set=processes=1000000 --until=4"),
    "M/M/1": ("mm1", "--set=customers=10000000"),
    "Life": ("life", "--set=side=500 --until=400"),
}
# The program in systemc/ and its arguments.
SYSTEMC = {"PHOLD, 1,024": ("phold", "1024", "4000"), "M/M/1": ("mm1", "10000000")}

# The model, its top, the smaller size, and options in which {} is the size.
SHAPES = {
    "queueing network with struct messages": ("shapes", "Stations", 1_000, "--set=n={} --until=1000"),
    "time-outs, nearly all cancelled": ("shapes", "Timeouts", 1_000, "--set=n={} --until=1000"),
    "PHOLD, skewed delays": ("phold", "Phold", 10_000, "--set=processes={} --set=delay=lognormal(1s,20s) --until=50"),
    "PHOLD, constant delay": ("phold", "Phold", 10_000, "--set=processes={} --set=delay=uniform(1s,1s) --until=100"),
    "classic, all due at once": ("shapes", "Selected", 10_000, "--set=n={} --until=100"),
    "one sender to all": ("shapes", "FanOut", 100_000, "--set=n={} --until=50"),
    "all to one receiver": ("shapes", "FanIn", 100_000, "--set=n={} --until=20"),
    "messages that carry lists": ("shapes", "Lists", 1_000, "--set=n={} --until=500"),
}


def quiet_run(program: str, options: str) -> Command:
    return [program, *options.split(), "--quiet", "--summary"]


def systemc_run(name: str, *arguments: str) -> Command:
    program = f"./systemc-{name}"
    # Debian builds the library for C++17, and a program must match.
    subprocess.run(["clang++-22", "-std=c++17", "-O3", HERE / f"systemc/{name}.cpp", "-lsystemc", "-o", program],
                   check=True)
    return [program, *arguments]


@one_core()
def standard(devsc: Path) -> None:
    heading("workload", "transitions", "ns a transition", "MB", "SystemC ÷ devsc")
    for title, (model, options) in STANDARD.items():
        peer = [systemc_run(*SYSTEMC[title])] if title in SYSTEMC else []
        ours, *theirs = side_by_side(quiet_run(simulator(devsc, model), options), *peer)
        row(title, f"{ours.transitions:,}", f"{ours.nanoseconds:.1f}", f"{ours.megabytes:.0f}",
            "".join(f"{cost.nanoseconds / ours.nanoseconds:.1f}" for cost in theirs))


@one_core()
def shapes(devsc: Path) -> None:
    heading("shape", "size", "ns a transition", "at 10 × the size", "time ×", "memory ×")
    for title, (model, top, size, options) in SHAPES.items():
        program = simulator(devsc, model, f"--top={top}")
        small, large = side_by_side(*(quiet_run(program, options.format(n)) for n in (size, 10 * size)), rounds=5)
        row(title, f"{size:,}", f"{small.nanoseconds:.1f}", f"{large.nanoseconds:.1f}",
            f"{large.cpu_seconds / small.cpu_seconds:.1f}", f"{large.megabytes / small.megabytes:.1f}")


def threads(devsc: Path) -> None:
    busy = simulator(devsc, "busy")
    sample_work = 1000
    (sample,) = side_by_side(quiet_run(busy, f"--set=depth=10 --set=work={sample_work}"))
    work = round(sample_work * 10_000 / sample.nanoseconds)
    runs = {"DEVStone with 10 µs of work": quiet_run(busy, f"--set=work={work}")}
    for title in ("DEVStone HI", "PHOLD, 1,024", "M/M/1", "Life"):
        model, options = STANDARD[title]
        runs[title] = quiet_run(simulator(devsc, model), options)
    heading("workload", "speed with 2 threads ÷ with 1")
    for title, command in runs.items():
        one, two = side_by_side([*command, "--threads=1"], [*command, "--threads=2"], rounds=7)
        row(title, f"{one.seconds / two.seconds:.2f}")
