"""Small random networks, FD-DEVS or with draws, as tables and as source text."""
import math
from dataclasses import dataclass, field
from random import Random

Event = tuple[str, bool]  # a port and its value; that of a signal is False
INPUTS: list[Event] = [("a", False), ("a", True), ("b", False)]  # of every model; `b` is a signal
EVENTS = ["a", "a=true", "b", "p", "p", "p=false", "p=true", "q"]


@dataclass
class Table:
    """An atomic model. Each list has an entry for each phase."""
    lifespans: list[float]
    outputs: list[bool | None]
    internal: list[int]
    external: list[dict[Event, tuple[int, bool]]]  # the next phase, and whether it keeps the schedule
    confluence: str
    first_elapsed: int
    forbidden: int | None
    slack: dict[int, int] = field(default_factory=dict)  # by how much the lifespan of a phase may be longer
    detours: dict[int, int] = field(default_factory=dict)  # where δint may lead instead


@dataclass
class Level:
    """A coupled model, as far as the choice of imminent components goes."""
    classic: bool
    order: list["int | Level"]


@dataclass
class Network:
    tables: list[Table]
    couplings: list[tuple[int | str, int | None, str]]  # from a component or an input, to a component or the top's port
    top: Level
    clash: tuple[int, int] | None  # phases that components 0 and 1 may not have together as an instant ends
    inputs_per_instant: int
    request: str
    answer: str


def random_table(random: Random, cyclic: bool) -> Table:
    count = random.randint(2, 3)
    phases = range(count)
    lifespans = [random.choice([0, 1, 2, 3, 4, 5, 7] + ([] if cyclic else [math.inf] * 3)) for _ in phases]
    activity, keeping = random.choice([0.2, 0.6]), 1 if cyclic else random.choice([0.2, 0.5])

    def reaction(phase: int) -> tuple[int, bool]:
        if random.random() > activity:
            return phase, True
        return random.choice(phases[phase:] if cyclic else phases), random.random() < keeping

    return Table(lifespans, outputs=[random.choice([None, False, True, True]) for _ in phases],
                 internal=[(phase + 1) % count if random.random() < 0.8 else random.choice(phases) for phase in phases],
                 external=[{event: reaction(phase) for event in INPUTS} for phase in phases],
                 confluence=random.choice(["δint, δext", "δext, δint", "δext"]),
                 first_elapsed=int(min(random.choice([0, 0, 1, 2]), lifespans[0])),
                 forbidden=count - 1 if random.random() < 0.06 else None)


def random_network(seed: int) -> Network:
    random = Random(seed)
    count = random.randint(2, 3)
    cyclic_share = random.choice([0, 0.6, 0.9])
    tables = [random_table(random, random.random() < cyclic_share) for _ in range(count)]
    couplings: list[tuple[int | str, int | None, str]] = [(random.randrange(count), None, port) for port in "pq"]
    couplings += [("a", random.randrange(count), random.choice("ab")), ("b", random.randrange(count), "b")]
    couplings += [(random.randrange(count), random.randrange(count), random.choice("ab"))
                  for _ in range(random.randint(1, 3))]

    def level(children: list[int | Level]) -> Level:
        classic = random.random() < 0.4
        return Level(classic, random.sample(children, len(children)) if classic else children)

    top = level([level([0, 1]), 2] if count == 3 else [0, 1])
    clash = (random.randrange(2), random.randint(1, len(tables[1].lifespans) - 1)) if random.random() < 0.2 else None
    return Network(tables, list(dict.fromkeys(couplings)), top, clash, random.randint(1, 3),
                   random.choice(EVENTS), random.choice(EVENTS[3:] * 4 + EVENTS))


def random_network_with_draws(seed: int) -> Network:
    network, random = random_network(seed), Random(-seed)
    for table in network.tables:
        phases = range(len(table.lifespans))
        table.slack = {phase: random.randint(1, 3) for phase in phases
                       if table.lifespans[phase] != math.inf and random.random() < 0.5}
        table.detours = {phase: random.choice(phases) for phase in phases if random.random() < 0.3}
        table.first_elapsed = 0
    return network


