"""Random atomic models that pass collections around in every way that could let two places share one."""
from collections.abc import Callable
from random import Random

WIDE_FIELDS = " ".join(f"f{index}: int = {index};" for index in range(40))
DECLARATIONS = f"""struct Box {{ items: list<int>; tag: int; name: string; }}
struct Wide {{ box: Box; {WIDE_FIELDS} }}
enum Parcel {{ empty, boxed(box: Box, count: 1..9 = 2), loose(items: list<int>, count: 1..9 = 3) }}
fn added(box: Box, item: int) -> Box {{ var bigger = box; bigger.items.push(item); return bigger; }}
fn either(first: Box, second: Box, n: int) -> Box {{ return n % 2 == 0 ? first : added(second, len(first.items)); }}
fn grown(items: list<int>, n: int) -> list<int> {{
  if n % 4 == 0 {{ return items; }}
  var longer = items;
  longer.push(len(items) + n % 4);
  return grown(longer, n % 4 - 1);
}}
fn widened(box: Box, n: int) -> Wide {{ return Wide(box, f7: n); }}
fn total(items: list<int>) -> int {{ var sum = 0; for item in items {{ sum = (sum * 3 + item) % 1009; }} return sum; }}
"""
STARTS = {"Box": "Box(repeat(1, 40))", "list<int>": "repeat(2, 33)", "string": '"é"', "Wide": "Wide()",
          "list<Box>": "[Box(), Box(repeat(3, 50))]", "map<int, list<int>>": "[0: [4], 1: repeat(5, 35)]",
          "Box?": "Box(repeat(7, 34))", "Parcel": "loose(repeat(8, 36))"}


