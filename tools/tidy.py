"""Usage: tidy.py BUILD SOURCE...

Runs clang-tidy on every SOURCE. Those that the build compiles as one unity file are checked as one, which is many
times faster, as the standard headers are then read once a library.
"""
import json
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
# For sources that CMake does not compile itself: the runtime's bitcode, and what tests compile as they run.
PLAIN_FLAGS = ["--", "-std=c++20", f"-I{ROOT}/runtime", f"-I{ROOT}/runtime/include", f"-I{ROOT}/compiler"]


def members(unit: Path) -> set[Path]:
    """The sources that compiling this file compiles."""
    if not unit.name.startswith("unity_"):
        return {unit.resolve()}
    return {Path(name).resolve() for name in re.findall(r'#include "(.*)"', unit.read_text())}


def plan(build: Path, sources: set[Path]) -> list[list[str]]:
    """Arguments for runs that together check each source, the largest run first."""
    runs: list[tuple[int, list[str]]] = []
    unchecked = set(sources)
    for entry in json.loads((build / "compile_commands.json").read_text()):
        if covered := members(Path(entry["file"])) & unchecked:
            runs.append((sum(source.stat().st_size for source in covered), ["-p", str(build), entry["file"]]))
            unchecked -= covered
    runs += [(source.stat().st_size, [str(source), *PLAIN_FLAGS]) for source in unchecked]
    return [arguments for _, arguments in sorted(runs, reverse=True)]


def passes(arguments: list[str]) -> bool:
    # An included .cpp file counts as a header, so the header filter decides whether its findings are shown.
    own_files = f"--header-filter=^{re.escape(str(ROOT))}/(compiler|runtime|python|tests|examples)/"
    command = ["clang-tidy-22", "--quiet", f"--config-file={ROOT}/.clang-tidy", own_files, *arguments]
    result = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    if result.returncode != 0:
        print(result.stdout, flush=True)
    return result.returncode == 0


def main(build: str, *sources: str) -> int:
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        results = list(pool.map(passes, plan(Path(build), {Path(source).resolve() for source in sources})))
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
