"""Proofs and lints in networks with families and delays."""
import re
import unittest

from harness import ROOT, ScratchTest

EARLY = "atomic Early { S { born: time = now; } invariant born < 5s; }\n"
BLOCKS = """
atomic Once(wait: time) { Y { out; } S { sent: bool; } ta = sent ? inf : wait; λ { emit out; } δint { sent = true; } }
atomic Late { X { in; } S { heard: time = 2s; } δext in { heard = now; } invariant heard >= 2s; }
atomic Echo { X { in; } Y { out; } S { owed: bool = true; } ta = owed ? 0s : inf;
  δext in { owed = true; } λ { emit out; } δint { owed = false; } }
"""


class Families(ScratchTest):
    def verdicts(self, text: str) -> list[str]:
        return re.findall(r": (\w+): invariant", self.devsc("check", "--explain", self.write("m.devs", text)).stdout)

    def warnings(self, items: str) -> list[str]:
        model = self.write("m.devs", BLOCKS + f"coupled M {{ component go = Once(1s); {items} }}")
        return re.findall(r"// allow: ([a-z-]+)", self.devsc("check", model).stderr)

    def test_a_member_may_start_at_any_time(self) -> None:
        self.assertEqual(self.verdicts(EARLY + "coupled M { component e = Early(); }"), ["proved"])
        self.assertEqual(self.verdicts(EARLY + "coupled M { component e[int]: Early; }"), ["open"])
        self.assertEqual(self.verdicts(EARLY + "coupled Box { component e = Early(); }"
                                       "coupled M { component box[int]: Box; }"), ["open"])

    def test_so_may_one_with_processes(self) -> None:
        early = EARLY.replace("invariant", "s0 { start p(); } process p() { wait 1s; } invariant")
        self.assertEqual(self.verdicts(early + "coupled M { component e = Early(); }"), ["proved"])
        self.assertEqual(self.verdicts(early + "coupled M { component e[int]: Early; }"), ["open"])

    def test_a_start_that_is_illegal_only_at_time_zero(self) -> None:
        young = "atomic Young { S { born: time = now; } invariant born > 0s; }"
        self.devsc("check", self.write("m.devs", young + "coupled M { component y = Young(); }"), status=1)
        self.devsc("check", "--deny-warnings", self.write("m.devs", young + "coupled M { component y[int]: Young; }"))

    def test_a_delay_is_not_taken_for_none(self) -> None:
        self.assertEqual(self.warnings("component late = Late(); go.out -> late.in;"), ["can-fail"])
        self.assertEqual(self.warnings("component late = Late(); go.out -> late.in after 1s;"), [])

    def test_duplicate_couplings(self) -> None:
        for items, count in [("go.out -> e[0].in after 1s; go.out -> e[0].in after 1s;", 1),
                             ("go.out -> e[0].in after 1s; go.out -> e[0].in after 2s; go.out -> e[0].in;", 0),
                             ("go.out -> e[0].in, new e[0](), delete e[0];", 0),
                             ("go.out -> e[0].in; go.out -> e[0].in for j in e;", 0),
                             ("go.out -> e[j].in, e[j].in for j in e;", 1)]:
            with self.subTest(items):
                self.assertEqual(self.warnings("component e[int]: Echo; " + items), ["duplicate-coupling"] * count)

    def test_a_model_with_a_family_of_itself_is_quiet(self) -> None:
        self.devsc("check", "--deny-warnings", ROOT / "tests/fuzz/seeds/families.devs")


if __name__ == "__main__":
    unittest.main()
