"""Fails if a file includes a header of a layer that it may not use; see cmake/Layers.cmake.

Each line of the argument has a library, its layers and the libraries that it links, parted by tabs.
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

INCLUDE = re.compile(r'\s*#\s*include\s*["<](\w+)/')


def problems(declarations: str) -> Iterator[str]:
    layers: dict[str, list[Path]] = {}
    links: dict[str, list[str]] = {}
    for line in declarations.splitlines():
        library, folders, linked = line.split("\t")
        layers[library] = [Path(folder).resolve() for folder in folders.split(";")]
        links[library] = linked.split(";")

    def below(library: str) -> set[str]:
        used = [linked for linked in links[library] if linked in layers]
        return {folder.name for linked in used for folder in layers[linked]}.union(*map(below, used))

    known = {folder.name for folders in layers.values() for folder in folders}
    for library, own in layers.items():
        allowed = below(library)
        for folder in own:
            allowed.add(folder.name)
            for file in sorted([*folder.rglob("*.h"), *folder.rglob("*.cpp")]):
                for number, text in enumerate(file.read_text("utf-8").splitlines(), 1):
                    if (found := INCLUDE.match(text)) and found[1] in known - allowed:
                        yield f"{file}:{number}: error: the layer `{folder.name}` may not use `{found[1]}`"


if __name__ == "__main__":
    sys.exit("\n".join(problems(Path(sys.argv[1]).read_text("utf-8"))) or 0)
