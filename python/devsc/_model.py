import json
import os
import subprocess
import tempfile
import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from . import _native
from ._cache import LIBRARY, SIMULATOR, WARNINGS, compiled
from ._errors import Fault, ModelWarning
from ._options import OptionWriter
from ._simulation import Simulation, Time, load, prepare

if TYPE_CHECKING:
    import pandas


class Model:
    """Made by devsc.compile."""

    def __init__(self, folder: Path) -> None:
        self.library = folder / LIBRARY
        self.simulator = folder / SIMULATOR

    def start(self, /, *, seed: int = 1, replication: int = 1, warmup: Time | None = 0, max_steps: int | None = None,
              set: Mapping[str, object] | None = None, **parameters: object) -> Simulation:
        """Builds the network, at time 0. `set` serves parameters whose names these keywords have taken."""
        handle = prepare(self.library, {**(set or {}), **parameters})
        _native.start(handle, seed, replication, warmup, max_steps)
        return Simulation(handle, self.library)

    def load(self, snapshot: bytes | str | os.PathLike[str]) -> Simulation:
        """Goes on from what Simulation.save gave, or from the file that --save wrote."""
        return load(self.library, snapshot if isinstance(snapshot, bytes) else Path(snapshot).read_bytes())

    def experiment(self, /, **options: Any) -> "pandas.DataFrame":
        """Runs the simulator, with an option for each keyword, and gives its statistics."""
        if "stats" in options:
            raise ValueError("the statistics are the result of experiment(); save them with its to_csv()")
        with tempfile.TemporaryDirectory(prefix="devsc-") as folder:
            writer = OptionWriter(Path(folder), self._parameter_text)
            statistics = Path(folder) / "statistics.csv"
            arguments = [argument for keyword, value in {"quiet": True, **options, "stats": statistics}.items()
                         for argument in writer.arguments(keyword, value)]
            result = subprocess.run([self.simulator, *arguments], stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL,
                                    stderr=subprocess.PIPE, encoding="utf-8", errors="replace")
            if result.returncode != 0:
                kind = {2: ValueError, 3: Fault}.get(result.returncode, RuntimeError)
                raise kind(result.stderr.rstrip() or f"the simulator ended with status {result.returncode}")
            pass_on(result.stderr.rstrip())
            return read_statistics(statistics)

    def _parameter_text(self, name: str, value: object) -> str:
        return _native.parameter_text(prepare(self.library, {name: value}), name)


def compile(path: str | os.PathLike[str], *, top: str | None = None, options: Sequence[str] = ()) -> Model:
    """Compiles a model, or finds it in the cache. `options` are further arguments of devsc, such as "-O3"."""
    folder = compiled([os.path.abspath(path), *(["--top", top] if top else []), *options])
    pass_on((folder / WARNINGS).read_text(encoding="utf-8"))
    return Model(folder)


def pass_on(remarks: str) -> None:
    if remarks:
        warnings.warn(remarks, ModelWarning, stacklevel=3)


def read_statistics(path: Path) -> "pandas.DataFrame":
    import pandas  # slow, and not needed for stepping

    def unquoted(cell: object) -> object:
        return json.loads(cell) if isinstance(cell, str) and cell.startswith('"') and cell.endswith('"') else cell

    table = pandas.read_csv(path, keep_default_na=False, na_values=["", "nan"], float_precision="round_trip")
    for column in table.select_dtypes(object):
        table[column] = table[column].map(unquoted)
    return table
