"""Usage: snapshot_seeds.py DEVSC FOLDER. Writes the first inputs of the fuzzer of snapshots."""
import subprocess
import sys
import tempfile
from pathlib import Path

MODELS = Path(__file__).resolve().parent.parent / "snapshots"
RUNS = ["--until=0", "--until=3", "--until=9 --every=4 --set=docks=1", "--until=2 --replications=2 --sweep=docks=1,2"]


def main() -> None:
    devsc, corpus = sys.argv[1], Path(sys.argv[2])
    with tempfile.TemporaryDirectory() as folder:
        simulator, snapshot = Path(folder) / "sim", Path(folder) / "a.snap"
        subprocess.run([devsc, MODELS / "harbour.devs", "-O0", "-o", simulator], check=True, capture_output=True)
        for number, options in enumerate(RUNS):
            subprocess.run([simulator, f"--input={MODELS}/calls.csv", f"--save={snapshot}", *options.split()],
                           check=True, capture_output=True)
            contents = subprocess.run(["lz4", "-dc", snapshot], check=True, capture_output=True).stdout
            header, end = contents.index(b"\x8a\xa5model"), contents.rindex(b"\x81\xa6frames")
            (corpus / f"seed{number}").write_bytes(contents[header:end])
        (corpus / "whole").write_bytes(snapshot.read_bytes())


if __name__ == "__main__":
    main()
