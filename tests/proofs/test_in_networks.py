"""Under a coupled top, a warning shows what a run of that network does."""
import re
import unittest
from pathlib import Path

from harness import ScratchTest

QUIET = Path(__file__).with_name("quiet")
BLOCKS = """
atomic Table { X { in: int; } S { hits: list<int> = repeat(0, 4); } δext in(i) { hits[i] += 1; } }
atomic Picky { X { in: int; } S { level: 0..9; } δext in(v) { if v == 4242 { level = v; } } }
atomic Beacon { X { in; } S { seen: int; } ta = 5s; δext in { seen += 1; } }
atomic Caller { X { in; ack; } Y { out; } S { calling: bool; } ta = calling ? 0s : inf;
  δext in { calling = true; } δext ack { calling = false; } λ { emit out; } }
atomic Echo { X { in; } Y { out; } S { owed: bool; } ta = owed ? 0s : inf;
  δext in { owed = true; } λ { emit out; } δint { owed = false; } }
atomic Send(gap: time, value: int, step: int = 0) { Y { out: int; } S { next: int = value; } requires gap > 0s;
  ta = gap; λ { emit out(next); } δint { next += step; } }
"""


class InNetworks(ScratchTest):
    def expect(self, top: str, *codes: str) -> str:
        errors = self.devsc("check", self.write("m.devs", BLOCKS + top).name).stderr
        with self.subTest(top):
            self.assertEqual(re.findall(r"// allow: ([a-z-]+)", errors), list(codes))
            self.assertEqual(self.devsc("check", "--explain", "m.devs").stderr, errors)
        return errors

    def expect_pair(self, sender: str, receiver: str, *codes: str, more: str = "") -> str:
        return self.expect(f"coupled M {{ component s = {sender}; component r = {receiver}; s.out -> r.in; {more} }}",
                           *codes)

    def test_correct_models_are_quiet(self) -> None:
        self.assertEqual(self.devsc("check", "--deny-warnings", *sorted(QUIET.glob("*.devs"))).stderr, "")

    def test_the_rest_is_left_to_explain_and_strict(self) -> None:
        model = QUIET / "index_in_its_network.devs"
        self.assertIn("witnessed: index in Table", self.devsc("check", "--explain", model).stdout)
        self.assertRegex(self.devsc("check", "--strict", model, status=1).stderr,
                         r"(?s)a run of Table\(n: 4\).*no run of the network was found")

    def test_a_fault_needs_a_sender(self) -> None:
        self.expect_pair("Send(1s, 3)", "Table()")
        self.expect_pair("Send(1s, 4)", "Table()", "can-fail")
        self.expect_pair("Send(1s, 4242)", "Picky()", "can-fail")

    def test_a_long_story_keeps_its_ends(self) -> None:
        errors = self.expect_pair("Send(1s, 4200, 1)", "Picky()", "can-fail")
        self.assertRegex(errors, r"`M.r` in a run of M\(\):\n +at 0s +start .*\n +\.\.\. 28 more events\n +at 29s ")
        self.assertRegex(errors, r"at 43s +input in\(4242\) +fails here")

    def test_a_late_fault_is_found_behind_a_quick_clock(self) -> None:
        self.expect_pair("Send(1s, 4)", "Table()", "can-fail", more="component quick = Send(500us, 0);")

    def test_the_top_may_be_sent_anything(self) -> None:
        top = "coupled M {{ X {{ in: {}; }} component r = {}(); {}; }}"
        self.expect(top.format("int", "Table", "in -> r.in"), "can-fail")
        self.expect(top.format("int", "Picky", "in -> r.in"), "can-fail")
        self.expect(top.format("0..3", "Table", "in -> r.in"))
        self.expect(top.format("0..4241", "Picky", "in -> r.in"))
        self.expect(top.format("int", "Table", "in(v) -> r.in(v % 4)"))
        self.expect(top.format("int", "Picky", "in(v) -> r.in when v < 10"))

    def test_other_values_of_a_switch_are_tried(self) -> None:
        top = """coupled M(far: bool = false) {
                   component s = Send(1s, far ? 4 : 0); component r = Table(); s.out -> r.in; }"""
        self.assertIn("M(far: true)", self.expect(top, "can-fail"))

    def test_the_help_proposes_no_draw_at_start_up(self) -> None:
        model = self.write("m.devs", BLOCKS + "coupled M { component s = Send(2min + exponential(3min), 0); }")
        errors = self.devsc("check", model, status=1).stderr
        self.assertIn("would be made only once", errors)
        self.assertNotIn("write `draw", errors)

    def test_a_restart_needs_a_running_timer(self) -> None:
        self.expect_pair("Send(2s, 0)", "Beacon()", "timer-restart")
        self.expect_pair("Send(5s, 0)", "Beacon()")

    def test_a_cycle_that_the_network_breaks(self) -> None:
        self.expect_pair("Send(1s, 0)", "Caller()", "zero-time-cycle")
        self.expect_pair("Send(1s, 0)", "Caller()", more="component e = Echo(); r.out -> e.in; e.out -> r.ack;")

    def test_a_network_too_large_to_build(self) -> None:
        crowd = "component crowd[i in 0..<100000, j in 0..<100000] = Table(); s.out -> crowd[9, 9].in;"
        self.expect_pair("Send(1s, 0)", "Table()", more=crowd)
        self.expect("atomic Count { S { n: 0..3; } ta = 1s; δint { n += 1; } }"
                    f"coupled M {{ component s = Send(1s, 0); {crowd} component c = Count(); }}", "can-fail")
        self.expect("coupled M(n: int = 1) { if n > 0 { component left = M(n); component right = M(n); } }")


if __name__ == "__main__":
    unittest.main()
