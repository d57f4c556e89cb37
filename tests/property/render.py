"""Writes a network in the language."""
from network import FUEL, MODULUS, SIGNALS, Atomic, Coupled, Coupling

PORTS = """  X { a: int; b: int; c[2]: int; tick; }
  Y { p: int; q[2]: int; ping; }"""
MIX_TIMES = "mix(floor(elapsed / 1s)); mix(remaining == inf ? 99 : floor(remaining / 1s));"
MIX_BAG = """for v in a { mix(v); } for v in b { mix(v + 1); }
    for i in 0..<2 { for v in c[i] { mix(v + 2 + i); } } for i in 0..<len(tick) { mix(4); }"""


def external(model: Atomic) -> str:
    ending = f"{MIX_TIMES} burn();" + (f" if h % {model.keep_every} == 0 {{ keep; }}" if model.keep_every else "")
    if model.whole_bag:
        return f"δext {{ {MIX_BAG} {ending} }}"
    handlers = {"a(v)": "v", "b(v)": "v + 1", "c[i](v)": "v + 2 + i", "tick": "4"}
    return "\n  ".join(f"δext {head} {{ mix({value}); {ending} }}"
                       for head, value in handlers.items() if head.split("(")[0] != model.ignored)


def atomic(model: Atomic) -> str:
    block = f"δcon {{ mix(77); {MIX_BAG} {MIX_TIMES} burn(); }}"
    return f"""atomic {model.name}(salt: int = 0) {{
{PORTS}
  S {{ h: 0..<{MODULUS} = ({model.start} + salt) % {MODULUS}; fuel: 0..{FUEL} = {FUEL}; }}
  fn mix(v: int) {{ h = (h * 31 + v) % {MODULUS}; }}
  fn burn() {{ fuel = max(fuel - 1, 0); }}
  fn lifespan() -> time {{
    let lifespans: list<time> = {model.lifespans};
    return fuel == 0 ? inf : lifespans[h % {len(model.lifespans)}];
  }}
  {"s0 { if lifespan() >= 1s { elapsed = 1s; } }" if model.head_start else ""}
  ta = lifespan();
  λ {{
    if h % 2 == 0 {{ emit q[div(h, 2) % 2](h + 1); }}
    emit p(h);
    if h % 3 == 0 {{ emit ping; }}
    if h % 5 == 0 {{ emit p(h + 2); }}
  }}
  δint {{ mix(55); burn(); }}
  {external(model)}
  {block if model.confluence == "block" else f"δcon = {model.confluence};"}
}}
"""


def coupling(link: Coupling) -> str:
    source = f"{link.sender}.{link.source}".lstrip(".")
    target = f"{link.receiver}.{link.target}".lstrip(".")
    target += f"(v + {link.add})" if link.add else ""
    target += f" when v % {link.skip_every} != 0" if link.skip_every else ""
    return f"{source}{'(v)' if 'v' in target else ''} -> {target};"


def coupled(model: Coupled) -> str:
    lines = [f"component {child.name}[i in 0..<{child.size}] = {child.model.name}(salt + {n} + 10 * i);" if child.size
             else f"component {child.name} = {child.model.name}(salt + {n});" for n, child in enumerate(model.children)]
    lines += map(coupling, model.couplings)
    lines += [f"select {', '.join(model.select)};"] if model.select else []
    body = "".join(f"  {line}\n" for line in lines)
    return f"{'classic ' if model.classic else ''}coupled {model.name}(salt: int = 0) {{\n{PORTS}\n{body}}}\n"


def program(top: Coupled) -> str:
    """Every model that `top` uses, and itself last."""
    texts: dict[str, str] = {}

    def add(model: Atomic | Coupled) -> None:
        if isinstance(model, Atomic):
            texts[model.name] = atomic(model)
            return
        for child in model.children:
            add(child.model)
        texts[model.name] = coupled(model)

    add(top)
    return "\n".join(texts.values())


def segment(events: list[tuple[int, str, int]]) -> str:
    return "".join(f"{time},{port},{'' if port in SIGNALS else value}\n" for time, port, value in events)
