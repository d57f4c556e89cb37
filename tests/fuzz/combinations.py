"""Tries each operation on each pair of operands. Whatever the checker lets through must pass LLVM's verifier.

A mutation seldom keeps a program well typed, so libFuzzer finds few of these.
"""
import re
import subprocess
import unittest
from itertools import product

from harness import DEVSC, ScratchTest

TYPES = ["bool", "int", "0..3", "-5..300", "0..n", "7..7", "real", "time", "string", "Color", "{only}", "Empty", "Job",
         "Tree", "list<0..3>", "list<bool>", "list<Empty>", "list<Job>", "list<real>", "list<list<0..n>>",
         "map<0..3, bool>", "map<Job, string>", "map<Empty, Empty>", "heap<time, Job>", "heap<bool, 0..n>",
         "dist<bool>", "dist<int>", "dist<real>", "dist<time>", "0..3?", "real?", "Job?", "list<string?>", "Message",
         "Either<bool, string>"]
FIELDS = [f"f{index}" for index in range(len(TYPES))]
OPERANDS = [*FIELDS, "1", "0.5", "inf", "[]", "[1]", "[1: true]", "Job()", "JOBS", "red", "none", "ask(1)"]
ON_ONE = [
    "print(-A);", "print(!A);", "print(str(A));", "print(len(A));", "print(abs(A));", "print(round(A));",
    "print(sqrt(A));", "print(draw(A));", "print(same(A));", "print(Box(A).item);", "print([A][0]);", "t.record(A);",
    *(f"print(A.{method}());" for method in ["pop", "pop_front", "pop_back", "top", "top_key", "first_key"]),
    *(f"print(draw({name}(A)));" for name in ["exponential", "poisson", "discrete", "bernoulli"]),
    "A.clear();", "for v in A { print(v); }", "for k, v in A { if k == k { break; } print(v); }",
    "var v = A; while v == A { v = A; continue; }",
    *(f"print({name}(A));" for name in ["sum", "min", "sorted", "ordinal", "trim", "tanh", "empirical", "geometric"]),
    "print(A is red);", "print(A is ask);", "if let v = A { print(v); }", "print([v for v in A if v == v]);",
    "print([k for k, v in A]);", "print([A for c in Color]);", "print(slice(A, 0, 1));", "A = parse(str(A));",
    "A = parse(str(A)) ?? A;", "print(match A { ask(id, _) | tell(_, id) => id, _ => 0 });",
    "match A { left(v) => { print(v); } right(v) => { print(v); } }",
]
ON_TWO = [
    *(f"print(A {sign} B);" for sign in ["+", "-", "*", "/", "%", "==", "<", "&&"]),
    *(f"A {sign} B;" for sign in ["=", "+=", "*=", "/="]),
    *(f"print({name}(A, B));" for name in ["min", "div", "pow", "shift_left", "repeat", "uniform", "erlang"]),
    *(f"A.{method};" for method in ["push(B)", "push(f0, B)", "insert(0, B)", "remove(B)"]),
    "print(A.contains(B));", "print(A[B]);", "A[B] = B;", "A[0] += B;", "print(f0 ? A : B);", "print([A, B]);",
    "let m = [A: B]; print(m);", "print(match A { B => A, _ => B });", "for i in A..B { print(i); }",
    "print(A ?? B);", "print(A.get(B));", "print(clamp(A, B, B));", "print(join(A, B));", "print(empirical(A, B));",
    "print(ask(A, B));",
]
DECLARATIONS = """enum Color { red, green }
struct Empty { }
struct Job { id: 0..3; name: string; }
struct Tree { children: list<Tree>; }
enum Message { beat, ask(id: 0..3, note: string? = none), tell(jobs: list<Job>, id: 0..3) }
enum Either<L, R> { left(value: L), right(value: R) }
struct Box<T> { item: T; }
const JOBS = [Job(1, "a")];
fn same<T>(x: T) -> T { return x; }
fn start<T>() -> T { var value: T; return value; }
atomic Each<T>(first: T = start()) {
  X { in: T; ins[2]: T; tick; }
  Y { out: T; outs[2]: T; }
  S { held: T = first; }
  ta = 1;
  δext in(v) { held = v; }
  δext ins[i](v) { if v == held { keep; } held = v; }
  λ { emit out(held); emit outs[1](first); }
}
atomic Bag<T> {
  X { in: T; ins[2]: T; }
  S { held: list<T>; }
  δext { held = in; for v in ins[1] { held.push(v); } }
  δcon { held = ins[0]; print(len(in), in[0]); }
}
"""
ATOMIC = f"""atomic Trial(n: 1.. = 3) {{
  S {{ {" ".join(f"{field}: {kind};" for field, kind in zip(FIELDS, TYPES))} }}
  tally t;
  δint {{
"""
IN_A_PROCESS = [
    "wait A;", "wait until A;", "let v = receive A; print(v);", "receive A[0];", "seize r(A); release r(A);",
    "seize rs[A];", "seize rs[any v in A] { print(v); }", "r.capacity = A;", "try { wait 1; } after A { }",
    "var v = A; try { wait until v == A; } when v != A { print(v); }", "for v in A { wait 1; print(v); }",
    "for k, v in A { try { print(k); } after 1 { print(v); } }", "if let v = A { wait 1; print(v); }",
    "match A { ask(id, _) | tell(_, id) => { wait 1; print(id); } _ => { } }", "A = echo(1);", "start echo(A);",
    "together { for v in A { echo(1); } }",
]
PROCESS = f"""atomic Trial(n: 1.. = 3) {{
  S {{ {" ".join(f"{field}: {kind};" for field, kind in zip(FIELDS, TYPES))} }}
  resource r = 1;
  resource rs[i in 0..3] = 1;
  s0 {{ start trial(); }}
  process echo(x: 0..3) -> 0..3 {{ wait 1; return x; }}
  process trial() {{
"""
VARYING = {"real": "x", "time": "now", "list<real>": "xs", "real?": "xs.get(0)", "Box<real>": "Box(x)",
           "map<real, real>": "[x: x]", "dist<real>": "x", "int": "floor(x)"}
