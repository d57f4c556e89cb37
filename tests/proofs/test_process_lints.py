"""Lints and witnesses on models with processes, alone and among the library's blocks."""
import re
import unittest

from harness import ScratchTest

DESK = """atomic Desk {{
  X {{ ask: int; }}
  Y {{ done: int; }}
  S {{ mode: {{ open, shut }}; level: 0..2; }}
  resource clerk = 1;
  s0 {{ start serve(); }}
  process serve() {{ while true {{ let n = receive ask; seize clerk {{ work(); }} together {{ tell(n); }} }} }}
  process work() {{ mode = shut; wait 1s; mode = open; }}
  process tell(n: int) {{ emit done(n); }}
  {}
}}
"""

WARD = """import queueing;
atomic Doctor {{
  X {{ in: Job; }}
  Y {{ out: Job; left: Job; }}
  resource room = 1;
  δext in(job) {{ start visit(job); }}
  process visit(job: Job) {{
    try {{ seize room; }} after {} {{ emit left(job); return; }}
    wait 15min;
    emit out(job);
  }}
}}
coupled Ward {{
  component source = Source(gap: exponential(10min));
  component bed = ResourcePool<Job>(2);
  component doctor = Doctor();
  source.out -> bed.seize;
  bed.out -> doctor.in;
  doctor.out -> bed.release;
  {}
}}
"""

SETTERS = """import qss;
atomic Setter {{
  Y {{ out: Signal; }}
  S {{ gap: dist<time> = {}; }}
  s0 {{ start run(); }}
  process run() {{ wait draw(gap); emit out(Signal(1.0)); }}
}}
coupled Plant {{
  component a = Setter();
  component b = Setter();
  component x = Integrator();
  a.out -> x.in;
  {}
}}
"""


class ProcessLints(ScratchTest):
    def expect(self, model: str, *codes: str) -> str:
        errors = self.devsc("check", self.write("m.devs", model)).stderr
        self.assertEqual(re.findall(r"// allow: ([\w-]+)", errors), list(codes), errors)
        self.assertNotIn("scheduler", errors)
        return errors

    def test_what_is_started_called_or_received_is_used(self) -> None:
        self.expect(DESK.format(""))

    def test_what_is_unused(self) -> None:
        self.expect(DESK.format("process spare() { wait 1s; }"), "unused-process")
        self.expect(DESK.format("resource spare[i in 0..<2] = 1;"), "unused-resource")
        self.expect(DESK.format("").replace("mode = shut;", ""), "unentered-variant")
        self.expect(DESK.format("").replace("emit done(n);", ""), "unused-output")
        errors = self.expect(DESK.format("").replace("ask: int;", "ask: int; bell;"), "unhandled-input")
        self.assertIn("`δext bell {}`", errors)

    def test_a_witness_shows_only_the_modellers_state(self) -> None:
        errors = self.expect(DESK.format("").replace("wait 1s;", "wait 1s; level += 1;"), "can-fail")
        self.assertEqual(set(re.findall(r"(\w+): ", " ".join(re.findall(r"\{mode.*?\}", errors)))),
                         {"mode", "level", "ask"})

    def test_lost_exit(self) -> None:
        self.expect(WARD.format("5min", ""), "lost-exit")
        self.expect(WARD.format("5min", "doctor.left -> bed.release;"))
        self.expect(WARD.format("1h", ""))

    def test_second_sender_and_drawn_once(self) -> None:
        self.expect(SETTERS.format("exponential(1s)", ""))
        self.expect(SETTERS.format("exponential(1s)", "b.out -> x.in;"), "second-sender")
        self.expect(SETTERS.format("draw(exponential(1s))", ""), "drawn-once")


if __name__ == "__main__":
    unittest.main()
