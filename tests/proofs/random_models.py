"""Random atomic models that are often, but not always, safe. Each statement has a line of its own."""
import random
from collections.abc import Callable

# With a coarse tick, a lifespan that is halved again and again cannot make a run take billions of steps.
HELPERS = """resolution 100ms;
struct Pair { low: 0..3; any: int; }
enum Order { hold, buy(lots: 1..3), sell(price: int, lots: 1..3) }
fn share(total: int, parts: int) -> int {
  if parts == 1 { return total; }
  return div(total, parts);
}
fn descend(n: int) -> 0..3 {
  if n <= 0 || n > 6 { return 0; }
  return descend(n - 1) + n % 2;
}
"""
PORTS = ["number", "digit", "span", "signal"]
# A `ta`, a statement that is safe when it is finite, and one that changes it behind the back of a running timer.
LIFESPANS = [("sigma", "", "sigma -= elapsed;"),
             ("busy ? sigma : inf", "free = div(1, busy ? 1 : 0);", "busy = false;"),
             ("small > 0 ? 1s : inf", "small -= 1;", "small = 0;"),
             ("len(queue) > 0 ? 2s : inf", "queue.pop_front();", "queue.clear();"),
             ("(small + 1) * 1s", "", "small = 3;")]


class Generator:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.extras = random.Random(-seed - 1)  # for `watch` and `idle`, which change no transition
        self.ints: list[str] = []
        self.times: list[str] = []
        self.exits: list[str] = []

    def one_of(self, *makers: Callable[[], str]) -> str:
        return self.random.choice(makers)()

    def name(self) -> str:
        return self.random.choice(self.ints)

    def integer(self, depth: int = 2) -> str:
        """Never a constant, which the compiler would reject outright if it were out of range."""
        if depth == 0 or self.random.random() < 0.3:
            return self.name()
        a, b, k = self.integer(depth - 1), self.integer(depth - 1), self.random.choice([-2, -1, 1, 1, 2, 3, 4])
        return self.random.choice([
            f"({a} + {k})", f"({a} - {b})", f"({a} * {b})", f"({a} % {k})", f"({a} % {b})", f"div({a}, {k})",
            f"min({a}, {k})", f"max({a}, {b})", f"max(0, min({a}, 3))", f"abs({a})", f"({a} % 4)", f"({a} % (n + 1))",
            f"bit_and({a}, 3)", f"share({a}, {b})", f"descend({a})", f"queue[{a}]", f"round({a} * 0.5)",
            f"({self.condition(0)} ? {a} : {b})", f"(maybe ?? {a})", f"(queue.get({a}) ?? {k})", f"clamp({a}, 0, 3)",
            f"clamp({a}, 1, {b})", f"sum([item + {k} for item in queue if item < {a}])", f"max([{a}, {b}, {k}])",
            f"match order {{ buy(lots) | sell(_, lots) => lots, hold => {a} }}", f"len(slice(queue, 0, {a}))"])

    def time(self) -> str:
        a, b = self.random.choice(self.times), self.random.choice(self.times)
        return self.random.choice([a, a, "2s", f"{a} - {b}", f"{a} - 1s", f"max({a}, 0s)", f"min({a}, {b}) / 2",
                                   f"{self.name()} * 1s", f"{self.name()} * 0.5 * 1s"])

    def condition(self, depth: int = 1) -> str:
        relation = self.random.choice(["<", "<=", ">", ">=", "==", "!="])
        if depth > 0 and self.random.random() < 0.3:
            return f"({self.condition(0)} {self.random.choice(['&&', '||', 'implies'])} {self.condition(0)})"
        return self.random.choice(["busy", "!busy", "len(queue) > 0", "maybe == none", f"maybe != {self.name()}",
                                   "order is buy", "order != hold", "order == buy(1)",
                                   f"{self.name()} {relation} {self.name()}",
                                   f"{self.name()} {relation} {self.random.randint(0, 3)}",
                                   f"{self.random.choice(self.times)} {relation} 1s"])

    def action(self) -> str:
        target = self.random.choice(["small", "bounded", "free", "pair.low"])
        return self.one_of(
            lambda: f"{target} = {self.integer()};",
            lambda: f"{target} = {self.integer(1)};",
            lambda: f"if {target} {self.random.choice(['<', '<='])} {self.random.choice('3n')} {{ {target} += 1; }}",
            lambda: f"{target} -= 1;",
            lambda: f"sigma = {self.time()};",
            lambda: f"busy = {self.condition()};",
            lambda: f"maybe = {self.condition(0)} ? none : {self.integer(1)};",
            lambda: f"order = {self.random.choice(['hold', f'buy({self.integer(1)})', f'sell(0, {self.name()})'])};",
            lambda: f"if let some = maybe {{ {target} = div({self.name()}, some); }} else {{ maybe = small; }}",
            lambda: f"match order {{ sell(price, lots) => {{ {target} = lots - price; }} _ => {{ order = buy(2); }} }}",
            lambda: f"queue.push({self.integer(1)});",
            lambda: f"if {self.condition()} {{ {target} = queue.pop_front(); }}",
            lambda: f"if len(queue) > {self.random.randint(0, 1)} {{ queue[{self.random.randint(0, 1)}] = small; }}")

    def loop(self, depth: int) -> list[str]:
        variable = f"i{depth}"
        head = self.random.choice(["for @ in 0..<3 {", "for @ in 1..n {", "for @ in [free, small] {",
                                   "var @ = 0; while @ < 3 { @ += 1;"]).replace("@", variable)
        ints, exits = self.ints, self.exits
        self.ints, self.exits = ints + [variable], exits + ["break;", "continue;"]
        body = self.block(depth - 1)
        self.ints, self.exits = ints, exits
        return ["if true {", head, *body, "}", "}"]

    def block(self, depth: int) -> list[str]:
        lines: list[str] = []
        for _ in range(self.random.randint(1, 2)):
            kind = self.random.random() if depth > 0 else 1
            if kind < 0.25:
                lines += [f"if {self.condition()} {{", *self.block(depth - 1), "} else {", *self.block(0), "}"]
            elif kind < 0.35:
                lines += self.loop(depth)
            else:
                lines.append(self.action())
            if self.random.random() < 0.2:
                lines.append(f"if {self.condition()} {{ {self.random.choice(self.exits)} }}")
        return lines

    def section(self, head: str, ints: list[str], times: list[str], exits: list[str]) -> list[str]:
        self.ints = ["small", "bounded", "free", "n", "pair.low", "len(queue)", *ints, *ints]
        self.times, self.exits = ["sigma", *times], exits
        return [head + " {", *self.block(2), "}"]

    def model(self, name: str) -> list[str]:
        timer = ["elapsed", "remaining"]
        leaves = ["return;", "keep;"] if self.random.random() < 0.6 else ["return;"]
        lifespan, use, spoil = self.random.choice(LIFESPANS)
        lines = [f"atomic {name}(n: 1..5) {{", "X { number: int; digit: 0..3; span: time; signal; }",
                 "S { small: 0..3 = 1; bounded: 0..n; free: int; pair: Pair; busy: bool = true; sigma: time = 2s;",
                 "queue: list<0..3> = [1]; maybe: 1..n?; order: Order; }", f"ta = {lifespan};"]
        lines += [f"invariant {text};" for text in self.random.sample(
            ["sigma >= 0s", "busy implies len(queue) > 0", "bounded <= small", "free >= 0", "len(queue) < 4",
             "maybe != none implies busy", "order is hold || small > 0"],
            self.random.randint(0, 2))]
        self.ints, self.times = ["small", "bounded", "free", "n", "pair.low", "len(queue)"], ["sigma"]
        if self.extras.random() < 0.5:
            self.random, self.extras = self.extras, self.random
            lines += [f"watch share = div(9, {self.name()}) weight {self.name()};",
                      f"idle = div(9, {self.integer(1)}) > 2;"]
            self.random, self.extras = self.extras, self.random
        lines += self.section("δext number(v)", ["v"], timer, leaves)
        lines += self.section("δext digit(v)", ["v"], timer, leaves)
        lines += self.section("δext span(t)", [], [*timer, "t"], leaves)
        lines += ["δext signal {", spoil, self.random.choice(leaves), "}"]
        head, *body = self.section("δint", [], [], ["return;"])
        lines += [head, use, *body]
        if self.random.random() < 0.2:
            lines += self.section("δcon", ["len(digit)"], timer, ["return;"])
        else:
            lines.append(self.random.choice(["", "δcon = δext, δint;", "δcon = δext;"]))
        return lines + ["}"]

    def program(self, count: int) -> str:
        """Models M0, M1..., of which the top model's parameter `which` chooses one."""
        lines = [line for i in range(count) for line in self.model(f"M{i}")]
        lines += ["coupled Top(which: int = 0, n: 1..5 = 1) {", "X { number: int; digit: 0..3; span: time; signal; }"]
        couplings = " ".join(f"{port} -> m{{0}}.{port};" for port in PORTS)
        lines += [f"if which == {i} {{ component m{i} = M{i}(n); {couplings.format(i)} }}" for i in range(count)]
        return HELPERS + "\n".join(lines) + "\n}\n"

    def segment(self) -> str:
        rows, now = [], 0
        ports = self.random.sample(PORTS, self.random.randint(1, len(PORTS)))
        for _ in range(12):
            now += self.random.choice([0, 0, 1, 1, 2])
            port = self.random.choice(ports)
            value = {"number": self.random.randint(-2, 5), "digit": self.random.randint(0, 3),
                     "span": self.random.choice(["0", "1", "3", "-1", "inf"]), "signal": ""}[port]
            rows.append(f"{now},{port},{value}\n")
        return "".join(rows)
