"""A network without inputs has one run, so `devsc verify` must call it illegal just if the simulator fails.

These networks are tiny, so LLVM inlines and leaves unused what it keeps apart in those of test_property.py.
SEEDS=100:500 in the environment tries those seeds instead.
"""
import os
import unittest
from collections.abc import Sequence
from random import Random

from harness import DEVSC, ScratchTest

SEEDS = range(*map(int, os.environ.get("SEEDS", "0:20").split(":")))
ALL_STATES_SEEN = 15**3 + 1  # seconds: each of at most 3 components has 3 phases, and 5 values of its timer


def closed_network(seed: int) -> str:
    random = Random(seed)
    count = random.randint(1, 3)

    def by_phase(values: Sequence[str]) -> str:
        return "match s { " + ", ".join(f"{phase} => {random.choice(values)}" for phase in range(3)) + " }"

    def anyone() -> str:
        return f"c{random.randrange(count)}"

    models = [f"""atomic A{i} {{
  X {{ b; }} Y {{ q; }} S {{ s: 0..<3; }}
  ta = {by_phase(["1s", "2s", "5s", "inf"])};
  δext b {{ s = {by_phase("012s")}; }}
  λ {{ if s == {random.randrange(3)} {{ emit q; }} }}
  δint {{ s = {by_phase("012")}; }}
}}
""" for i in range(count)]
    components = [f"component c{i} = A{i}();" for i in range(count)]
    couplings = dict.fromkeys(f"{anyone()}.q -> {anyone()}.b;" for _ in range(count))
    invariant = f"invariant {anyone()}.s != {random.randint(1, 2)};"
    return "\n".join([*models, "coupled Top {", *components, *couplings, invariant, "}\n"])


class ClosedNetworks(ScratchTest):
    def test_the_verdict_is_that_of_the_run(self) -> None:
        verdicts = set()
        for seed in SEEDS:
            with self.subTest(seed=seed):
                model = self.write("network.devs", closed_network(seed))
                said = self.call("sh", "-c", '"$0" verify "$1"; echo "exit: $?"', DEVSC, model).stdout.splitlines()
                is_legal = "legal: yes" in said
                self.assertLessEqual({"exit: 0"} if is_legal else {"legal: no", "exit: 1"}, set(said))
                self.devsc("run", model, "-O0", "--until", str(ALL_STATES_SEEN), status=0 if is_legal else 3)
                verdicts.add(is_legal)
        self.assertEqual(verdicts, {False, True}, "the networks are too alike to show much")


if __name__ == "__main__":
    unittest.main()
