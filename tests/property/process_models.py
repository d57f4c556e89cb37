"""Random models with processes, full of ties. An expression is text that means the same in the language and in Python,
but for `&&` and `||`. No int is ever negative, and every run ends: loops are bounded and processes use only later ones.
"""
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from random import Random


@dataclass
class Do:
    """A statement that cannot wait, in both languages."""
    text: str
    python: str


@dataclass
class Wait:
    time: str
    python: str


@dataclass
class WaitUntil:
    condition: str


@dataclass
class Receive:
    target: str
    source: str


@dataclass
class Use:
    """A start, or a call whose result may go to `target`."""
    process: int
    argument: str
    is_start: bool = False
    target: str = ""


@dataclass
class Together:
    calls: list[tuple[str, Use]]  # each with how often it is made


@dataclass
class Need:
    resource: str
    amount: str
    choices: list[str] | None = None  # the indices of an `any`


@dataclass
class Seize:
    needs: list[Need]
    key: tuple[str, str] | None  # as written, and a number that is in the same order
    chosen: str
    body: "Block | None" = None


@dataclass
class Release:
    resource: str
    amount: str


@dataclass
class Arm:
    kind: str
    operand: str
    body: "Block"


@dataclass
class Try:
    body: "Block"
    arms: list[Arm]


@dataclass
class If:
    condition: str
    then: "Block"
    otherwise: "Block" = field(default_factory=list)


@dataclass
class Loop:
    head: str
    variable: str
    values: str  # in Python
    body: "Block"


@dataclass
class Jump:
    kind: str


Block = list[Do | Wait | WaitUntil | Receive | Use | Together | Seize | Release | Try | If | Loop | Jump]


@dataclass
class Model:
    capacities: dict[str, int]
    processes: list[Block]
    background: set[int]
    start: Block
    handler: Block


@dataclass(frozen=True)
class Place:
    process: int
    depth: int = 0
    in_loop: bool = False

    def inner(self) -> "Place":
        return replace(self, depth=self.depth + 1)


KINDS = 4
INPUTS = ["post", "poke", "lane[0]", "lane[1]"]
RESOURCES = ["r", "s", "t[0]", "t[1]", "t[2]", "u"]
# For k in 0..2, ways to write keys of one type, each with its rank.
KEYS = [[("{}", "{}")], [("{} * 0.5", "{} * 0.5"), ("{}", "{}")], [("{} * 1s", "{}")], [("{} > 0", "{} > 0")],
        [('["", "a", "ab"][{}]', "{}")], [("Rank(div({0}, 2), {0} % 2)", "{}")], [("[low, middle, high][{}]", "{}")]]


