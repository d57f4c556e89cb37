"""Makes the archive and the wheel: an installed prefix, with every library that it needs but the shared glibc."""
import argparse
import platform
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

GLIBC = re.compile(r"lib(c|m|dl|rt|pthread)\.so\.\d+|.*ld-linux.*")
METADATA = """Metadata-Version: 2.1
Name: devsc
Version: {version}
Summary: Compiles DEVS models to native simulators, runs experiments on them and steps them
License: MIT; the licences of the libraries that it carries are in share/doc/devsc
Requires-Python: >=3.11
Requires-Dist: pandas>=1.5
"""
WHEEL = """Wheel-Version: 1.0
Generator: devsc
Root-Is-Purelib: false
Tag: cp311-abi3-manylinux_{glibc}_{machine}
"""


def call(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def source_package(library: Path) -> str:
    """As licenses/SOURCES has it."""
    owner = call("dpkg-query", "--search", f"*/{library.parent.name}/{library.name}").partition(": ")[0]
    return call("dpkg-query", "--show", "--showformat=${source:Package}=${source:Version}", owner)


def add_static_libraries(prefix: Path) -> None:
    for link in list((prefix / "lib/devsc/static").iterdir()):
        original = link.resolve()
        link.unlink()
        shutil.copyfile(original, link)


def add_shared_libraries(prefix: Path) -> None:
    folder = prefix / "lib/devsc/shared"
    folder.mkdir()
    licensed = (prefix / "share/doc/devsc/licenses/SOURCES").read_text().split()
    for name, path in re.findall(r"(\S+) => (.*) \(0x", call("ldd", prefix / "bin/devsc")):
        if GLIBC.fullmatch(name):
            continue
        if (source := source_package(Path(path).resolve())) not in licensed:
            sys.exit(f"{path} comes from {source}, whose licence is not installed; "
                     "list its package in cmake/Licenses.cmake, or run cmake again if it was upgraded")
        shutil.copyfile(path, folder / name)


def write_archive(prefix: Path, version: str, output: Path) -> None:
    name = f"devsc-{version}-linux-{platform.machine()}"
    call("tar", "--create", "--gzip", "--file", output / f"{name}.tar.gz", "--sort=name", "--owner=0", "--group=0",
         "--mode=go=rX", f"--transform=s,^{prefix.name},{name},", "--directory", prefix.parent, prefix.name)


def write_wheel(prefix: Path, version: str, output: Path) -> None:
    """Takes the prefix apart. An installer puts it together again, with the environment as the prefix."""
    root = prefix.with_name("wheel")
    data, info = root / f"devsc-{version}.data", root / f"devsc-{version}.dist-info"
    data.mkdir(parents=True)
    info.mkdir()
    (prefix / "lib/python3/dist-packages/devsc").rename(root / "devsc")
    (prefix / "bin").rename(data / "scripts")
    shutil.copy(prefix / "share/doc/devsc/LICENSE", info)
    prefix.rename(data / "data")
    (info / "METADATA").write_text(METADATA.format(version=version))
    # Whatever was built here, the static libraries too, may need all of this machine's glibc.
    glibc = platform.libc_ver()[1].replace(".", "_")
    (info / "WHEEL").write_text(WHEEL.format(glibc=glibc, machine=platform.machine()))
    call(sys.executable, "-m", "wheel", "pack", root, "--dest-dir", output)


def main() -> None:
    writers = {"archive": write_archive, "wheel": write_wheel}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="the build folder")
    parser.add_argument("output", type=Path, help="the folder to write to")
    parser.add_argument("--only", choices=writers)
    arguments = parser.parse_args()
    arguments.output.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        prefix = Path(scratch, "prefix")
        call("cmake", "--install", arguments.build, "--strip", "--prefix", prefix)
        add_static_libraries(prefix)
        add_shared_libraries(prefix)
        version = call(prefix / "bin/devsc", "--version").split()[1]
        for name, write in writers.items():
            if arguments.only in (None, name):
                write(prefix, version, arguments.output)


if __name__ == "__main__":
    main()