def atomic_text(name: str, table: Table) -> str:
    def by_phase(values: list[str]) -> str:
        return "match phase { " + "".join(f"{phase} => {value}, " for phase, value in enumerate(values[:-1])) + \
            f"_ => {values[-1]} }}"

    def handler(event: Event) -> str:
        reactions = [reaction[event] for reaction in table.external]
        return (f"let keeps = {by_phase([str(keeps).lower() for _, keeps in reactions])}; "
                f"phase = {by_phase([str(phase) for phase, _ in reactions])}; if keeps {{ keep; }} {renew} return;")

    def lifespan(phase: int) -> str:
        least = table.lifespans[phase]
        if phase in table.slack:
            return f"draw(uniform({least}s, {least + table.slack[phase]}s))"
        return "inf" if least == math.inf else f"{least}s"

    def successor(phase: int) -> str:
        toss = f"draw(bernoulli(0.5)) ? {table.detours[phase]} : " if phase in table.detours else ""
        return f"{toss}{table.internal[phase]}"

    phases = range(len(table.lifespans))
    lifespans = by_phase([lifespan(phase) for phase in phases])
    renew = f"left = {lifespans};" if table.slack else ""
    emits = "".join(f"if phase == {phase} {{ emit p({str(value).lower()}); }} "
                    for phase, value in enumerate(table.outputs) if value is not None)
    return f"""atomic {name} {{
  X {{ a: bool; b; }}
  Y {{ p: bool; }}
  S {{ phase: 0..<{len(table.lifespans)}; {"left: time;" if table.slack else ""} }}
  {"" if table.forbidden is None else f"invariant phase != {table.forbidden};"}
  s0 {{ {renew or f"elapsed = {table.first_elapsed}s;"} }}
  ta = {"left" if table.slack else lifespans};
  λ {{ {emits}}}
  δint {{ phase = {by_phase([successor(phase) for phase in phases])}; {renew} }}
  δext a(value) {{ if value {{ {handler(INPUTS[1])} }} else {{ {handler(INPUTS[0])} }} }}
  δext b {{ {handler(INPUTS[2])} }}
  δcon = {table.confluence};
}}
"""


def coupled_text(name: str, level: Level, lines: list[str]) -> str:
    if level.classic:
        lines.append(f"select {', '.join(f'c{child}' if isinstance(child, int) else 'pair' for child in level.order)};")
    return f"{'classic ' if level.classic else ''}coupled {name} {{\n  " + "\n  ".join(lines) + "\n}\n"


def source_text(network: Network) -> str:
    text = "resolution 1s;\n" + "".join(atomic_text(f"M{i}", table) for i, table in enumerate(network.tables))
    pair = next((child for child in network.top.order if isinstance(child, Level)), None)
    components = [f"component c{i} = M{i}();" for i in range(len(network.tables))]
    if pair:
        text += coupled_text("Pair", pair, [
            "X { a0: bool; b0; a1: bool; b1; }", "Y { p0: bool; p1: bool; }", *components[:2],
            *(f"a{i} -> c{i}.a; b{i} -> c{i}.b; c{i}.p -> p{i};" for i in range(2))])
        components[:2] = ["component pair = Pair();"]

    def end(component: int | None, port: str) -> str:
        if component is None:
            return port
        return f"pair.{port}{component}" if pair and component < 2 else f"c{component}.{port}"

    lines = ["X { a: bool; b; }", "Y { p: bool; q: bool; }", *components]
    lines += [f"{source if isinstance(source, str) else end(source, 'p')} -> {end(receiver, port)};"
              for source, receiver, port in network.couplings]
    if network.clash:
        inside = "pair." if pair else ""
        lines.append(f"invariant {inside}c0.phase != {network.clash[0]} || {inside}c1.phase != {network.clash[1]};")
    return text + coupled_text("Top", network.top, lines)
