"""Differential equations: beside SciPy's LSODA at equal accuracy, as they grow, and beside the `qss` library."""
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from scipy.integrate import solve_ivp

from measure import heading, one_core, row, side_by_side, simulator
from studies import DEFAULT

Vector = list[float]
REPLICATIONS = 200  # of one solution, which alone takes less time than a process does to start


class Problem(NamedTuple):
    model: str
    start: Vector
    end: float
    rates: Callable[[float, Vector], Vector]
    jacobian: Callable[[float, Vector], list[Vector]]
    absolute_share: float  # of the relative tolerance, as in the model


PROBLEMS = {
    "Van der Pol, μ = 1000": Problem(
        "van_der_pol", [2, 0], 3000, lambda _, y: [y[1], 1000 * (1 - y[0] * y[0]) * y[1] - y[0]],
        lambda _, y: [[0, 1], [-2000 * y[0] * y[1] - 1, 1000 * (1 - y[0] * y[0])]], 1e-2),
    "Robertson": Problem(
        "robertson", [1, 0, 0], 400_000,
        lambda _, y: [-0.04 * y[0] + 1e4 * y[1] * y[2], 0.04 * y[0] - 1e4 * y[1] * y[2] - 3e7 * y[1] * y[1],
                      3e7 * y[1] * y[1]],
        lambda _, y: [[-0.04, 1e4 * y[2], 1e4 * y[1]], [0.04, -1e4 * y[2] - 6e7 * y[1], -1e4 * y[1]],
                      [0, 6e7 * y[1], 0]], 1e-6),
}


def by_scipy(problem: Problem, tolerance: float) -> tuple[float, float]:
    """The first unknown at the end, and the least processor time of five solutions. Python's start is left out."""
    times = []
    for _ in range(5):
        began = time.process_time()
        solution: Any = solve_ivp(problem.rates, (0, problem.end), problem.start, "LSODA", jac=problem.jacobian,
                                  rtol=tolerance, atol=tolerance * problem.absolute_share)
        times.append(time.process_time() - began)
    return float(solution.y[0, -1]), min(times)


def last_value(*command: str) -> float:
    return float(subprocess.run(command, capture_output=True, text=True, check=True).stdout.split(",")[-1])


def beside_scipy(devsc: Path) -> None:
    heading("problem", "LSODA's tolerance", "its error", "its ms", "devsc's tolerance", "its error", "its ms",
            "LSODA ÷ devsc")
    for title, problem in PROBLEMS.items():
        program = simulator(devsc, problem.model, level=DEFAULT)
        exact = by_scipy(problem, 1e-13)[0]
        for theirs in (1e-6, 1e-9):
            value, their_seconds = by_scipy(problem, theirs)
            their_error = abs(value / exact - 1)
            errors = {ours: abs(last_value(program, f"--set=tolerance={ours}") / exact - 1)
                      for ours in (10.0 ** -digits for digits in range(3, 13))}
            # The loosest from which on it is no worse, so that a lucky one does not count.
            ours = max(each for each in errors
                       if all(errors[finer] <= their_error for finer in errors if finer <= each))
            [cost] = side_by_side([program, f"--set=tolerance={ours}", f"--until={problem.end}", "--threads=1",
                                   f"--replications={REPLICATIONS}"], rounds=5)
            seconds = cost.cpu_seconds / REPLICATIONS
            row(title, f"{theirs:.0e}", f"{their_error:.0e}", f"{their_seconds * 1e3:.1f}", f"{ours:.0e}",
                f"{errors[ours]:.0e}", f"{seconds * 1e3:.2f}", f"{their_seconds / seconds:.0f}")


@one_core()
def equations(devsc: Path) -> None:
    beside_scipy(devsc)
    rod = simulator(devsc, "rod", level=DEFAULT)
    heading("heat along a rod of 10,000 cells", "seconds", "time ÷ that of 1,000")
    for title, is_refined in (("a longer rod", "false"), ("the same rod, and so 100 times as stiff", "true")):
        small, large = side_by_side(*([rod, f"--set=n={n}", f"--set=is_refined={is_refined}"] for n in (1000, 10_000)),
                                    rounds=5)
        row(title, f"{large.cpu_seconds:.2f}", f"{large.cpu_seconds / small.cpu_seconds:.1f}")

    neurons = [simulator(devsc, "neurons", level=DEFAULT), "--quiet", "--until=0.5s"]
    heading("10,000 neurons with 10 synapses each, for 0.5 s", "seconds", "bytes each", "with their synapses")
    for title, with_qss in (("`der`", "false"), ("`qss`", "true")):
        run = [*neurons, f"--set=with_qss={with_qss}"]
        alone, bare, whole = side_by_side([*run, "--set=n=1"], [*run, "--set=synapses=0"], run)
        row(title, f"{whole.cpu_seconds:.2f}",
            *(f"{(cost.megabytes - alone.megabytes) * 2**20 / 10_000:.0f}" for cost in (bare, whole)))


if __name__ == "__main__":
    equations(Path(sys.argv[1]))
