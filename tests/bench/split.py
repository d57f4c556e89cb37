"""What a split run gains, and what its windows and its crossing messages cost. All with default options."""
import re
import subprocess
from pathlib import Path

from measure import Command, heading, row, side_by_side, simulator
from studies import DEFAULT

WORKLOADS = {"phold_delayed": "--until=100", "spiking": "--until=1"}


def on_ranks(count: int, *command: str) -> Command:
    return [*"mpirun --allow-run-as-root --oversubscribe --mca btl self,vader -n".split(), str(count), *command]


def errors_of(command: Command) -> str:
    return subprocess.run(command, capture_output=True, text=True, check=True).stderr


def seconds_of(*commands: Command, rounds: int = 3) -> list[float]:
    """Of the wall clock for the set-up and the run, which leaves out the time that MPI takes to start."""
    def once(command: Command) -> float:
        return sum(map(float, re.findall(r"_seconds: (.*)", errors_of([*command, "--summary"]))))

    return [min(runs) for runs in zip(*([once(command) for command in commands] for _ in range(rounds)))]


def count_of(key: str, command: Command) -> float:
    return float(re.findall(rf"^{key}: (.*)", errors_of([*command, "--summary"]), re.MULTILINE)[0])


def speed(devsc: Path) -> None:
    heading("workload", "seconds", "speed on 2 threads", "on 2 ranks", "messages that cross")
    for model, until in WORKLOADS.items():
        whole = [simulator(devsc, model, "--mpi", level=DEFAULT), until, "--stats=stats.csv"]
        one, threads, ranks = seconds_of(whole, [*whole, "--threads=2"], on_ranks(2, *whole))
        row(model, f"{one:.2f}", f"{one / threads:.2f}", f"{one / ranks:.2f}",
            f"{count_of('crossed', [*whole, '--threads=2']):.0%}")


def memory(devsc: Path, components: int = 4_000_000) -> None:
    command = [simulator(devsc, "phold_delayed", "--mpi", level=DEFAULT), f"--set=processes={components}", "--until=3"]
    whole = side_by_side(command, rounds=1)[0].megabytes
    peaks = errors_of(on_ranks(4, "/usr/bin/time", "--format=peak %M", *command))
    largest = max(map(int, re.findall(r"peak (\d+)", peaks))) / 1024
    heading("workload", "MB on one thread", "in the largest of 4 ranks", "share")
    row(f"phold_delayed, {components:,} components", f"{whole:.0f}", f"{largest:.0f}", f"{largest / whole:.0%}")


def overheads(devsc: Path) -> None:
    """Two components trade messages, so nearly all the time that a split adds goes on windows, or on crossing."""
    program = simulator(devsc, "rally", "--mpi", level=DEFAULT)
    heading("added by a split", "on 2 threads", "on 2 ranks")
    for title, balls, windows, unit in (("µs for a window", 1, 200_000, 1e6),
                                        ("ns for a crossing message", 5000, 400, 1e9)):
        whole = [program, f"--set=balls={balls}", f"--until={windows}"]
        one, *split = seconds_of(whole, [*whole, "--threads=2"], on_ranks(2, *whole))
        row(title, *(f"{(seconds - one / 2) * unit / (windows * balls):.1f}" for seconds in split))


def split(devsc: Path) -> None:
    speed(devsc)
    memory(devsc)
    overheads(devsc)