class Generator:
    def __init__(self, seed: int) -> None:
        self.random = Random(seed)
        self.names = 0
        self.keys: dict[str, list[tuple[str, str]]] = {}
        self.resources: list[str] = []
        self.makers: list[Callable[[Place], Block]] = []

    def pick(self, *options: str) -> str:
        return self.random.choice(options)

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def fresh(self) -> int:
        self.names += 1
        return self.names

    def below(self, limit: int) -> str:
        if self.chance(0.3):
            return str(self.random.randrange(limit))
        return f"(({self.pick('x', 'id', 'x + id', 'a', 'b + id', 'len(trail) + id')}) % {limit})"

    def element(self) -> str:
        return self.random.choice(self.resources).replace("[]", f"[{self.below(3)}]")

    def condition(self) -> str:
        one = self.pick(f"a % 3 == {self.below(3)}", "a > b", "b % 2 == id % 2", "len(q) > 0", "len(post) > 0",
                        f"{self.element()}.busy == 0", f"{self.element()}.waiting > {self.below(2)}", "len(h) == 0",
                        f"{self.element()}.capacity > 1", "a > x", f"len(rows[{self.below(2)}]) > 0", "crowd() > 1",
                        "len(trail) < b", "cells[0] != cells[1]")
        return f"{one} {self.pick('||', '||', '&&')} {self.condition()}" if self.chance(0.3) else one

    def log(self) -> Block:
        it = self.element()
        values = f"[{self.fresh()}, id, x, a, cells[0], {it}.busy, {it}.waiting]"
        return [Do(f"emit log({values});", f"emit('log', {values})")]

    def change(self, _: Place) -> Block:
        value, it, row = self.below(5), self.element(), self.below(2)
        both = self.pick("a += 1", "a += 1", "b += 1", f"x = {value} + 1", f"{it}.capacity = {self.below(3)} + 1",
                         f"{it}.capacity = {self.below(3)}", f"{it}.capacity += 1")
        return [self.random.choice([
            *[Do(f"{both};", f"global a, b; {both}")] * 6,
            Do(f"if len(q) < 3 {{ q.push({value}); }}", f"if len(q) < 3: q.append({value})"),
            Do(f"rows[{row}].push(id);", f"rows[{row}].append(id)"),
            Do("rows = [rows[1], rows[0]];", "rows.reverse()"),
            Do(f"if len(h) < 3 {{ h.push({row}, id); }}", f"if len(h) < 3: push(h, {row}, id)"),
            Do("post.clear();", "post.clear()"),
            Do(f"if len(trail) < 3 {{ trail.push({value}); }}", f"if len(trail) < 3: trail.append({value})"),
            Do('word = word + str(x);', 'word += str(x)'),
            Do("emit log(trail); emit said(word);", "emit('log', trail); emit('said', word)")])]

    def wait(self, _: Place) -> Block:
        seconds = self.below(3)
        return [Wait("inf", "inf") if self.chance(0.02) else Wait(f"{seconds} * 1s", seconds), *self.log()]

    def target(self) -> str:
        return self.pick("", "x", "x", "cells[a % 2]")

    def await_state(self, place: Place) -> Block:
        source = self.pick("q", "h", "post", "post", f"rows[{self.below(2)}]", f"lane[{self.below(2)}]")
        block: Block = [WaitUntil(self.condition()) if self.chance(0.5) else Receive(self.target(), source)]
        block += self.log()
        return [Try(block, [self.arm("after", place)])] if self.chance(0.5) else block

    def child(self, place: Place) -> Use:
        return Use(self.random.randrange(place.process + 1, KINDS), self.below(4))

    def use(self, place: Place) -> Block:
        if place.process == KINDS - 1:
            return self.wait(place)
        calls = [(self.pick("1", "1", self.below(3)), self.child(place)) for _ in range(self.random.randint(1, 2))]
        uses: Block = [replace(self.child(place), is_start=True), replace(self.child(place), target=self.target()),
                       Together(calls), Together(calls)]
        return [self.random.choice(uses), *self.log()]

    def seize(self, place: Place, consents: bool = False) -> Block:
        names = self.random.sample(self.resources, min(len(self.resources), self.random.choice([1, 1, 2, 2, 3])))
        names = [name for name in names if name != "u"] or ["u"]  # whose keys have a type of their own
        needs = [Need(name.replace("[]", f"[{self.below(3)}]"), self.pick("1", "1", "1", f"1 + {self.below(2)}"))
                 for name in names]
        chosen = f"g{self.fresh()}"
        inside = self.log()
        for need in needs:
            if need.resource.startswith("t") and self.chance(0.6):
                shift = self.below(3)
                need.resource = "t"
                need.choices = [f"({i} + {shift}) % 3" for i in self.random.sample(range(3), self.random.randint(1, 3))]
                inside.append(Do(f"emit log([{chosen}]);", f"emit('log', [{chosen}])"))
        text, rank = self.random.choice(self.keys["u" if "u" in names else "others"])
        k = self.pick("(1 + id % 2)", "(2 - id % 3)") if consents else self.pick("0", "(id % 2)", self.below(3))
        request = Seize(needs, (text.format(k), rank.format(k)) if self.chance(0.85) else None, chosen)
        inside += self.wait(place) + self.maybe_jump(place) if self.chance(0.7) else self.block(place.inner())
        if self.chance(0.5):
            return [replace(request, body=inside)]
        releases = [Release(f"t[{chosen}]" if need.choices else need.resource, self.pick("", "1"))
                    for need in needs if ("[(" not in need.resource and self.chance(0.7)) or self.chance(0.03)]
        return [request, *inside, *releases]

    def arm(self, kind: str, place: Place) -> Arm:
        operand = {"after": "inf" if self.chance(0.05) else self.below(4), "when": self.condition(), "preempted": ""}
        body = self.log()
        body.append(Do("emit span(elapsed); emit span(remaining);", "emit('span', elapsed); emit('span', remaining)"))
        if self.chance(0.2):
            body.append(If("remaining < inf", [Wait("remaining", "remaining")]))
        return Arm(kind, operand[kind], body + (self.block(place.inner().inner()) if self.chance(0.4) else []))

    def attempt(self, place: Place) -> Block:
        kinds = self.pick("after", "after", "when", "preempted", "preempted", "preempted", "preempted after",
                          "when after", "when when", "after preempted when").split()
        body = self.seize(place.inner(), consents=True) if "preempted" in kinds else []
        if not body or self.chance(0.5):
            body += self.use(place.inner()) if self.chance(0.4) else self.block(place.inner())
        return [Try(body, [self.arm(kind, place) for kind in kinds]), *self.log()]

    def contend(self, place: Place) -> Block:
        """Holds one unit for a while, and lets it be taken."""
        resource = self.element()
        text, rank = self.random.choice(self.keys["u" if resource == "u" else "others"])
        k = self.pick("(id % 3)", "((x + id) % 3)")
        held = [*self.log(), Wait("2s", "2"), *(self.use(place.inner()) if self.chance(0.3) else [])]
        request = Seize([Need(resource, "1")], (text.format(k), rank.format(k)), "")
        body: Block = [request, *held] if self.chance(0.5) else [replace(request, body=held)]
        return [Try(body, [self.arm("preempted", place)])]

    def loop(self, place: Place) -> Block:
        v, count = f"v{self.fresh()}", self.below(3)
        head, values = self.random.choice([
            (f"for {v} in 0..{count}", f"range({count} + 1)"), (f"for {v} in trail", "trail"), (f"for {v} in q", "q"),
            (f"for k{v}, {v} in h", "[value for _, value in h]"),
            (f"var {v} = 0; while {v} < 2 {{ {v} += 1;", "[1, 2]")])
        inside = replace(place.inner(), in_loop=True)
        body = self.block(inside)
        return [Loop(head if "{" in head else head + " {", v, values,
                     [*body, Do(f"emit log([{v}]);", f"emit('log', [{v}])")])]

    def branch(self, place: Place) -> Block:
        if self.chance(0.1):
            return [If(self.condition(), [Do("stop();", "stop()")])]
        return [If(self.condition(), self.block(place.inner()), self.block(place.inner()))]

    def maybe_jump(self, place: Place) -> Block:
        if not self.chance(0.5 if place.in_loop else 0.1):
            return []
        return [If(self.condition(), [Jump(self.pick("return", *["break", "continue"] * place.in_loop))])]

    def block(self, place: Place) -> Block:
        makers = self.makers if place.depth < 3 else [self.wait, self.change]
        count = self.random.randint(1, 2) if place.depth else self.random.randint(2, 3)
        return [each for _ in range(count) for each in self.random.choice(makers)(place)] + self.maybe_jump(place)

    def starts(self, count: int) -> Block:
        return [Use(self.random.randrange(KINDS), self.below(4), is_start=True) for _ in range(count)]

    def model(self) -> Model:
        """Each has a mix of its own, so that some are crowded at one resource and some have none of a feature."""
        self.keys = {group: self.random.choice(KEYS) for group in ("u", "others")}
        self.resources = self.random.sample(["r", "s", "t[]", "u"], self.random.choice([1, 2, 2, 3, 4]))
        self.makers = [self.wait, self.change]
        optional: list[Callable[[Place], Block]] = [self.change, self.await_state, self.use, self.seize, self.attempt,
                                                    self.contend, self.loop, self.branch]
        for maker in optional:
            self.makers += [maker] * self.random.choice([0, 1, 2, 2, 4])
        share = self.random.choice([0, 0.3, 0.8])
        return Model({name: self.random.choice([1, 1, 2, 3]) for name in "rstu"},
                     [self.log() + self.block(Place(kind)) for kind in range(KINDS)],
                     {kind for kind in range(KINDS) if self.chance(share)}, self.starts(self.random.randint(3, 10)),
                     [*self.log(), *self.change(Place(0)), *self.change(Place(0)), *self.starts(1)])

    def inputs(self) -> list[tuple[int, str, int]]:
        """In the order of their bags."""
        slots = sorted((self.random.randrange(8), self.random.choice([0, 0, 1, 1, 1, 1, 2, 3]))
                       for _ in range(self.random.randint(0, 24)))
        return [(time, INPUTS[port], self.random.randrange(6)) for time, port in slots]
