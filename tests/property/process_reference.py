"""What the manual says of processes, as plainly as it can be run: a generator for each, and linear searches."""
from collections import Counter
from collections.abc import Callable, Generator
from dataclasses import dataclass, field
from functools import cache
from itertools import count
from math import inf
from operator import attrgetter
from types import CodeType
from typing import Any

from process_models import (RESOURCES, Arm, Block, Do, If, Jump, Loop, Model, Receive, Release, Seize, Together, Try,
                            Use, Wait, WaitUntil)

Locals = dict[str, Any]
Steps = Generator[None, None, Any]


@dataclass(eq=False)
class Resource:
    capacity: int
    holdings: "list[Holding]" = field(default_factory=list)  # in the order of their grants
    line: "list[Request]" = field(default_factory=list)
    waits: list[float] = field(default_factory=list)
    busy_time: float = 0
    capacity_time: float = 0
    waiting_time: float = 0

    @property
    def busy(self) -> int:
        return sum(holding.amount for holding in self.holdings)

    @property
    def waiting(self) -> int:
        return len(self.line)


@dataclass(eq=False)
class Attempt:
    """A `try` that a process is inside."""
    arms: list[Arm]
    names: Locals
    order: int
    deadline: float

    def arms_of(self, kind: str) -> list[Arm]:
        return [arm for arm in self.arms if arm.kind == kind]


@dataclass(eq=False)
class Process:
    is_background: bool
    parent: "Process | None"  # whose `together` it is in
    steps: Steps = field(init=False)
    attempts: list[Attempt] = field(default_factory=list)
    # Of its last suspension:
    order: int = 0
    since: float = 0
    wakes: float = inf
    condition: Callable[[], Any] | None = None
    is_receiving: bool = False


@dataclass(eq=False)
class Request:
    process: Process
    amounts: dict[Resource, int]
    choices: list[Resource]
    key: float
    is_for_block: bool
    chosen: Resource | None = None

    def takes(self) -> list[Resource] | None:
        """What it would take from, if it fits."""
        def can_have(resource: Resource) -> bool:
            up_to_here = resource.line[:resource.line.index(self) + 1]
            return all(each.amounts[resource] <= resource.capacity - resource.busy for each in up_to_here)
        fixed = [resource for resource in self.amounts if resource not in self.choices]
        options = [[*fixed, choice] for choice in self.choices] or [fixed]
        return next((option for option in options if all(map(can_have, option))), None)

    def can_be_granted(self) -> bool:
        return bool(self.takes()) and not any(ahead.takes() for resource in self.amounts
                                              for ahead in resource.line[:resource.line.index(self)])


@dataclass(eq=False)
class Holding:
    request: Request
    amount: int
    attempts: list[Attempt]  # within which it was seized

    def consent(self) -> Attempt | None:
        return next((attempt for attempt in reversed(self.request.process.attempts)
                     if attempt in self.attempts and attempt.arms_of("preempted")), None)


@dataclass
class Abandoned(Exception):
    attempt: Attempt
    arm: Arm
    elapsed: float
    remaining: float


class Jumped(Exception):
    pass


class Illegal(Exception):
    pass


@cache
def compiled(text: str, mode: str) -> CodeType:
    code: CodeType = compile(text.replace("&&", "and").replace("||", "or"), text, mode)
    return code


def push(heap: list[tuple[int, int]], key: int, value: int) -> None:
    heap.append((key, value))
    heap.sort(key=lambda entry: entry[0])


def new_locals(identity: int, n: int) -> Locals:
    return {"id": identity, "x": n, "trail": [n], "word": "w"}


