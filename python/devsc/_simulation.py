"""One run, stepped in this process."""
import math
from collections.abc import Mapping
from datetime import timedelta
from pathlib import Path
from typing import Any, Self, TypeAlias

from . import _native
from ._errors import Fault
from ._values import simplify

Time: TypeAlias = float | str | timedelta
"""Seconds, text such as "5min", or a timedelta."""
Output: TypeAlias = tuple[float, str, Any]
"""The time in seconds, the port and the value."""

FIGURES = ("count", "mean", "sd", "min", "p50", "p90", "p99", "max")


def prepare(library: Path, parameters: Mapping[str, object]) -> "_native.Handle":
    handle = _native.create(str(library), simplify, Fault)
    for name, value in parameters.items():
        _native.set(handle, name, value)
    return handle


def load(library: Path, snapshot: bytes) -> "Simulation":
    handle = prepare(library, {})
    _native.load(handle, snapshot)
    return Simulation(handle, library)


class Simulation:
    """Made by Model.start or Model.load. A call that is refused raises ValueError, and changes nothing."""

    def __init__(self, handle: "_native.Handle", library: Path) -> None:
        self._handle = handle
        self._library = library
        self._is_closed = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        """Frees the memory now, and not when the object is collected."""
        if not self._is_closed:
            _native.close(self._handle)
            self._is_closed = True

    def inject(self, time: Time, port: str, value: object = None) -> None:
        """Schedules an input for now or later."""
        _native.inject(self._handle, time, port, value)

    def run_until(self, time: Time = math.inf) -> list[Output]:
        """Runs every step up to and including that time, and takes the outputs."""
        return _native.run_until(self._handle, time)

    def outputs(self) -> list[Output]:
        """Takes the outputs of a run that a fault or Ctrl-C cut short."""
        return _native.outputs(self._handle)

    def prints(self) -> list[str]:
        """Takes the lines that the model has printed."""
        return _native.prints(self._handle)

    def statistics(self) -> dict[str, dict[str, float]]:
        """The figures of each watch and tally as they stand, by names such as `Shop.till.length`."""
        measured = _native.statistics(self._handle)
        if measured is None:
            raise ValueError("there are no statistics, as the simulation was started with warmup=None")
        return {f"{path}.{name}": dict(zip(FIGURES, figures)) for path, name, figures in measured}

    def save(self) -> bytes:
        """A snapshot, for Model.load or --resume. It has the inputs that are yet to arrive."""
        return _native.save(self._handle)

    def clone(self) -> "Simulation":
        """Another simulation, which goes on as this one would."""
        return load(self._library, self.save())

    def reseed(self, seed: int, replication: int = 1) -> None:
        """Gives every random stream a new future. The statistics begin anew."""
        _native.reseed(self._handle, seed, replication)

    @property
    def now(self) -> float:
        return _native.now(self._handle)

    @property
    def next_time(self) -> float:
        """When a component is next due or an input arrives, or else math.inf."""
        return _native.next_time(self._handle)

    @property
    def stopped(self) -> bool:
        """Whether the model has called stop()."""
        return _native.has_stopped(self._handle)
