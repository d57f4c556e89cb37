"""A sum in a coupled model's invariant or watch must give what plain evaluation does, and evaluate few of its terms."""
import random
import subprocess
import unittest
from collections import Counter
from itertools import product

from harness import ScratchTest

# A `print` that the observer can reach keeps its sums plain, even if it never runs.
PLAIN, KEPT = "if false { print(x); } ", ""
NETWORK = """fn seen<T>(x: T) -> T {{ {prelude}return x; }}
fn below(n: int) -> list<int> {{ return [i for i in 0..<n]; }}
enum Kind {{ low, high }}
enum Note {{ nothing, about(whom: int, others: list<int>) }}

atomic Cell(n: int, risk: real) {{
  X {{ poke; }}
  Y {{ out; }}
  S {{
    next: time = draw(uniform_int(1, 40 * n)) * 1ms;
    on: bool; kind: Kind; level: int; big: int; divisor: int = 1; peer: int; wait: time;
    friends: list<int>; names: map<string, int>; note: Note;
  }}
  fn any() -> int {{ return draw(uniform_int(0, n - 1)); }}
  fn is_rare() -> bool {{ return draw(bernoulli(risk)); }}
  ta = next;
  λ {{ if on {{ emit out; }} }}
  δext poke {{ level += 1; keep; }}
  δint {{
    next = draw(uniform_int(0, 40 * n)) * 1ms;
    on = draw(bernoulli(0.5));
    kind = draw(bernoulli(0.5)) ? low : high;
    level = draw(uniform_int(-9, 9));
    big = draw(bernoulli(10 * risk)) ? draw(uniform_int(-1, 1)) * 4000000000000000000 : level;
    divisor = is_rare() ? 0 : 2;
    peer = is_rare() ? n : any();
    wait = draw(bernoulli(0.02)) ? inf : is_rare() ? 60000d : level * 1s;
    friends.push(any());
    if len(friends) > 3 {{ friends.pop_front(); }}
    names["k" + str(any() % 4)] = any();
    note = on ? about(any(), friends) : nothing;
  }}
}}

coupled Part(n: int, risk: real) {{
  component c[i in 0..<n] = Cell(n, risk);
  component grid[x in 0..<3, y in 0..<2] = Cell(n, risk);
  for i in 0..<n {{ let to = draw(uniform_int(0, n - 1)); c[i].out -> c[to].poke; }}
  let rows = [[0, 1], below(n), [n - 1]];
{observers}
}}

coupled Top(n: int = 5, risk: real = 0) {{
  component part[k in 0..<2] = Part(n, risk);
  watch all = seen(sum([sum([part[k].c[i].level for i in 0..<n]) for k in 0..<2]));
}}
"""
COUNTED = """extern fn counted(x: int) -> int;
atomic Cell(wait: time) { S { on: bool; } ta = on ? inf : wait; δint { on = true; } }
coupled Grid(n: int = 30) {
  component c[x in 0..<n, y in 0..<n] = Cell((x * n + y + 1) * 1s);
  invariant sum([counted(sum([counted(c[x, y].on ? 1 : 0) for y in 0..<n])) for x in 0..<n]) <= n * n;
  watch share = sum([counted(1) for i in 0..<n * n if c[div(i, n), i % n].on]) / sum([counted(i) for i in 0..<n]);
}
"""
COUNTER = """#include <stdint.h>
#include <stdio.h>
static long calls;
int64_t counted(int64_t x) { ++calls; return x; }
__attribute__((destructor)) static void report(void) { fprintf(stderr, "calls: %ld\\n", calls); }
"""
COUNTS = {"direct": "direct_steps", "prefetched": "prefetched_phases", "threaded": "threaded_phases"}


