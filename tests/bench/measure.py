"""Runs programs side by side and says what they cost."""
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from resource import RUSAGE_CHILDREN, getrusage
from typing import NamedTuple

HERE = Path(__file__).resolve().parent
Command = Sequence[str | Path]


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float
    transitions: int  # as `--summary` prints them; a confluent one counts twice

    @property
    def nanoseconds(self) -> float:
        """Of processor time, for a transition."""
        return self.cpu_seconds * 1e9 / self.transitions


def children_cpu_seconds() -> float:
    usage = getrusage(RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def run_once(command: Command, status: int) -> Cost:
    with tempfile.TemporaryFile("w+") as errors:
        began, cpu_before = time.perf_counter(), children_cpu_seconds()
        # Measured by a small parent, since a child's peak starts at its parent's.
        result = subprocess.run(["/usr/bin/time", "--quiet", "--format=%M", *command], stdout=subprocess.DEVNULL,
                                stderr=errors)
        seconds, cpu_seconds = time.perf_counter() - began, children_cpu_seconds() - cpu_before
        errors.seek(0)
        text = errors.read()
    if result.returncode != status:
        sys.exit(f"{' '.join(map(str, command))} exited with {result.returncode}:\n{text}")
    counts = re.findall(r"^(internal|external|confluent): (\d+)$", text, re.MULTILINE)
    transitions = sum(int(count) * (2 if kind == "confluent" else 1) for kind, count in counts)
    return Cost(seconds, cpu_seconds, int(text.split()[-1]) / 1024, transitions)


def side_by_side(*commands: Command, rounds: int = 3, status: int = 0,
                 choose: Callable[[Sequence[Cost]], Cost] = min) -> list[Cost]:
    """One run of each, by default the quickest. They take turns, so that a slow spell of the machine falls on all."""
    costs = [[run_once(command, status) for command in commands] for _ in range(rounds)]
    return [choose(runs) for runs in zip(*costs)]


@contextmanager
def one_core() -> Iterator[None]:
    """Keeps the programs that are started on one core, since the cores of a shared machine can differ by half."""
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)


def simulator(devsc: Path, model: str, *options: str, level: str = "-O3") -> str:
    """Compiles a model of models/ into the current folder, once."""
    program = "./" + "".join([model, level, *options])
    if not Path(program).exists():
        command: Command = [devsc, HERE / f"models/{model}.devs", level, *options, "-o", program]
        if (result := subprocess.run(command, capture_output=True, text=True)).returncode != 0:
            sys.exit(result.stderr)
    return program


def heading(*columns: str) -> None:
    print("\n| " + " | ".join(columns) + " |\n|---" + "|--:" * (len(columns) - 1) + "|")


def row(*cells: str) -> None:
    print("| " + " | ".join(cells) + " |", flush=True)
