"""The source text of random models with processes."""
from process_models import (Block, Do, If, Jump, Loop, Model, Need, Receive, Release, Seize, Together, Try, Use, Wait,
                            WaitUntil)

PORTS = "X { post: int; poke: int; lane[2]: int; }\nY { log: list<int>; said: string; span: time; }"
LOCALS = 'var x = n; var trail = [n]; var word = "w";'


def call(use: Use) -> str:
    return f"p{use.process}(next_id(), {use.argument});"


def need_text(need: Need, chosen: str) -> str:
    choice = f"[any {chosen} in [{', '.join(need.choices)}]]" if need.choices else ""
    return need.resource + choice + ("" if need.amount == "1" else f"({need.amount})")


def braced(block: Block) -> str:
    return f"{{\n{text(block)}}}"


def text(block: Block) -> str:
    lines = []
    for it in block:
        match it:
            case Do():
                lines.append(it.text)
            case Wait():
                lines.append(f"wait {it.time};")
            case WaitUntil():
                lines.append(f"wait until {it.condition};")
            case Receive():
                lines.append(f"{it.target and it.target + ' = '}receive {it.source};")
            case Use():
                lines.append(("start " if it.is_start else it.target and it.target + " = ") + call(it))
            case Together():
                calls = [call(use) if count == "1" else f"for _ in 0..<{count} {{ {call(use)} }}"
                         for count, use in it.calls]
                lines.append(f"together {{ {' '.join(calls)} }}")
            case Seize():
                lines.append(f"seize {', '.join(need_text(need, it.chosen) for need in it.needs)}"
                             + (f" by {it.key[0]}" if it.key else "") + (f" {braced(it.body)}" if it.body else ";"))
            case Release():
                lines.append(f"release {it.resource}{it.amount and f'({it.amount})'};")
            case Try():
                arms = [f"{arm.kind} {arm.operand}{' * 1s' * (arm.kind == 'after' and arm.operand != 'inf')} "
                        + braced(arm.body) for arm in it.arms]
                lines.append(f"try {braced(it.body)} {' '.join(arms)}")
            case If():
                otherwise = f" else {braced(it.otherwise)}" if it.otherwise else ""
                lines.append(f"if {it.condition} {braced(it.then)}{otherwise}")
            case Loop():
                lines.append(f"{it.head}\n{text(it.body)}}}")
            case Jump():
                lines.append("return x + len(trail);" if it.kind == "return" else f"{it.kind};")
    return "".join(f"{line}\n" for line in lines)


def atomic(name: str, model: Model) -> str:
    processes = "".join(f"{'background ' * (kind in model.background)}process p{kind}(id: int, n: int) -> int {{\n"
                        f"{LOCALS}\n{text(body)}return x;\n}}\n" for kind, body in enumerate(model.processes))
    r, s, t, u = model.capacities.values()
    return f"""atomic {name} {{
{PORTS}
S {{ a: int; b: int; ids: int; cells: list<int> = [0, 0];
    q: list<int>; rows: list<list<int>> = [[], []]; h: heap<int, int>; }}
resource r = {r};
resource s = {s};
resource t[i in 0..<3] = 1 + ({t} + i) % 2;
resource u = {u};
fn next_id() -> int {{ ids += 1; return ids; }}
fn crowd() -> int {{ return r.waiting + s.busy + len(q); }}
s0 {{ let id = 0; let n = 0; {LOCALS}\n{text(model.start)}}}
δext poke(n) {{ let id = n; {LOCALS}\n{text(model.handler)}}}
{processes}}}
"""


def program(models: list[Model]) -> str:
    """The top model's parameter `which` chooses one of them."""
    couplings = ("poke -> m{0}.poke; post -> m{0}.post; lane[0] -> m{0}.lane[0]; lane[1] -> m{0}.lane[1]; "
                 "m{0}.log -> log; m{0}.said -> said; m{0}.span -> span;")
    choices = "".join(f"if which == {i} {{ component m{i} = M{i}(); {couplings.format(i)} }}\n"
                      for i in range(len(models)))
    return ("struct Rank { major: int; minor: int; }\nenum Level { low, middle, high }\n"
            + "".join(atomic(f"M{i}", model) for i, model in enumerate(models))
            + f"coupled Top(which: int = 0) {{\n{PORTS}\n{choices}}}\n")
