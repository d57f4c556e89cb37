"""Writes keywords as the simulator's options. It goes by the shape of a value, so a new option needs nothing here."""
import csv
import json
import os
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any

from ._values import is_date, is_duration, is_frame, rows_of, simplify

# Other options take a list by being repeated.
COMMA_SEPARATED = {"columns"}


def text_of(value: object, is_nested: bool = False) -> str:
    """As segments write it. Text that stands alone is left as it is, so that it can be of any type."""
    match plain := simplify(value):
        case None:
            return "none"
        case bool():
            return str(plain).lower()
        case str():
            return json.dumps(plain) if is_nested else str(plain)
        case list():
            return "[" + ", ".join(text_of(item, True) for item in plain) + "]"
        case dict():
            return "{" + ", ".join(f"{name}: {text_of(item, True)}" for name, item in plain.items()) + "}"
    return str(plain)


def cell_text(value: object) -> str:
    """A duration says that it is in seconds, as its column may have another unit."""
    return "" if value is None else text_of(value) + ("s" if is_duration(value) else "")


def is_compound(value: object) -> bool:
    return isinstance(simplify(value), list | dict)


def are_flat_rows(items: list[Any]) -> bool:
    """Whether they are dicts with the same names, and nothing nested."""
    return bool(items) and all(isinstance(row, dict) and row.keys() == items[0].keys() and len(row) > 0
                               and all(isinstance(name, str) and not is_compound(cell) for name, cell in row.items())
                               for row in items)


class OptionWriter:
    def __init__(self, folder: Path, parameter_text: Callable[[str, object], str]) -> None:
        """Tables go in the folder. `parameter_text` writes a value as the type of that parameter asks."""
        self.folder = folder
        self.parameter_text = parameter_text
        self.table_count = 0

    def arguments(self, keyword: str, value: object) -> Iterator[str]:
        option = "--" + keyword.replace("_", "-")
        if value is True:
            yield option
        elif value is not None and value is not False:
            yield from (f"{option}={text}" for text in self.texts(keyword, value))

    def texts(self, keyword: str, value: object) -> list[str]:
        if keyword == "scenarios" and not isinstance(value, str | os.PathLike):
            return [self.table(keyword, self.scenarios(simplify(value)))]
        if is_frame(value):
            return [self.table(keyword, value)]
        plain = simplify(value)
        if isinstance(plain, dict):
            write = {"set": self.setting, "sweep": self.choices}.get(keyword, lambda _, item: text_of(item))
            return [f"{name}={write(name, item)}" for name, item in plain.items()]
        if not isinstance(plain, list):
            return [text_of(plain)]
        if any(map(is_compound, plain)):
            return [self.table(keyword, plain)]
        texts = [text_of(item) for item in plain]
        return [",".join(texts)] if keyword in COMMA_SEPARATED else texts

    def scenarios(self, rows: Any) -> list[object]:
        """From rows, or from a dict of them by name. A table in a cell gets a file of its own."""
        if isinstance(rows, dict):
            if not all(isinstance(row, Mapping) for row in rows.values()):
                raise ValueError("a dict of scenarios gives each name a dict of parameters")
            rows = [{"scenario": name, **row} for name, row in rows.items()]

        def cell(name: str, value: object) -> object:
            return self.setting(name, value) if str(name).isidentifier() and is_compound(value) else value

        return [{name: cell(name, value) for name, value in row.items()} if isinstance(row, dict) else row
                for row in map(simplify, rows)]

    def setting(self, name: str, value: object) -> str:
        if is_frame(value):
            return "@" + self.table(name, value)
        plain = simplify(value)
        if isinstance(plain, list):
            # A file has no limit on its length, as an argument has.
            items = [simplify(item) for item in plain]
            if are_flat_rows(items):
                return "@" + self.table(name, items)
            if items and (all(type(item) in (int, float) for item in items) or all(map(is_date, plain))):
                return "@" + self.table(name, [{"value": item} for item in items])
        return self.parameter_text(name, plain) if is_compound(plain) else text_of(plain)

    def choices(self, name: str, values: object) -> str:
        plain = simplify(values)
        if not isinstance(plain, list):
            return text_of(plain)
        return ",".join(self.parameter_text(name, item) if is_compound(item) or isinstance(item, str) and "," in item
                        else text_of(item) for item in map(simplify, plain))

    def table(self, name: str, table: Any) -> str:
        """Writes a DataFrame, dicts, or rows of cells with no header, and gives the path."""
        rows: list[Any] = [simplify(row) for row in (rows_of(table) if is_frame(table) else table)]
        if rows and all(isinstance(row, dict) for row in rows):
            header = list(dict.fromkeys(column for row in rows for column in row))
            rows = [header, *([row.get(column) for column in header] for row in rows)]
        elif is_frame(table):
            rows = [list(table.columns)]
        self.table_count += 1
        path = self.folder / f"{name if name.isidentifier() else 'table'}-{self.table_count}.csv"
        with path.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows(map(cell_text, row) for row in rows)
        return str(path)
