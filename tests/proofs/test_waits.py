"""What was true before a process was suspended is not taken to be true after it."""
import re
import unittest
from itertools import product

from harness import ScratchTest

# In each, `@` is reached at 2 s, and after something else has run at 1 s.
SUSPENSIONS = [
    "wait 2s; @", "wait until is_late; @", "receive letters; @", "seize gate; @", "seize gate { @ }", "nap(); @",
    "together { nap(); } @", "for _ in 1..2 { wait 1s; } @", "try { wait inf; } after 2s { @ }",
    "try { wait inf; } when is_late { @ }", "try { seize lathe by 2; wait inf; } preempted { @ }"]
# For each obligation: a test that makes it safe, the code that has it, what breaks it, and how the fault is worded.
HAZARDS = {
    "range": ("level < 3", "level += 1;", "level = 3;", "is outside the range"),
    "divisor": ("parts > 0", "result = div(6, parts);", "parts = 0;", "division by zero"),
    "index": ("len(items) > 0", "result = items[0];", "items.clear();", "index 0 is outside"),
    "invariant": ("used < 1", "used += 1;", "used = 1;", "invariant is false")}


def model(name: str, suspension: str, duty: str) -> str:
    test, use, spoil, _ = HAZARDS[duty]
    return f"""atomic {name}(by_process: bool) {{
  X {{ spoil; }}
  S {{ level: 0..3; parts: int = 1; items: list<int> = [1]; used: int; result: int; is_late: bool;
      letters: list<int>; }}
  resource gate = 0;
  resource lathe = 1;
  {"invariant used <= 1;" * (duty == "invariant")}
  s0 {{ start trust(); start wake(); if by_process {{ start meddle(); }} }}
  δext spoil {{ {spoil} }}
  process meddle() {{ wait 1s; {spoil} }}
  process nap() {{ wait 2s; }}
  process wake() {{ wait 2s; is_late = true; letters.push(1); gate.capacity = 1; seize lathe by 1; }}
  process trust() {{ if {test} {{ {suspension.replace("@", use)} }} }}
}}
"""


def program(cases: list[tuple[str, str]]) -> str:
    choices = "".join(f"if which == {i} {{ component m{i} = M{i}(by_process); spoil -> m{i}.spoil; }}\n"
                      for i in range(len(cases)))
    return ("".join(model(f"M{i}", *case) for i, case in enumerate(cases))
            + f"coupled Top(which: int = 0, by_process: bool = false) {{ X {{ spoil; }}\n{choices}}}\n")


class Waits(ScratchTest):
    def unproved(self, cases: list[tuple[str, str]]) -> set[tuple[int, str]]:
        listed = self.devsc("check", "--explain", self.write("m.devs", program(cases))).stdout
        return {(int(which), duty) for duty, which in re.findall(r": (?:open|witnessed): (\S+) in M(\d+):", listed)}

    def test_what_others_can_break_is_not_proved(self) -> None:
        cases = list(product(SUSPENSIONS, HAZARDS))
        self.assertEqual(self.unproved(cases), {(i, duty) for i, (_, duty) in enumerate(cases)})

    def test_it_is_proved_if_it_is_tested_again(self) -> None:
        cases = [(suspension.replace("@", f"if {HAZARDS[duty][0]} {{ @ }}"), duty)
                 for suspension, duty in product(SUSPENSIONS, HAZARDS)]
        self.assertEqual(self.unproved(cases), set())

    def test_optimised_code_meets_the_fault(self) -> None:
        cases = list(zip(SUSPENSIONS, [*HAZARDS] * len(SUSPENSIONS)))
        self.devsc(self.write("m.devs", program(cases)), "-O1", "-o", "sim")
        for which, (suspension, duty) in enumerate(cases):
            with self.subTest(suspension=suspension, duty=duty):
                run, fault = ["./sim", f"--set=which={which}", "--input=-"], HAZARDS[duty][3]
                self.call(*run)
                self.assertIn(fault, self.call(*run, stdin="1,spoil,\n", status=3).stderr)
                self.assertIn(fault, self.call(*run, "--set=by_process=true", status=3).stderr)


if __name__ == "__main__":
    unittest.main()
