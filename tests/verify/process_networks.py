"""Small random process models that talk to themselves through a `Delay`: as source text, and their steps tick by tick.

The steps follow "The order within an instant" in docs/processes.md, and share nothing with the scheduler.
"""
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from random import Random
from typing import Any, NamedTuple

from tick_search import Arc, Choose, every_way

FLAGS, RESOURCES = 3, 2  # the input `a` sets flag 0, and an echo sets flag 1


class Instruction(NamedTuple):
    kind: str
    x: int = 0
    y: int = 0


@dataclass
class Model:
    texts: list[str]  # for each process, the body of its endless loop
    codes: list[list[Instruction]]
    delay: tuple[int, int]
    request: str
    answer: str


def span_text(least: int, most: int) -> str:
    return f"uniform({least}s, {most}s)" if most > least else f"{least}s"


def drawn_text(least: int, most: int) -> str:
    return f"draw({span_text(least, most)})" if most > least else f"{least}s"


class Writer:
    """Makes one process, as text and as instructions."""

    def __init__(self, random: Random) -> None:
        self.random = random
        self.code: list[Instruction] = []

    def span(self, least: int) -> tuple[int, int]:
        least = self.random.randint(least, 3)
        return least, least + self.random.choice([0, 0, 1, 2])

    def wait(self, least: int) -> str:
        span = self.span(least)
        self.code.append(Instruction("wait", *span))
        return f"wait {drawn_text(*span)};"

    def block(self, held: set[int], depth: int, in_try: bool) -> str:
        return " ".join(self.statement(held, depth, in_try) for _ in range(self.random.randint(1, 3 - min(depth, 1))))

    def jump_over(self, jump: int) -> None:
        self.code[jump] = self.code[jump]._replace(y=len(self.code))

    def statement(self, held: set[int], depth: int, in_try: bool) -> str:
        random, code = self.random, self.code
        nested = ["toss", *["seize"] * (3 if len(held) < RESOURCES else 0), *["try"] * (0 if in_try else 2)]
        kind = random.choice(["wait", "wait", "until", "set", "emit", "emit", *(nested if depth < 2 else [])])
        flag, here = random.randrange(FLAGS), len(code)
        if random.random() < 0.03:
            code.append(Instruction("check"))
            return 'if f1 && f2 { illegal "both"; }'
        if kind == "wait":
            return self.wait(0)
        if kind == "until":
            code += [Instruction("until", flag), Instruction("set", flag, 0)]
            return f"wait until f{flag}; f{flag} = false;"
        if kind == "set":
            code.append(Instruction("set", flag, 1))
            return f"f{flag} = true;"
        if kind == "emit":
            code.append(Instruction("emit", flag % 2))
            return f"emit {'pq'[flag % 2]};"
        if kind == "toss":
            code.append(Instruction("toss"))
            body = self.block(held, depth + 1, in_try)
            self.jump_over(here)
            return f"if draw(bernoulli(0.5)) {{ {body} }}"
        if kind == "seize":
            resource = random.choice(sorted(set(range(RESOURCES)) - held))
            code.append(Instruction("seize", resource))
            body = self.wait(0) + " " + self.block(held | {resource}, depth + 1, in_try)
            code.append(Instruction("release", resource))
            return f"seize r{resource} {{ {body} }}"
        patience = self.span(0)
        code += [Instruction("patience", *patience), Instruction("try")]
        body = self.block(held, depth + 1, True)
        code.append(Instruction("done"))
        self.jump_over(here + 1)
        done, arm = len(code) - 1, self.block(held, 2, False)
        self.jump_over(done)
        return f"try {{ {body} }} after {drawn_text(*patience)} {{ {arm} }}"


def random_model(seed: int) -> Model:
    random = Random(seed)
    writers = [Writer(random), Writer(random)]
    texts = [writer.wait(2) + " " + writer.block(set(), 0, False) for writer in writers]
    least = random.randint(0, 2)
    sent = [port for port in ("p", "q", "echo") if f"emit {'q' if port == 'q' else 'p'}" in "".join(texts)] or ["p"]
    return Model(texts, [writer.code for writer in writers], (least, least + random.choice([0, 1])),
                 random.choice([*sent * 2, "a"]), random.choice(sent))


def source_text(model: Model) -> str:
    processes = "\n  ".join(f"process p{i}() {{ while true {{ {text} }} }}" for i, text in enumerate(model.texts))
    return f"""resolution 1s;
import signals;
atomic Host {{
  X {{ a; back; }}
  Y {{ p; q; }}
  S {{ f0: bool; f1: bool; f2: bool; }}
  resource r0 = 1;
  resource r1 = 1;
  δext a {{ f0 = true; }}
  δext back {{ f1 = true; }}
  s0 {{ start p0(); start p1(); }}
  {processes}
}}
coupled Top {{
  X {{ a; }}
  Y {{ p; q; echo; }}
  component host = Host();
  component line = Delay<bool>({span_text(*model.delay)});
  a -> host.a;
  host.p -> p, line.in(true);
  host.q -> q;
  line.out -> echo, host.back;
}}
"""


class State(NamedTuple):
    """Whatever is pending is listed from the oldest on."""
    counters: tuple[int, ...]
    flags: tuple[int, ...]
    waits: tuple[tuple[int, int], ...] = ()  # a process, and the time left
    watchers: tuple[tuple[int, int], ...] = ()  # a process, and a flag
    requests: tuple[tuple[int, int], ...] = ()  # a process, and a resource
    deadlines: tuple[tuple[int, int, int], ...] = ()  # a process, the time left, and its arm
    holdings: tuple[tuple[int, int, bool], ...] = ()  # a process, a resource, and whether seized in the `try`
    outbox: tuple[int, ...] = ()
    echoes: tuple[int, ...] = ()
    takes_input: bool = True

    def times(self) -> list[int]:
        return [entry[1] for entry in self.waits + self.deadlines]


