"""The speed and memory of single runs."""
import subprocess
from pathlib import Path
from statistics import median_high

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

# The model, its top, the smallest size, the time to run until, and options in which {} is the size.
SHAPES = {
    "queueing network with struct messages": ("shapes", "Stations", 1_000, 1000, "--set=n={}"),
    "time-outs, nearly all cancelled": ("shapes", "Timeouts", 1_000, 1000, "--set=n={}"),
    "PHOLD, skewed delays": ("phold", "Phold", 10_000, 50, "--set=processes={} --set=delay=lognormal(1s,20s)"),
    "PHOLD, constant delay": ("phold", "Phold", 10_000, 100, "--set=processes={} --set=delay=uniform(1s,1s)"),
    "classic, all due at once": ("shapes", "Selected", 10_000, 100, "--set=n={}"),
    "one sender to all": ("shapes", "FanOut", 100_000, 50, "--set=n={}"),
    "all to one receiver": ("shapes", "FanIn", 100_000, 20, "--set=n={}"),
    "each to both neighbours": ("shapes", "Ring", 1_000, 1000, "--set=n={}"),
    "messages that carry lists": ("shapes", "Lists", 1_000, 500, "--set=n={}"),
}
LARGEST_SHAPE = 1_000_000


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
    heading("shape", "size", "ns a transition", "at 10 × the size", "time ×", "memory ×", "ns at 100 ×")
    for title, (model, top, size, until, options) in SHAPES.items():
        program = simulator(devsc, model, f"--top={top}")
        runs = [(size, until), (10 * size, until), (100 * size, until // 5)]
        commands = [quiet_run(program, f"{options.format(n)} --until={end}") for n, end in runs if n <= LARGEST_SHAPE]
        # The quickest runs would favour the small size, since only a short run fits into a quiet moment of the machine.
        small, large, *largest = side_by_side(*commands, rounds=7, choose=median_high)
        row(title, f"{size:,}", f"{small.nanoseconds:.1f}", f"{large.nanoseconds:.1f}",
            f"{large.cpu_seconds / small.cpu_seconds:.1f}", f"{large.megabytes / small.megabytes:.1f}",
            "".join(f"{cost.nanoseconds:.1f}" for cost in largest))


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
