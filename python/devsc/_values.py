"""Reduces the many classes that hold data to None, bool, int, float, str, list and dict."""
import dataclasses
import datetime
import enum
import os
import sys
from collections.abc import Iterable, Mapping
from typing import Any


def is_frame(value: object) -> bool:
    # Importing pandas is slow, and whoever has a DataFrame has done it.
    return "pandas" in sys.modules and isinstance(value, sys.modules["pandas"].DataFrame)


def is_date(value: Any) -> bool:
    return isinstance(value, datetime.date) or hasattr(value, "dtype") and value.dtype.kind == "M" and value.ndim == 0


def is_duration(value: Any) -> bool:
    return (isinstance(value, datetime.timedelta)
            or hasattr(value, "dtype") and value.dtype.kind == "m" and value.ndim == 0)


def rows_of(frame: Any) -> list[dict[str, object]]:
    """A named index counts as columns, and a missing cell is None."""
    if any(name is not None and name not in frame.columns for name in frame.index.names):
        frame = frame.reset_index()
    if not frame.columns.is_unique:
        raise ValueError(f"two columns of a table are called {frame.columns[frame.columns.duplicated()][0]!r}")
    return [{name: None if missing else cell for name, cell, missing in zip(frame.columns, cells, gaps)}
            for cells, gaps in zip(frame.itertuples(index=False, name=None), frame.isna().to_numpy())]


def simplify(value: Any) -> Any:
    """Converts the outermost level only."""
    if value is None or type(value) in (bool, int, float, str, list, dict):
        return value
    if isinstance(value, enum.Enum):
        return value.name
    if isinstance(value, datetime.timedelta):
        return value / datetime.timedelta(seconds=1)
    if isinstance(value, datetime.date | datetime.time):
        return value.isoformat()
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if is_frame(value):
        return rows_of(value)
    if dataclasses.is_dataclass(value):
        return {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    if hasattr(value, "_asdict"):
        return dict(value._asdict())
    if hasattr(value, "dtype") and hasattr(value, "tolist"):
        # NumPy would give its nanoseconds as plain ints.
        if value.dtype.kind in "mM" and value.ndim == 0:
            return simplify(value.astype(f"{value.dtype.kind}8[us]").tolist())
        return list(value) if value.dtype.kind in "mM" else value.tolist()
    for base, built_in in ((str, str), (int, int), (float, float), (Mapping, dict), (Iterable, list)):
        if isinstance(value, base) and not isinstance(value, bytes):
            return built_in(value)
    raise TypeError(f"a model cannot take a value of the class {type(value).__name__}")