class Run:
    """Leaves the output's `rows`, whether it `is_illegal`, and in `seen` how often each rule was used."""

    def __init__(self, model: Model, inputs: list[tuple[int, str, int]]) -> None:
        self.model = model
        self.now: float = 0
        self.order, self.ids = count(), count(1)
        self.processes: list[Process] = []
        self.ready: list[Process] = []
        self.requests: list[Request] = []
        self.rows: list[str] = []
        self.outbox: list[str] = []
        self.seen: Counter[str] = Counter()
        self.is_stopped = self.is_illegal = False
        r, s, u = (Resource(model.capacities[name]) for name in "rsu")
        t = [Resource(1 + (model.capacities["t"] + i) % 2) for i in range(3)]
        self.resources = dict(zip(RESOURCES, [r, s, *t, u]))
        self.fields: Locals = {
            "a": 0, "b": 0, "q": [], "rows": [[], []], "h": [], "cells": [0, 0], "post": [], "lane": [[], []], "r": r,
            "s": s, "t": t, "u": u, "inf": inf, "push": push, "emit": self.emit, "stop": self.stop,
            "crowd": lambda: r.waiting + s.busy + len(self.fields["q"])}
        try:
            self.simulate(inputs)
        except Illegal:
            self.is_illegal = True

    def emit(self, port: str, value: object) -> None:
        written = f'"""{value}"""' if port == "said" else f'"{value}"' if "," in str(value) else str(value)
        self.outbox.append(f"{self.now},{port},{written}")

    def stop(self) -> None:
        self.is_stopped = True

    def value(self, text: str, names: Locals) -> Any:
        return eval(compiled(text, "eval"), self.fields, names)

    def assign(self, target: str, value: int, names: Locals) -> None:
        names["result"] = value
        exec(compiled(f"{target or '_'} = result", "exec"), self.fields, names)

    # The transitions.

    def simulate(self, inputs: list[tuple[int, str, int]]) -> None:
        self.run_section(self.model.start, 0)
        self.settle()
        while self.outbox or not self.is_stopped:
            due = min([self.now if self.outbox else inf, *[process.wakes for process in self.processes],
                       *[attempt.deadline for process in self.processes for attempt in process.attempts]])
            if not inputs and (due == inf or self.is_idle()):
                self.seen["idle" if due < inf else "end"] += 1
                return
            self.advance(min(due, inputs[0][0] if inputs else inf))
            self.rows += self.outbox
            self.outbox = []
            is_last = self.is_stopped
            self.transition([(port, value) for time, port, value in inputs if time == self.now])
            inputs = [row for row in inputs if row[0] > self.now]
            if is_last:
                return

    def transition(self, bag: list[tuple[str, int]]) -> None:
        self.ready = [each for each in sorted(self.processes, key=lambda it: it.order) if each.wakes == self.now]
        while self.run_one():
            pass
        for port, value in bag:
            if port == "poke":
                self.run_section(self.model.handler, value)
            else:
                self.value(port, {}).append(value)
        self.settle()

    def is_idle(self) -> bool:
        return not self.outbox and all(
            process.is_background or process.is_receiving and all(each.deadline == inf for each in process.attempts)
            for process in self.processes)

    def advance(self, time: float) -> None:
        for resource in self.resources.values():
            resource.busy_time += (time - self.now) * resource.busy
            resource.capacity_time += (time - self.now) * max(resource.busy, resource.capacity)
            resource.waiting_time += (time - self.now) * resource.waiting
        self.now = time

    def run_section(self, block: Block, n: int) -> None:
        list(self.execute(block, Process(False, None), new_locals(n, n)))

    def settle(self) -> None:
        while (self.run_one() or self.end_a_condition() or self.grant_one() or self.preempt_one()
               or self.fire_an_after()):
            pass

    def run_one(self) -> bool:
        if not self.ready:
            return False
        self.resume(self.ready.pop(0))
        return True

    def end_a_condition(self) -> bool:
        for process in sorted(self.processes, key=lambda each: each.order):
            for attempt in process.attempts:
                for arm in attempt.arms_of("when"):
                    if self.value(arm.operand, attempt.names):
                        self.fire(process, attempt, arm)
                        return True
            if process.condition and process.condition():
                self.seen["receive" if process.is_receiving else "until"] += 1
                self.resume(process)
                return True
        return False

    def grant_one(self) -> bool:
        for request in self.requests:
            if request.can_be_granted():
                self.seen["any" if request.choices else "joint" if len(request.amounts) > 1 else "grant"] += 1
                self.grant(request, request.takes() or [])
                self.resume(request.process)
                return True
        return False

    def preempt_one(self) -> bool:
        for request in self.requests:
            resource = next(iter(request.amounts))
            if (request.choices or list(request.amounts.values()) != [1] or resource.line[0] is not request
                    or resource.busy != resource.capacity):
                continue
            spared: list[Process] = [request.process]
            while parent := spared[-1].parent:
                spared.append(parent)
            for holding in reversed(sorted(resource.holdings, key=lambda each: each.request.key)):
                victim, attempt = holding.request.process, holding.consent()
                if attempt and victim not in spared and holding.request.key > request.key:
                    self.grant(request, [resource])
                    self.fire(victim, attempt, attempt.arms_of("preempted")[0])
                    self.ready.append(request.process)
                    return True
        return False

    def fire_an_after(self) -> bool:
        due = [(attempt, process) for process in self.processes for attempt in process.attempts
               if attempt.deadline == self.now]
        if due:
            attempt, process = min(due, key=lambda pair: pair[0].order)
            self.fire(process, attempt, attempt.arms_of("after")[0])
        return bool(due)

    # The life of a process.

    def spawn(self, use: Use, names: Locals, parent: Process | None) -> None:
        process = Process(use.process in self.model.background or bool(parent and parent.is_background), parent)
        process.steps = self.call(use, process, names)
        self.processes.append(process)
        self.ready.append(process)

    def resume(self, process: Process, abandoned: Abandoned | None = None) -> None:
        process.wakes, process.condition, process.is_receiving = inf, None, False
        try:
            process.steps.throw(abandoned) if abandoned else next(process.steps)
            process.order, process.since = next(self.order), self.now
        except StopIteration:
            self.end(process)
            if process.parent and not self.children(process.parent):
                self.ready.append(process.parent)

    def children(self, parent: Process) -> list[Process]:
        return [process for process in self.processes if process.parent is parent]

    def withdraw(self, process: Process) -> None:
        self.requests = [request for request in self.requests if request.process is not process]
        for resource in self.resources.values():
            resource.line = [request for request in resource.line if request.process is not process]
        for child in self.children(process):
            self.seen["ended child"] += 1
            self.end(child)

    def end(self, process: Process) -> None:
        self.withdraw(process)
        self.give_back(lambda holding: holding.request.process is process)
        self.processes.remove(process)

    def fire(self, process: Process, attempt: Attempt, arm: Arm) -> None:
        self.seen[arm.kind] += 1
        self.withdraw(process)
        self.give_back(lambda holding: attempt in holding.attempts)
        self.resume(process, Abandoned(attempt, arm, self.now - process.since, process.wakes - self.now))

    def give_back(self, is_meant: Callable[[Holding], bool]) -> None:
        for resource in self.resources.values():
            resource.holdings = [holding for holding in resource.holdings if not is_meant(holding)]

    def grant(self, request: Request, taken: list[Resource]) -> None:
        self.withdraw(request.process)
        request.chosen = taken[-1]
        for resource in taken:
            resource.holdings.append(Holding(request, request.amounts[resource], list(request.process.attempts)))
            resource.waits.append(self.now - request.process.since)

    # The statements.

    def call(self, use: Use, process: Process, caller: Locals) -> Steps:
        """Evaluates the arguments at once."""
        names = new_locals(next(self.ids), self.value(use.argument, caller))

        def steps() -> Steps:
            try:
                yield from self.execute(self.model.processes[use.process], process, names)
            except Jumped:
                return names["x"] + len(names["trail"])
            return names["x"]
        return steps()

    def execute(self, block: Block, process: Process, names: Locals) -> Steps:
        for it in block:
            match it:
                case Do():
                    exec(compiled(it.python, "exec"), self.fields, names)
                case Wait():
                    process.wakes = self.now + self.value(it.python, names)
                    if process.wakes == self.now:
                        self.ready.append(process)
                    yield
                case WaitUntil():
                    yield from self.wait_until(it.condition, process, names)
                case Receive():
                    yield from self.receive(it, process, names)
                case Use(is_start=True):
                    self.spawn(it, names, None)
                case Use():
                    self.assign(it.target, (yield from self.call(it, process, names)), names)
                case Together():
                    for times, use in it.calls:
                        for _ in range(self.value(times, names)):
                            self.spawn(use, names, process)
                    if not self.children(process):
                        self.ready.append(process)
                    yield
                case Seize():
                    yield from self.seize(it, process, names)
                case Release():
                    self.release(it, process, names)
                case Try():
                    yield from self.attempt(it, process, names)
                case If():
                    yield from self.execute(it.then if self.value(it.condition, names) else it.otherwise, process,
                                            names)
                case Loop():
                    yield from self.loop(it, process, names)
                case Jump():
                    raise Jumped(it.kind)

    def wait_until(self, condition: str, process: Process, names: Locals) -> Steps:
        process.condition = lambda: self.value(condition, names)
        yield

    def receive(self, it: Receive, process: Process, names: Locals) -> Steps:
        name, _, index = it.source.partition("[")
        source = f"{name}[{self.value(index[:-1], names)}]" if index else name
        process.is_receiving = True
        yield from self.wait_until(source, process, names)
        item = self.value(source, names).pop(0)
        self.assign(it.target, item[1] if name == "h" else item, names)

    def seize(self, it: Seize, process: Process, names: Locals) -> Steps:
        request = Request(process, {}, [], self.value(it.key[1], names) if it.key else 0, it.body is not None)
        for need in it.needs:
            choices = [self.value(f"t[{index}]", names) for index in need.choices or []]
            request.choices += choices
            for resource in choices or [self.value(need.resource, names)]:
                request.amounts[resource] = self.value(need.amount, names)
                resource.line = sorted([*resource.line, request], key=attrgetter("key"))
        self.requests.append(request)
        yield
        if request.choices:
            names[it.chosen] = self.fields["t"].index(request.chosen)
        if it.body:
            try:
                yield from self.execute(it.body, process, names)
            finally:
                self.give_back(lambda holding: holding.request is request)

    def release(self, it: Release, process: Process, names: Locals) -> None:
        own = [holding for holding in self.value(it.resource, names).holdings
               if holding.request.process is process and not holding.request.is_for_block]
        if not own:
            raise Illegal
        self.seen["release"] += 1
        if it.amount:
            own[-1].amount -= int(it.amount)
        self.give_back(lambda holding: holding.amount == 0 if it.amount else holding in own)

    def attempt(self, it: Try, process: Process, names: Locals) -> Steps:
        patience = min([inf, *[self.value(arm.operand, names) for arm in it.arms if arm.kind == "after"]])
        attempt = Attempt(it.arms, names, next(self.order), self.now + patience)
        process.attempts.append(attempt)
        try:
            yield from self.execute(it.body, process, names)
            return
        except Abandoned as abandoned:
            if abandoned.attempt is not attempt:
                raise
            arm, names["elapsed"], names["remaining"] = abandoned.arm, abandoned.elapsed, abandoned.remaining
        finally:
            process.attempts.remove(attempt)
        yield from self.execute(arm.body, process, names)

    def loop(self, it: Loop, process: Process, names: Locals) -> Steps:
        for names[it.variable] in list(self.value(it.values, names)):
            try:
                yield from self.execute(it.body, process, names)
            except Jumped as jumped:
                self.seen[str(jumped)] += 1
                if str(jumped) == "return":
                    raise
                if str(jumped) == "break":
                    break