class Generator:
    def __init__(self, seed: int) -> None:
        self.random = Random(seed)
        self.fields = [(f"s{2 * index + twin + 1}", kind) for index, kind in enumerate(STARTS) for twin in (0, 1)]
        self.variables: list[tuple[str, str]] = []
        self.readable: list[tuple[str, str]] = []
        self.exits: list[str] = []
        self.methods: list[str] = []
        self.names = 0

    def one_of(self, *makers: Callable[[], str]) -> str:
        return self.random.choice(makers)()

    def parts(self, name: str, kind: str) -> list[tuple[str, str]]:
        """The place itself, and those within it."""
        key = self.random.choice(["0", "1", "key", "key", "turn % 2"])
        inner = {"Box": [(".items", "list<int>"), (".name", "string")], "Wide": [(".box", "Box")],
                 "list<Box>": [(f"[{key}]", "Box")], "map<int, list<int>>": [(f"[{key}]", "list<int>")]}
        return [(name, kind), *(part for step, type_ in inner.get(kind, []) for part in self.parts(name + step, type_))]

    def place(self, kind: str, to_change: bool = False) -> str:
        roots = self.fields + 3 * (self.variables + ([] if to_change else self.readable))
        return self.random.choice([name for root in roots for name, type_ in self.parts(*root) if type_ == kind])

    def number(self) -> str:
        return self.one_of(lambda: "turn", lambda: f"len({self.place('list<int>')})",
                           lambda: f"total({self.place('list<int>')})", lambda: f"{self.place('Box')}.tag",
                           lambda: f"len({self.place('string')})", lambda: f"{self.place('Wide')}.f7",
                           lambda: f"sum([item % 7 for item in {self.place('list<int>')} if item != turn])",
                           lambda: f"({self.place('list<int>')}.get(key) ?? clamp(turn, 1, 2))",
                           lambda: f"max([len(box.items) for box in {self.place('list<Box>')}])",
                           lambda: f"match {self.place('Parcel')} {{ boxed(_, n) | loose(_, n) => n, empty => 0 }}")

    def condition(self) -> str:
        return self.one_of(lambda: f"{self.number()} % 3 == 0", lambda: f"{self.place('Box')} == {self.place('Box')}",
                           lambda: f"{self.place('Box?')} == {self.random.choice(['none', self.place('Box')])}",
                           lambda: f"{self.place('Parcel')} {self.random.choice(['is boxed', '== empty'])}",
                           lambda: self.random.choice(["wanted", "!wanted", "unwanted", "len(spare) > 0"]),
                           lambda: f"{self.random.choice(['wanted', 'unwanted'])} && {self.number()} % 2 == 0")

    def value(self, kind: str, source: str = "", depth: int = 2) -> str:
        """Made from `source`, if there is one."""
        if depth == 0:
            return source or self.place(kind)
        same = self.value(kind, source, self.random.randrange(depth))
        makers = [lambda: same, lambda: f"({self.condition()} ? {same} : {self.place(kind)})"]
        if kind == "Box":
            makers += [lambda: f"added({same}, {self.number()})",
                       lambda: f"either(second: {same}, first: {self.place(kind)}, n: {self.number()})",
                       lambda: f"Box({self.value('list<int>', depth=depth - 1)}, {self.number()}, {same}.name)",
                       lambda: f"({self.value('Box?', depth=depth - 1)} ?? {same})",
                       lambda: f"match {self.value('Parcel', depth=depth - 1)} {{ boxed(box, _) => box, _ => {same} }}",
                       *(lambda name=name: f"{name}({same})" for name in self.methods)]
        elif kind == "list<int>":
            makers += [lambda: f"grown({same}, {self.number()})"] * 2
            makers += [lambda: f"[(item + {self.number()}) % 1009 for item in {same}]", lambda: f"sorted({same})",
                       lambda: f"slice(grown({same}, 2), key, 2)",
                       lambda: f"({self.place('map<int, list<int>>')}.get(turn) ?? {same})"]
        elif kind == "Box?":
            makers += [lambda: f"({self.condition()} ? {self.value('Box', depth=depth - 1)} : none)",
                       lambda: f"({self.place('list<Box>')}.get(turn - key) ?? {same})"]
        elif kind == "Parcel":
            makers += [lambda: f"boxed({self.value('Box', depth=depth - 1)})",
                       lambda: f"loose(count: 1 + key, items: {self.value('list<int>', depth=depth - 1)})",
                       lambda: f"({self.condition()} ? empty : {same})"]
        elif kind == "string":
            makers += [lambda: f"{same} + str({self.number()} % 10)"] * 2
            makers += [lambda: f'join(split(trim({same}), "1"), "2")']
        elif kind == "Wide":
            makers += [lambda: f"widened({self.value('Box', depth=depth - 1)}, {self.number()})"]
        return self.one_of(*makers)

    def new_name(self) -> str:
        self.names += 1
        return f"v{self.names}"

    def round_trip(self, kind: str, depth: int) -> str:
        place, name = self.place(kind, to_change=True), self.new_name()
        self.variables.append((name, kind))
        return f"var {name} = {place}; {self.block(depth - 1)} {place} = {self.value(kind, name, 1)};"

    def declaration(self, kind: str) -> str:
        name, value = self.new_name(), self.value(kind)
        self.variables.append((name, kind))
        return f"var {name} = {value};"

    def loop(self, depth: int) -> str:
        name = self.new_name()
        head, kind = self.random.choice([(f"for {name} in {self.value('list<Box>', depth=1)}", "Box"),
                                         (f"for _, {name} in {self.place('map<int, list<int>>')}", "list<int>"),
                                         (f"for _, {name} in agenda", "Box"), (f"for {name} in 0..<2", "int")])
        readable, exits = self.readable, self.exits
        self.readable, self.exits = [*readable, (name, kind)], [*exits, "break;", "break;", "continue;"]
        body = self.block(depth - 1)
        self.readable, self.exits = readable, exits
        return f"{head} {{ {body} }}"

    def unpacking(self, depth: int) -> str:
        name = self.new_name()
        form, kind = self.random.choice([
            (f"if let {name} = {self.value('Box?', depth=1)} {{ @ }}", "Box"),
            (f"match {self.value('Parcel', depth=1)} {{ loose({name}, _) => {{ @ }} _ => {{ }} }}", "list<int>")])
        readable = self.readable
        self.readable = [*readable, (name, kind)]
        body = self.block(depth - 1)
        self.readable = readable
        return form.replace("@", body)

    def statement(self, depth: int) -> str:
        kind = self.random.choice(list(STARTS))
        place = self.place(kind, to_change=True)
        makers = [lambda: f"{place} = {self.value(kind)};", lambda: f"{place} = {self.value(kind, place)};",
                  lambda: self.declaration(kind), lambda: f"digest = (digest * 31 + {self.number()}) % 1000003;",
                  lambda: f"{self.place('list<int>', to_change=True)}.push({self.number()});",
                  lambda: f"{self.place('list<int>', to_change=True)}.push({self.number()});",
                  lambda: f"{self.place('Box', to_change=True)}.tag = {self.number()};",
                  lambda: f"{self.place('string', to_change=True)} += str(len({self.place('string')}) % 10);",
                  lambda: f"agenda.push({self.number()} % 5, {self.value('Box')}); agenda.pop();",
                  lambda: self.random.choice(["key = 1 - key;", "spare.clear();", "if unwanted { spare.push(1); }"])]
        if depth > 0:
            makers += [lambda: self.round_trip(kind, depth), lambda: self.round_trip(kind, depth),
                       lambda: self.loop(depth), lambda: self.unpacking(depth),
                       lambda: f"if {self.condition()} {{ {self.block(depth - 1)} }} else {{ {self.block(0)} }}",
                       lambda: f"if {self.condition()} {{ {self.block(0)} {self.random.choice(self.exits)} }}"]
        return self.one_of(*makers)

    def block(self, depth: int, most: int = 3) -> str:
        outer = list(self.variables)
        statements = [self.statement(depth) for _ in range(self.random.randint(1, most))]
        self.variables = outer
        return "\n    ".join(statements)

    def model(self, name: str) -> str:
        self.methods, self.readable, self.exits = [], [("given", "Box")], ["return given;"]
        method = f"fn changed(given: Box) -> Box {{ {self.block(1)} return {self.value('Box', 'given')}; }}"
        self.methods, self.readable, self.exits = ["changed"], [], ["return;"]
        shown = " + ".join(f"str({field})" for field, _ in self.fields)
        return f"""atomic {name}(wanted: bool, unwanted: bool) {{
  Y {{ out: string; }}
  S {{
    {" ".join(f"{field}: {kind} = {STARTS[kind]};" for field, kind in self.fields)}
    agenda: heap<int, Box> = [3: Box(), 1: Box([6]), 2: Box()]; spare: list<int>; key: int; turn: int; digest: int;
  }}
  ta = turn < 4 ? 1s : inf;
  λ {{ emit out(str(digest) + str(agenda) + str(spare) + {shown}); }}
  δint {{ turn += 1;
    {self.block(3, most=6)} }}
  {method}
}}
"""

    def program(self, count: int, arguments: str) -> str:
        """The components are given `arguments`, which may read the top model's `yes` and `no`."""
        models = "".join(self.model(f"M{index}") for index in range(count))
        components = "".join(f"  component m{i} = M{i}({arguments}); m{i}.out -> out;\n" for i in range(count))
        return (f"{DECLARATIONS}{models}coupled Top(yes: bool = true, no: bool = false) {{\n"
                f"  Y {{ out: string; }}\n{components}}}\n")
