"""A long program is compiled in parts and with economies, which must change nothing that it does."""
import os
import unittest

from harness import DEVSC, ScratchTest

STAGES = 36

COMMON = """
struct Parcel { id: int; route: list<int>; label: string; }

fn triangle(n: int) -> int {
  var sum = 0;
  for i in 0..n { sum += i; }
  return sum;
}

atomic Source {
  Y { out: Parcel; }
  S { sent: int; gap: time = draw(exponential(2s)); }
  ta = sent < 40 ? gap : inf;
  λ { emit out(Parcel(id: sent, route: [], label: "p")); }
  δint { sent += 1; gap = draw(exponential(2s)); }
}
"""

STAGE = """
atomic Worker#(weight: int, fails_at: int) {
  X { in: Parcel; }
  Y { out: Parcel; unused; }
  S { held: list<Parcel>; seen: map<int, int>; count: 0..99; pause: time = draw(uniform(1s, 3s)); }
  watch load = len(held);
  ta = len(held) > 0 ? pause : inf;
  δext in(parcel) {
    var next = parcel;
    next.route.push(triangle(weight) + #);
    seen[parcel.id % 5] = parcel.id;
    held.push(next);
    count += parcel.id == fails_at ? 100 : 1;
    if len(held) > 1 { keep; }
  }
  λ { emit out(held[0]); }
  δint { held.pop_front(); pause = draw(uniform(0s, 2s)) * (1.0 + len(seen) / 7); }
}

coupled Stage#(fails_at: int, n: int = 2 + # % 3) {
  X { in: Parcel; }
  Y { out: Parcel; }
  component worker[i in 0..<n] = Worker#(weight: triangle(i), fails_at: fails_at);
  in(p) -> worker[p.id % n].in;
  COUPLINGS
}
"""
# Start-up code with nested loops is optimised, and the rest is not.
COUPLINGS = ("for i in 0..<n { worker[i].out -> out; }",
             "for i in 0..<n { for j in 0..<n { if i == j { worker[i].out -> out; } } }")


def long_program() -> str:
    stages = [STAGE.replace("#", str(i)).replace("COUPLINGS", COUPLINGS[i % 5 == 0]) for i in range(STAGES)]
    parts = [f"component s{i} = Stage{i}({'fails_at' if i == STAGES // 2 else -1});" for i in range(STAGES)]
    links = [f"s{i - 1}.out -> s{i}.in;" for i in range(1, STAGES)]
    return "\n".join([COMMON, *stages, "coupled Line(fails_at: int = -1) {", "Y { out: Parcel; }",
                      "component source = Source();", *parts, "source.out -> s0.in;", *links,
                      f"s{STAGES - 1}.out -> out;", "}\n"])


def densely_coupled(models: int = 8, ports: int = 8) -> str:
    def each(text: str) -> str:
        return " ".join(text.replace("#", str(port)) for port in range(ports))

    atomics = [f"""atomic A{m} {{
      X {{ {each("in#: Parcel;")} }} Y {{ {each("out#: Parcel;")} }} S {{ turn: int; held: Parcel; }}
      ta = 1s;
      λ {{ {each(f"if turn % {ports} == # {{ emit out#(held); }}")} }}
      δint {{ turn += 1; }}
      δext {{ {each("for parcel in in# { held = parcel; }")} }}
    }}""" for m in range(models)]
    links = [f"component a{m} = A{m}();" for m in range(models)]
    links += [each(f"a{m}.out# -> a{(m + 1) % models}.in#;") for m in range(models)]
    return "\n".join([COMMON, *atomics, "coupled Dense {", *links, "}\n"])


class LongProgram(ScratchTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("long.devs", long_program())

    def test_it_does_what_it_does_unoptimised(self) -> None:
        self.assertIn("@devs_list_push(", self.devsc("long.devs", "--emit=llvm").stdout, "too short for economies")
        self.devsc("long.devs", "-O0", "-o", "plain")
        self.devsc("long.devs", "-o", "quick")
        for options, status in ((["--stats=-"], 0), (["--seed=7"], 0), (["--set=fails_at=35"], 3)):
            with self.subTest(options=options):
                plain, quick = (self.call(program, *options, status=status) for program in ("./plain", "./quick"))
                self.assertGreater(plain.stdout.count("\n"), 5)
                self.assertEqual((quick.stdout, quick.stderr), (plain.stdout, plain.stderr))

    def test_one_core_gives_the_same_warnings_and_the_same_program(self) -> None:
        warnings = self.devsc("long.devs", "-o", "spread").stderr
        self.assertGreaterEqual(warnings.count("warning"), STAGES)
        one_core = str(min(os.sched_getaffinity(0)))
        self.assertEqual(self.call("taskset", "-c", one_core, DEVSC, "long.devs", "-o", "alone").stderr, warnings)
        verdicts = self.devsc("check", "--explain", "long.devs").stdout
        self.assertGreaterEqual(verdicts.count("witnessed"), STAGES)
        on_one_core = self.call("taskset", "-c", one_core, DEVSC, "check", "--explain", "long.devs").stdout
        self.assertEqual(on_one_core, verdicts)
        self.assertEqual((self.folder / "alone").read_bytes(), (self.folder / "spread").read_bytes())

    def test_direct_steps_do_not_multiply_the_code(self) -> None:
        self.write("dense.devs", densely_coupled())
        without, usual, fastest = (self.devsc("dense.devs", level, "--emit=llvm").stdout.count("\n")
                                   for level in ("-O1", "-O2", "-O3"))
        self.assertLess(max(usual, fastest), 2 * without)

    def test_threads_do_not_use_up_a_limit_on_memory(self) -> None:
        warnings = self.devsc("check", "long.devs").stderr
        # One of the steps falls just above the room for another thread's stack.
        for limit, least in (("--as", 700), ("--data", 450)):
            for megabytes in range(least, least + 300, 60):
                with self.subTest(limit=limit, megabytes=megabytes):
                    limited = self.call("prlimit", f"{limit}={megabytes << 20}", DEVSC, "check", "long.devs")
                    self.assertEqual(limited.stderr, warnings)


if __name__ == "__main__":
    unittest.main()