EQUATION = f"""fn use<T>(value: T) {{ }}
atomic Trial {{
  S {{ x: real; xs: list<real> = [0]; f0: bool; }}
  der x = rate();
  der xs[i in 0..<1] = x;
  fn rate() -> real {{
    {" ".join(f"var v{index}: {kind} = {value};" for index, (kind, value) in enumerate(VARYING.items()))}
"""
PORT_TYPES = [kind for kind in TYPES if "..n" not in kind]
NETWORK = "coupled Trial {\n" + "".join(f"component e{index} = Each<{kind}>(); component b{index} = Bag<{kind}>();\n"
                                        for index, kind in enumerate(PORT_TYPES))
COUPLINGS = [
    "e{0}.out -> e{1}.in, b{1}.ins[0], e{1}.tick;", "e{0}.outs[1](v) -> b{1}.in(v) when v == v;",
    "e{0}.out(v) -> e{1}.ins[len(str(v))];", "e{0}.out(v) -> e{1}.in([v]);",
    "invariant e{0}.held == b{1}.held[0] || e{1}.first == e{0}.held;",
    "watch w{0}_{1} = sum([v == e{0}.held for v in b{1}.held]);",
    "e{0}.out -> e{1}.in, b{1}.ins[1] after 1s;", "e{0}.out(v) -> e{1}.ins[len(str(v))] after v;",
    "e{0}.out(v) -> e{1}.in(j), b{1}.in(j) for j in v;",
]
# The first number is that of the key's type, and the second that of the member's.
FAMILIES = [
    "e{0}.out(v) -> new m{0}_{1}[v](start()) after 1s; e{0}.out(v) -> delete m{0}_{1}[v];",
    "for k in m{0}_{1} {{ m{0}_{1}[k].outs[1] -> e{0}.in(k), m{0}_{1}[j].ins[0] for j in m{0}_{1} after 1s; }}",
    "for k in m{0}_{1} {{ e{1}.out -> m{0}_{1}[k].in; invariant m{0}_{1}[k].held == e{1}.held || k == e{0}.held; }}",
    "watch w{0}_{1} = sum([m{0}_{1}[k].held == e{1}.held && m{0}_{1}.contains(e{0}.held) for k in m{0}_{1}]);",
]


