"""The time from an edit to a running simulator."""
import subprocess
from pathlib import Path

from measure import HERE, heading, row, side_by_side

STAGE = """\
atomic Server#(service: time = 3s, room: 1.. = 4) {
  X { job: Job; }
  Y { done: Job; }
  S { waiting: list<Job>; dropped: 0..; }
  invariant len(waiting) <= room;
  watch length = len(waiting);
  ta = len(waiting) == 0 ? inf : max(service, 1s);
  δext job(j) {
    if len(waiting) == room { dropped += 1; keep; }
    waiting.push(Job(id: j.id + #, born: j.born));
    if len(waiting) > 1 { keep; }
  }
  λ { emit done(waiting[0]); }
  δint { waiting.pop_front(); }
}

coupled Stage#(n: int = 3) {
  X { job: Job; }
  Y { done: Job; }
  component server[i in 0..<n] = Server#(service: (i + 1) * 1s);
  job(j) -> server[j.id % n].job;
  for i in 0..<n { server[i].done -> done; }
}
"""


def line_of_stages(lines: int) -> Path:
    """A model of about so many lines, all of them used."""
    stages = range(lines // (STAGE.count("\n") + 2))
    text = "struct Job { id: int; born: time; }\n" + "".join(STAGE.replace("#", str(i)) for i in stages)
    text += "coupled Line {\n  X { job: Job; }\n" + "".join(f"  component s{i} = Stage{i}();\n" for i in stages)
    text += "  job -> s0.job;\n" + "".join(f"  s{i - 1}.done -> s{i}.job;\n" for i in stages[1:]) + "}\n"
    model = Path(f"line{lines}.devs")
    model.write_text(text, encoding="utf-8")
    return model


def compiling(devsc: Path) -> None:
    heading("model", "lines", "seconds to compile and link", "of processor time", "ms to start")
    for model in (HERE / "models/mm1.devs", HERE.parents[1] / "examples/alternating_bit.devs", line_of_stages(100),
                  HERE.parents[1] / "examples/emergency/emergency.devs", HERE / "models/hospital.devs",
                  line_of_stages(1000), line_of_stages(5000)):
        (compiled,) = side_by_side([devsc, model, "-o", "sim"])
        (started,) = side_by_side(["./sim", "--until=0"], rounds=10)
        row(model.name, str(len(model.read_text(encoding="utf-8").splitlines())), f"{compiled.seconds:.2f}",
            f"{compiled.cpu_seconds:.2f}", f"{started.seconds * 1000:.1f}")


def proofs(devsc: Path) -> None:
    heading("file", "obligations", "seconds of proofs and lints", "of processor time")
    root = HERE.parents[1]
    for model in sorted([*root.glob("examples/**/*.devs"), *root.glob("stdlib/**/*.devs")]):
        runs = [subprocess.check_output([devsc.with_name("bench_proofs"), model], text=True) for _ in range(5)]
        seconds, cpu_seconds, obligations = min(tuple(map(float, run.split())) for run in runs)
        row(str(model.relative_to(root)), f"{obligations:.0f}", f"{seconds:.3f}", f"{cpu_seconds:.3f}")
