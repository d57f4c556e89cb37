"""Writes docs/library.md from the comments in stdlib/, or with --check fails if that page is out of date.

It reads the library's own layout: an opening comment, then declarations that have one parameter, port, field or
statistic to a line, each below its `///` comment. One that has no comment is an error. A module's
`export import`s are followed, and what is `private` is left out.
"""
import argparse
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import takewhile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
LIBRARY = ROOT / "stdlib"
PAGE = ROOT / "docs/library.md"
INTRODUCTION = """# The standard library

<!-- `./dev docs` writes this page from the comments in stdlib/. -->

`import queueing;` makes a module's names visible, and `import queueing as q;` gives `q.Fifo`. The modules are
written in the language, in [stdlib/](../stdlib), and pass `--strict`. [Examples](examples.md) shows them at work, and
[Experiments](experiments.md) how to get the results of a `watch` or `tally`.

A block says so if it [can be verified](verify.md#the-library), provided that its distributions have
[finitely many outcomes](verify.md#draws).
"""
DECLARATION = re.compile(r"(atomic|coupled|struct|enum|fn|const) (\w+)(<[\w, ]+>)?")
EXPORT = re.compile(r'export import (?:"(.+)"|(\w+));')
STATISTIC = re.compile(r"  (watch|tally) (\w+)")
GROUPS = {"  X {": "input", "  Y {": "output"}
GROUP_ENDS = ("  }", ")", "}")


@dataclass
class Declaration:
    name: str
    title: str
    text: str
    rows: list[str] = field(default_factory=list)
    conditions: list[str] = field(default_factory=list)

    def add_row(self, kind: str, code: str, comment: list[str]) -> None:
        self.rows.append(f"| {kind} | `{code}` | {' '.join(comment)} |")

    def markdown(self) -> str:
        parts = [f"### {self.name}", f"`{self.title}`", self.text]
        if self.rows:
            parts.append("\n".join(["| kind | name | meaning |", "|---|---|---|", *self.rows]))
        if self.conditions:
            parts.append("Requires " + " and ".join(f"`{condition}`" for condition in self.conditions) + ".")
        return "\n\n".join(parts) + "\n"


def commented_lines(path: Path) -> Iterator[tuple[int, str, list[str]]]:
    """Each line of code with its number and the `///` comment above it."""
    comment: list[str] = []
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
        if line.lstrip().startswith("///"):
            comment.append(line.strip().removeprefix("///").strip())
        else:
            yield number, line, comment
            comment = []


def public_lines(path: Path) -> Iterator[tuple[int, str, list[str]]]:
    """The commented lines that belong to no private declaration."""
    is_private = False
    for number, line, comment in commented_lines(path):
        if line[:1].isalpha():
            is_private = line.startswith("private ")
        if not is_private:
            yield number, line, comment


def offered_files(path: Path, seen: set[Path]) -> Iterator[Path]:
    """The file and those that it exports, at any depth, each once."""
    if path in seen:
        return
    seen.add(path)
    yield path
    for _, line, _ in commented_lines(path):
        if export := EXPORT.match(line):
            target = path.parent / export[1] if export[1] else LIBRARY / f"{export[2]}.devs"
            yield from offered_files(target.resolve(), seen)


def declarations(path: Path) -> list[Declaration]:
    found: list[Declaration] = []
    group = ""
    for number, line, comment in public_lines(path):
        head, statistic = DECLARATION.match(line), STATISTIC.match(line)
        member = group and not line.startswith(GROUP_ENDS)
        if (head or statistic or member) and not comment:
            sys.exit(f"{path}:{number}: error: this needs a `///` comment")
        if head:
            found.append(Declaration(head[2], line if head[1] == "enum" else head[0], "\n".join(comment)))
            group = "parameter" if line.endswith("(") else "field" if head[1] == "struct" else ""
        elif statistic:
            found[-1].add_row(statistic[1], statistic[2], comment)
        elif member:
            found[-1].add_row(group, line.strip(" ,;"), comment)
        elif line.startswith(") -> "):
            found[-1].title += "(…" + line.removesuffix(" {")
            group = ""
        elif line.startswith("  requires "):
            found[-1].conditions.append(line.removeprefix("  requires ").removesuffix(";"))
        else:
            group = GROUPS.get(line, "")
    return found


def opening_comment(path: Path) -> str:
    lines = takewhile(lambda line: line.startswith("//"), path.read_text(encoding="utf-8").splitlines())
    return "".join(line.removeprefix("//").strip() + "\n" for line in lines)


def page() -> str:
    contents, sections = "| module | holds |\n|---|---|\n", []
    for path in sorted(LIBRARY.glob("*.devs")):
        found = [each for file in offered_files(path, set()) for each in declarations(file)]
        links = ", ".join(f"[{each.name}](#{each.name.lower()})" for each in found)
        contents += f"| [{path.stem}](#{path.stem}) | {links} |\n"
        sections += [f"## {path.stem}\n", opening_comment(path), *(each.markdown() for each in found)]
    return "\n".join([INTRODUCTION, contents, *sections])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="compare instead of writing")
    if not parser.parse_args().check:
        PAGE.write_text(page(), encoding="utf-8")
    elif PAGE.read_text(encoding="utf-8") != page():
        sys.exit(f"{PAGE} is out of date: run ./dev docs")


if __name__ == "__main__":
    main()
