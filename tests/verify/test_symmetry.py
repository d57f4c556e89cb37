"""On random arrays of like components, a search by symmetry must give the verdict of a search without.

SEEDS=100:500 in the environment tries those seeds instead.
"""
import os
import unittest
from random import Random

from harness import DEVSC, ScratchTest

SEEDS = range(*map(int, os.environ.get("SEEDS", "0:25").split(":")))
PHASES = 4


def array_text(seed: int) -> str:
    """Peers that broadcast their names, keep the first or the last that they hear, and act on whether it is theirs."""
    random = Random(seed)

    def by_phase(values: list[str]) -> str:
        return "match phase { " + ", ".join(f"{phase} => {value}" for phase, value in enumerate(values)) + " }"

    def onwards(phase: int) -> str:
        test = random.choice(["true", "true", "heard == id", "heard == 0", "heard != id"])
        return f"{test} ? {(phase + 1) % PHASES} : {random.choice([0, phase])}"

    lifespans = ["inf", *(random.choice(["0s", "1s", "2s", "2s", "3s", "5s"]) for _ in range(PHASES - 1))]
    pokes = [onwards(phase) if phase == 0 or random.random() < 0.2 else "phase" for phase in range(PHASES)]
    sends = by_phase(["-1", "id", *(random.choice(["-1", "-1", "0"]) for _ in range(PHASES - 2))])
    a, b, c = random.sample(range(3), 3)
    rule = random.choice([f"peer[{a}].phase != 3 || peer[{b}].phase != {random.randint(1, 3)}",
                          f"peer[{a}].phase != 3 || peer[{b}].phase != 3 || peer[{c}].phase != {random.randrange(4)}",
                          "sum([peer[i].phase == 3 for i in 0..<3]) < 2"])
    return f"""resolution {random.choice(["1s", "1ms"])};
atomic Peer(id: 1..3) {{
  X {{ poke; name: 0..3; }}
  Y {{ out: 0..3; }}
  S {{ phase: 0..<{PHASES}; heard: 0..3; }}
  ta = {by_phase(lifespans)};
  δext poke {{ let next = {by_phase(pokes)}; if next == phase {{ keep; }} phase = next; }}
  δext name(other) {{ if {random.choice(["true", "true", "heard == 0 || other == 0"])} {{ heard = other; }} keep; }}
  λ {{ if phase == 1 {{ emit out(id); }} else if ({sends.replace("id", "1")}) == 0 {{ emit out(0); }} }}
  δint {{ phase = {by_phase([onwards(phase) for phase in range(PHASES)])}; }}
}}
coupled Top {{
  X {{ poke[3]; }}
  component peer[i in 0..<3] = Peer(i + 1);
  for i in 0..<3 {{
    poke[i] -> peer[i].poke;
    for j in 0..<3 {{ if {random.choice(["true", "true", "i != j"])} {{ peer[i].out -> peer[j].name; }} }}
  }}
  invariant {rule};
}}
"""


class Symmetry(ScratchTest):
    def results(self, *options: str) -> dict[str, str]:
        lines = self.call("sh", "-c", '"$0" verify m.devs --deadlock "$@"; echo "exit: $?"', DEVSC, *options).stdout
        return dict(line.split(": ") for line in lines.splitlines())

    def test_the_verdict_is_the_same(self) -> None:
        outcomes = set()
        for seed in SEEDS:
            with self.subTest(seed=seed):
                self.write("m.devs", array_text(seed))
                reduced, whole = self.results(), self.results("--no-symmetry")
                outcomes.add((whole["exit"], "symmetric" in reduced))
                for key in "legal", "legitimate", "deadlock", "exit":
                    self.assertEqual(reduced.get(key), whole.get(key), key)
        self.assertLessEqual({("0", True), ("1", False)}, outcomes, "the arrays are too alike to show much")
        self.assertLessEqual({status for status, _ in outcomes}, {"0", "1"})


if __name__ == "__main__":
    unittest.main()