class Combinations(ScratchTest):
    def compile_what_is_accepted(self, head: str, lines: list[str], tail: str) -> None:
        """Drops the lines that the checker refuses until the rest compiles."""
        head = DECLARATIONS + head
        while True:
            self.write("m.devs", head + "\n".join([*lines, tail]))
            result = subprocess.run([DEVSC, "m.devs", "-O0", "-g", "--emit=llvm", "-o", "m.ll"], cwd=self.folder,
                                    capture_output=True, encoding="utf-8")
            if result.returncode == 0:
                return
            refused = set(map(int, re.findall(r"^m\.devs:(\d+):\d+: error", result.stderr, re.MULTILINE)))
            rest = [line for number, line in enumerate(lines, head.count("\n") + 1) if number not in refused]
            self.assertTrue(result.returncode == 1 and 0 < len(rest) < len(lines), result.stderr[-2000:])
            lines = rest

    def test_operations(self) -> None:
        for form in ON_ONE + ON_TWO:
            with self.subTest(form):
                pairs = product(OPERANDS, OPERANDS if form in ON_TWO else [""])
                statements = [re.sub(r"\bB\b", b, re.sub(r"\bA\b", a, form)) for a, b in pairs]
                self.compile_what_is_accepted(ATOMIC, [f"if f0 {{ {each} }}" for each in statements], "} }")

    def test_processes(self) -> None:
        for form in IN_A_PROCESS:
            with self.subTest(form):
                statements = [re.sub(r"\bA\b", a, form) for a in OPERANDS]
                self.compile_what_is_accepted(PROCESS, [f"if f0 {{ {each} }}" for each in statements], "} }")

    def test_equations(self) -> None:
        """Each is also copied in two ways for the solver."""
        varying = [f"v{index}" for index in range(len(VARYING))]
        forms = [form.replace("print(", "use(") for form in ON_ONE + ON_TWO]
        statements = {re.sub(r"\bB\b", b, re.sub(r"\bA\b", a, form)): None
                      for form in forms for a, b in product(varying, varying) if "draw" not in form}
        self.compile_what_is_accepted(EQUATION, [f"if f0 {{ {each} }}" for each in statements], "return x; } }")

    def test_keys_of_requests(self) -> None:
        resources = " ".join(f"resource r{index} = 1;" for index in range(len(OPERANDS)))
        self.compile_what_is_accepted(PROCESS, [f"seize r{index} by {a};" for index, a in enumerate(OPERANDS)],
                                      f"}} {resources} }}")

    def test_couplings(self) -> None:
        for form in COUPLINGS:
            with self.subTest(form):
                pairs = product(range(len(PORT_TYPES)), repeat=2)
                self.compile_what_is_accepted(NETWORK, [form.format(*pair) for pair in pairs], "}")

    def test_families(self) -> None:
        """Each type is a key with three types of members, and so the other way round."""
        count = len(PORT_TYPES)
        pairs = [(key, (key + offset) % count) for key in range(count) for offset in (0, 1, 11)]
        aliases = "".join(f"type T{index} = {kind};\n" for index, kind in enumerate(PORT_TYPES))
        for form in FAMILIES:
            with self.subTest(form):
                line = "component m{0}_{1}[T{0}]: Each<T{1}>; " + form
                self.compile_what_is_accepted(aliases + NETWORK, [line.format(*pair) for pair in pairs], "}")


if __name__ == "__main__":
    unittest.main()
