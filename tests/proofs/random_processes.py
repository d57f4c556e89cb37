"""Random models whose processes and handlers change what other processes have just looked at."""
from random_models import Generator

FIELDS = ["small", "bounded", "free", "n", "pair.low", "len(queue)", "desk.busy", "desk.waiting", "desk.capacity"]


class ProcessGenerator(Generator):
    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.callable: list[str] | None = None  # outside a process

    def guarded(self) -> tuple[str, str]:
        """A condition, and a statement that is safe while it holds."""
        name = self.name()
        return self.random.choice([
            (f"{name} > 0", f"free = div(6, {name});"), (f"{name} > 0", f"free = div(6, {name});"),
            (f"{name} >= 0 && {name} < 3", f"small = {name} + 1;"), ("len(queue) > 0", "queue.pop_front();"),
            ("len(queue) > small", "free = queue[small];"), ("len(queue) > 0", "free = queue[0];")])

    def suspension(self) -> str:
        other = self.random.choice(self.callable or ["pause"])
        return self.random.choice([
            "wait 0s;", "wait 1s;", "wait 2s;", f"wait until {self.guarded()[0]};", "own = receive queue;",
            "seize desk by small { wait 1s; }", "seize desk by 1;", f"together {{ {other}(small); }}",
            f"{other}(small);", f"own = {other}(own);", "seize bays[any bay in 0..<2] { own = bay; }"])

    def action(self) -> str:
        if self.callable is None or self.random.random() < 0.4:
            return self.one_of(super().action, super().action, lambda: "small = 0;", lambda: "queue.clear();",
                               lambda: "desk.capacity = small;")
        (condition, use), wait = self.guarded(), self.suspension()
        return self.random.choice([
            wait, f"own = {self.integer(1)};", f"if {condition} {{\n{wait}\n{use}\n}}",
            f"wait until {condition};\n{use}",
            f"try {{\n{wait}\n{self.suspension()}\n}} when {condition} {{\n{use}\n}}",
            f"if {condition} {{ try {{\n{wait}\n}} after 1s {{\n{use}\n}} }}",
            f"if {condition} {{ try {{ seize desk by 3 {{ wait 2s; }} }} preempted {{\n{use}\n}} }}"])

    def body(self, head: str, ints: list[str], leave: str) -> list[str]:
        self.ints, self.times, self.exits = FIELDS + ints * 2, ["sigma"], [leave]
        return [head, *self.block(1), *self.block(1 if self.callable else 0), leave, "}"]

    def model(self, name: str) -> list[str]:
        lines = [f"atomic {name}(n: 1..5) {{", "X { number: int; digit: 0..3; span: time; signal; }",
                 "S { small: 0..3 = 1; bounded: 0..n; free: int; pair: Pair; busy: bool = true; sigma: time = 2s;",
                 "queue: list<0..3> = [1]; maybe: 1..n?; order: Order; }", "resource desk = 1;",
                 "resource bays[i in 0..<2] = 1;", "s0 { start first(1); }", "δext digit(v) { start first(v); }",
                 "δext signal { start second(small); }", "process pause(v: 0..3) -> 0..3 { wait 1s; return v; }"]
        lines += [f"invariant {text};" for text in self.random.sample(
            ["busy implies len(queue) > 0", "bounded <= small", "free >= 0", "len(queue) < 4", "small > 0",
             "desk.waiting < 3", "desk.busy <= small"], self.random.randint(0, 2))]
        self.callable = None
        lines += self.body("δext number(v) {", ["v"], "return;")
        for process in "second", "first":
            self.callable = ["second"] if process == "first" else []
            lines += self.body(f"process {process}(v: 0..3) -> 0..3 {{ var own: 0..3 = v;", ["v", "own"], "return own;")
        return lines + ["}"]
