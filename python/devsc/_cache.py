"""Runs the compiler, unless what it would write is kept already."""
import hashlib
import json
import os
import re
import shutil
import subprocess
import tempfile
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from ._errors import CompileError

LIBRARY, SIMULATOR, WARNINGS = "libmodel.so", "simulator", "warnings.txt"


def find_compiler() -> Path:
    installed_with_package = (Path(__file__).parent / "../../../../bin/devsc").resolve()
    names = [os.environ["DEVSC"]] if os.environ.get("DEVSC") else [str(installed_with_package), "devsc"]
    for name in names:
        if found := shutil.which(name):
            return Path(found).resolve()
    raise FileNotFoundError(f"cannot find the compiler `{names[-1]}`; put devsc on the PATH, or its path in DEVSC")


def cache_folder() -> Path:
    caches = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    return Path(os.environ.get("DEVSC_CACHE") or caches / "devsc").resolve()


def run_compiler(*command: str | Path) -> subprocess.CompletedProcess[str]:
    result = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8", errors="replace")
    if result.returncode != 0:
        raise CompileError(result.stderr.rstrip() or f"the compiler ended with status {result.returncode}")
    return result


def digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:32]


def content_key(recipe: str, files: Sequence[str]) -> str:
    return digest(recipe, [(file, hashlib.sha256(Path(file).read_bytes()).hexdigest()) for file in files])


def files_in_rule(depfile: str) -> list[str]:
    """What the first rule of a depfile depends on."""
    words = re.findall(r"(?:\\.|\S)+", depfile.replace("\\\n", " ").partition("\n")[0])
    return [re.sub(r"\\([ :#])|\$(\$)", r"\1\2", word) for word in words[1:]]


def build(command: Sequence[str], folder: Path) -> list[str]:
    """Gives the files that were read. The library and the simulator are built together, so that they agree."""
    began = time.time_ns()
    with ThreadPoolExecutor() as pool:
        library = pool.submit(run_compiler, *command, "--emit=lib", "-o", folder / LIBRARY)
        simulator = run_compiler(*command, "-o", folder / SIMULATOR, "--depfile", folder / "rule.d")
        library.result()
    (folder / WARNINGS).write_text(simulator.stderr.rstrip(), encoding="utf-8")
    files = files_in_rule(os.fsdecode((folder / "rule.d").read_bytes()))
    for file in files:
        if began < os.stat(file).st_ctime_ns <= time.time_ns():
            raise CompileError(f"{file} changed while it was being compiled; try again")
    return files


def compiled(arguments: Sequence[str]) -> Path:
    """The folder that holds the library, the simulator and the warnings for this command line."""
    compiler, cache = find_compiler(), cache_folder()
    # The size and date tell apart two builds of one version.
    stamp = compiler.stat()
    recipe = digest(run_compiler(compiler, "--version").stdout, stamp.st_size, stamp.st_mtime_ns, arguments,
                    os.getcwd())
    listing = cache / f"{recipe}.json"
    try:
        folder = cache / content_key(recipe, json.loads(listing.read_text()))
    except (OSError, ValueError):
        pass  # it was never compiled, or an import has gone
    else:
        if is_whole(folder):
            return folder

    cache.mkdir(mode=0o700, parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=cache) as scratch:
        draft = Path(scratch)
        files = build([str(compiler), *arguments], draft)
        (draft / listing.name).write_text(json.dumps(files))
        folder = cache / content_key(recipe, files)
        folder.mkdir(exist_ok=True)
        # Each file appears in one step, so that any number of processes may share the cache.
        for name in (LIBRARY, SIMULATOR, WARNINGS):
            (draft / name).replace(folder / name)
        (draft / listing.name).replace(listing)
    return folder


def is_whole(folder: Path) -> bool:
    return all((folder / name).exists() for name in (LIBRARY, SIMULATOR, WARNINGS))