class Illegal(Exception):
    pass


@dataclass
class Transition:
    """One of the host."""
    codes: list[list[Instruction]]
    state: State
    choose: Choose
    ready: list[int] = field(default_factory=list)

    def change(self, name: str, entries: Any) -> None:
        self.state = self.state._replace(**{name: entries})

    def add(self, name: str, entry: object) -> None:
        self.change(name, (*getattr(self.state, name), entry))

    def withdraw(self, process: int, *names: str) -> None:
        for name in names:
            self.change(name, tuple(entry for entry in getattr(self.state, name) if entry[0] != process))

    def set(self, name: str, index: int, value: int) -> None:
        self.change(name, tuple(value if i == index else old for i, old in enumerate(getattr(self.state, name))))

    def run(self, process: int) -> None:
        code, patience = self.codes[process], 0
        while True:
            counter = self.state.counters[process] % len(code)
            kind, x, y = code[counter]
            self.set("counters", process, counter + 1)
            if kind == "wait" and (time := x + self.choose(y - x + 1)) > 0:
                return self.add("waits", (process, time))
            if kind == "wait":
                return self.ready.append(process)
            if kind in ("until", "seize"):
                return self.add("watchers" if kind == "until" else "requests", (process, x))
            if kind == "set":
                self.set("flags", x, y)
            elif kind == "emit":
                self.add("outbox", x)
            elif kind == "check" and self.state.flags[1] and self.state.flags[2]:
                raise Illegal
            elif kind == "release":
                self.change("holdings", tuple(held for held in self.state.holdings if held[1] != x))
            elif kind == "patience":
                patience = x + self.choose(y - x + 1)
            elif kind == "try":
                self.add("deadlines", (process, patience, y))
            elif kind == "done":
                self.withdraw(process, "deadlines")
            if kind == "done" or kind == "toss" and self.choose(2):
                self.set("counters", process, y)

    def run_ready(self) -> None:
        while self.ready:
            self.run(self.ready.pop(0))

    def end_waits(self) -> None:
        self.ready += [process for process, left in self.state.waits if left == 0]
        self.change("waits", tuple(wait for wait in self.state.waits if wait[1] > 0))
        self.run_ready()

    def next_to_go_on(self) -> int | None:
        state = self.state
        for process, flag in state.watchers:
            if state.flags[flag]:
                self.withdraw(process, "watchers")
                return process
        for process, resource in state.requests:
            if all(held[1] != resource for held in state.holdings):
                self.withdraw(process, "requests")
                in_try = any(deadline[0] == process for deadline in state.deadlines)
                self.change("holdings", tuple(sorted([*state.holdings, (process, resource, in_try)])))
                return process
        for process, left, arm in state.deadlines:
            if left == 0:
                self.withdraw(process, "waits", "watchers", "requests", "deadlines")
                self.change("holdings", tuple(held for held in state.holdings if held[0] != process or not held[2]))
                self.set("counters", process, arm)
                return process
        return None

    def settle(self) -> State:
        self.run_ready()
        while (process := self.next_to_go_on()) is not None:
            self.run(process)
            self.run_ready()
        return self.state


class ProcessRules:
    """For one input in an instant."""

    def __init__(self, model: Model) -> None:
        self.model = model

    def starts(self) -> Iterator[State]:
        blank = State((0, 0), (0,) * FLAGS)
        return every_way(lambda choose: Transition(self.model.codes, blank, choose, [0, 1]).settle())

    def step(self, state: State, has_input: bool, choose: Choose) -> Arc[State]:
        echoes = state.echoes.count(0)
        events = [*("pq"[port] for port in state.outbox), *["echo"] * echoes, *["a"] * has_input]
        least, most = self.model.delay
        sent = [least + choose(most - least + 1) for _ in range(state.outbox.count(0))]
        after = state._replace(outbox=(), echoes=tuple(sorted([*state.echoes[echoes:], *sent])), takes_input=False)
        host = Transition(self.model.codes, after, choose)
        heard = tuple((event, False) for event in events)
        try:
            host.end_waits()
            for flag, arrives in enumerate([has_input, echoes > 0]):
                host.set("flags", flag, host.state.flags[flag] | arrives)
            return Arc(host.settle(), 0, heard)
        except Illegal:
            return Arc(None, 0, heard)

    @staticmethod
    def is_due(state: State) -> bool:
        return bool(state.outbox) or 0 in [*state.times(), *state.echoes]

    def arcs_from(self, state: State) -> Iterator[Arc[State]]:
        if state.takes_input:
            yield from every_way(partial(self.step, state, True))
        if self.is_due(state):
            yield from every_way(partial(self.step, state, False))
            return
        yield Arc(state._replace(waits=tuple((process, left - 1) for process, left in state.waits),
                                 deadlines=tuple((process, left - 1, arm) for process, left, arm in state.deadlines),
                                 echoes=tuple(left - 1 for left in state.echoes), takes_input=True), 1, ())

    def is_stuck(self, state: State, arcs: list[Arc[State]]) -> bool:
        holders = {resource: process for process, resource, _ in state.holdings}
        blocked = [process for process, resource in state.requests if holders.get(resource) == 1 - process]
        if len(blocked) == 2 and not state.deadlines and not self.is_due(state):
            return True
        return (state.takes_input and not (state.times() or state.echoes or state.outbox)
                and all(arc.target and arc.target._replace(takes_input=True) == state for arc in arcs))
