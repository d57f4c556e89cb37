"""Version 1 of devs_sim.h through ctypes, as it was released for people to copy. It must keep working unchanged."""
import ctypes
import itertools
import json
from collections.abc import Iterator
from ctypes import POINTER, byref, c_char_p, c_double, c_int, c_int64, c_size_t, c_uint64, c_void_p
from pathlib import Path
from typing import Any, NamedTuple, Self

NEVER = 2**63 - 1
OK, END, MISUSE, FAULT, NO_MEMORY = 0, 1, -1, -2, -3
FIGURES = ("mean", "sd", "min", "p50", "p90", "p99", "max")


class Fault(Exception):
    """The run has entered the illegal state, or reached a limit."""


class Output(NamedTuple):
    time: int
    port: str
    value: Any


class COutput(ctypes.Structure):
    _fields_ = [("time", c_int64), ("port", c_char_p), ("value", c_char_p), ("json", c_char_p)]


class CStatistic(ctypes.Structure):
    _fields_ = [("model", c_char_p), ("name", c_char_p), ("count", c_uint64), *((name, c_double) for name in FIGURES)]


# The result, then the arguments.
SIGNATURES: dict[str, list[Any]] = {
    "version": [c_int],
    "model": [c_char_p],
    "ticks_per_second": [c_int64],
    "create": [c_void_p],
    "destroy": [None, c_void_p],
    "error": [c_char_p, c_void_p],
    "set": [c_int, c_void_p, c_char_p, c_char_p],
    "collect_statistics": [c_int, c_void_p, c_int64],
    "set_max_steps": [c_int, c_void_p, c_uint64],
    "start": [c_int, c_void_p, c_uint64, c_uint64],
    "inject": [c_int, c_void_p, c_int64, c_char_p, c_char_p],
    "next_time": [c_int, c_void_p, POINTER(c_int64)],
    "run_until": [c_int, c_void_p, c_int64],
    "now": [c_int, c_void_p, POINTER(c_int64)],
    "read_output": [c_int, c_void_p, POINTER(POINTER(COutput))],
    "read_print": [c_int, c_void_p, POINTER(c_char_p)],
    "statistic": [c_int, c_void_p, c_size_t, POINTER(POINTER(CStatistic))],
    "fault": [c_char_p, c_void_p],
}


def load(path: str | Path) -> ctypes.CDLL:
    """Opens the result of `devsc --emit=lib`."""
    library = ctypes.CDLL(str(Path(path).resolve()))
    for name, (result, *arguments) in SIGNATURES.items():
        function = getattr(library, f"devs_sim_{name}")
        function.restype, function.argtypes = result, arguments
    return library


class Simulation:
    """One run. Times are in ticks, of which a second has `second`. A call that is refused raises ValueError."""

    def __init__(self, library: ctypes.CDLL) -> None:
        self.library = library
        self.second: int = library.devs_sim_ticks_per_second()
        self.handle: int | None = library.devs_sim_create()
        if self.handle is None:
            raise MemoryError

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.library.devs_sim_destroy(self.handle)
        self.handle = None

    def call(self, name: str, *arguments: object) -> bool:
        """Calls devs_sim_NAME, and gives False for DEVS_END."""
        status: int = getattr(self.library, f"devs_sim_{name}")(self.handle, *map(c_argument, arguments))
        if status < 0:
            kind = {MISUSE: ValueError, FAULT: Fault, NO_MEMORY: MemoryError}.get(status, RuntimeError)
            raise kind(self.library.devs_sim_error(self.handle).decode(errors="replace"))
        return status == OK

    def set(self, parameter: str, value: str) -> None:
        self.call("set", parameter, value)

    def collect_statistics(self, warmup: int = 0) -> None:
        self.call("collect_statistics", warmup)

    def start(self, seed: int = 1, replication: int = 1) -> None:
        self.call("start", seed, replication)

    def inject(self, time: int, port: str, value: str = "") -> None:
        self.call("inject", time, port, value)

    def run_until(self, time: int) -> bool:
        """False once the model has called stop()."""
        return self.call("run_until", time)

    def next_time(self) -> int:
        time = c_int64()
        self.call("next_time", byref(time))
        return time.value

    def now(self) -> int:
        time = c_int64()
        self.call("now", byref(time))
        return time.value

    def outputs(self) -> Iterator[Output]:
        """Takes those that have not been read."""
        output = POINTER(COutput)()
        while self.call("read_output", byref(output)):
            yield Output(output[0].time, output[0].port.decode(), json.loads(output[0].json))

    def prints(self) -> Iterator[str]:
        line = c_char_p()
        while self.call("read_print", byref(line)):
            yield (line.value or b"").decode()

    def statistics(self) -> dict[str, dict[str, float]]:
        """The figures of each watch and tally, by names such as `Shop.till.length`."""
        found, statistic = {}, POINTER(CStatistic)()
        for index in itertools.count():
            if not self.call("statistic", index, byref(statistic)):
                break
            record = statistic[0]
            found[f"{record.model.decode()}.{record.name.decode()}"] = {
                name: getattr(record, name) for name in ("count", *FIGURES)}
        return found


def c_argument(argument: object) -> object:
    """ctypes would silently cut text at a NUL, and wrap a time that is too large."""
    if isinstance(argument, int) and not -2**63 <= argument < 2**64:
        raise ValueError(f"{argument} does not fit in 64 bits")
    if isinstance(argument, str) and "\0" in argument:
        raise ValueError("write a NUL in a string as \\u0000")
    return argument.encode() if isinstance(argument, str) else argument