class Sums:
    """Makes random expressions over the cells."""

    def __init__(self, seed: int) -> None:
        self.chance = random.Random(seed)
        self.names = 0

    def head(self, known: str, depth: int) -> tuple[str, str]:
        """A loop head, and the index of a cell in each round. `known` is one from outside the loop."""
        self.names += 1
        v = f"v{self.names}"
        heads = [(f"{v} in 0..<n", v), (f"{v} in 1..n", f"{v} - 1"), (f"{v} in below(n)", v),
                 (f"{v} in 0..<c[{known}].peer", v), (f"{v} in c[{known}].friends", v),
                 (f"{v}, w{v} in c[{known}].names", f"(w{v} + len({v})) % n"), (f"{v} in Kind", f"ordinal({v})"),
                 (f"{v} in [r for r in rows]", f"{v}[len({v}) - 1]")]
        if depth > 0:
            heads.append((f"{v} in 0..<sum([c[u{v}].on for u{v} in 0..<n])", v))
        return self.chance.choice(heads)

    def total(self, known: str, depth: int, terms: str = "int") -> str:
        head, i = self.head(known, depth)
        choices = {"time": [f"c[{i}].wait", f"c[c[{i}].peer].wait"],
                   "int": [f"c[{i}].on", f"c[{i}].level * ({known})", f"c[{i}].big", f"div(7, c[{i}].divisor)",
                           f"c[c[{i}].peer].level", f"c[{i}].kind == high", f"len(rows[({i}) % 3])"]}[terms]
        term = self.number(i, depth - 1) if terms == "int" and depth > 0 else self.chance.choice(choices)
        condition = self.chance.choice(["", "", f" if c[{i}].on", f" if c[{i}].divisor != 0"])
        return f"sum([{term} for {head}{condition}])"

    def number(self, known: str, depth: int) -> str:
        a, b = (self.total(known, depth) for _ in range(2))
        self.names += 1
        m = f"m{self.names}"
        return self.chance.choice([
            a, f"{a} - {b}", f"(c[{known}].on && {a} > 0 || {b} > 3 ? 1 : 2)",
            f"max([{self.total(m, depth)} for {m} in 0..<2])",
            f"(match c[{known}].note {{ about({m}, o{m}) => {self.total(m, depth)} + "
            f"sum([c[j].level * len(o{m}) for j in o{m}]), nothing => 0 }})"])

    def observers(self) -> str:
        lines = [f"watch plain{k} = seen({self.number('0', k % 2)});" for k in range(6)]
        lines += [f"watch each[e in 0..<2] = seen({self.number('e', 0)}) weight sum([c[i].on for i in 0..<n]);",
                  f"watch waits = seen(min({self.total('1', 0, 'time')}, 1d));",
                  "watch lit = seen(sum([sum([grid[x, y].on for y in 0..<2]) for x in 0..<3]) / 6);",
                  f"invariant seen({self.number('1', 0)} != 17 || risk == 0);"]
        return "\n".join("  " + line for line in lines)


class KeptSums(ScratchTest):
    def outcome(self, simulator: str, *options: str) -> tuple[list[str], Counter[str]]:
        """The statistics or the fault of a run, and how often each path was taken."""
        result = subprocess.run([simulator, *options, "--until=8", "--summary", "--stats=-"], cwd=self.folder,
                                capture_output=True, encoding="utf-8", timeout=300, check=False)
        self.assertIn(result.returncode, (0, 3), result.stderr)
        errors = result.stderr.splitlines()
        summary = dict(line.split(": ") for line in errors if line.count(": ") == 1)
        errors = [line for line in errors if not line.partition(":")[0].endswith(("_seconds", *COUNTS.values()))]
        return result.stdout.splitlines() + errors, Counter({path: int(summary[key]) for path, key in COUNTS.items()})

    def test_random_sums_agree_with_plain_evaluation(self) -> None:
        taken: Counter[str] = Counter()
        written = ""
        for model in range(4):
            observers = Sums(model).observers()
            for name, prelude, level in (("plain", PLAIN, "-O0"), ("kept", KEPT, "-O2")):
                self.write("model.devs", NETWORK.format(prelude=prelude, observers=observers))
                self.assertEqual("kept_sum" in self.devsc("model.devs", "--emit=ir").stdout, name == "kept")
                self.devsc("model.devs", level, "-o", name)
            for seed, n, risk in product(range(6), (2, 9), (0, 0.002, 0.03)):
                options = (f"--seed={seed}", f"--set=n={n}", f"--set=risk={risk}")
                expected, _ = self.outcome("./plain", *options, "--step-method=general")
                written += "\n".join(expected)
                for path in ("general", *COUNTS):
                    with self.subTest(model=model, options=options, path=path):
                        found, counts = self.outcome("./kept", *options, "--threads=2", f"--step-method={path}")
                        self.assertEqual(found, expected)
                        taken += counts
        self.assertEqual(set(taken), set(COUNTS))
        for sign in ("part[1],each[1],", "int overflow", "division by zero", "is outside `c`", "invariant is false"):
            self.assertIn(sign, written)

    def test_only_the_terms_that_changed_are_evaluated(self) -> None:
        self.call("clang-22", "-c", self.write("counter.c", COUNTER))
        self.devsc(self.write("counted.devs", COUNTED), "counter.o", "-o", "counted")
        n = 30
        of_invariant, of_watch = (n * n + n) + 2 * n * n, n + n * n
        self.assertEqual(self.call("./counted").stderr, f"calls: {of_invariant}\n")
        self.assertEqual(self.call("./counted", "--stats=-").stderr, f"calls: {of_invariant + of_watch}\n")


if __name__ == "__main__":
    unittest.main()
