"""A slow and plain simulator of the networks of changing_network.py, written from the language reference."""
import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count
from typing import Any

from changing_network import KEY_COUNT, KEYS, Level, Link, Part, Receiver
from network import SIGNALS, Atomic
from reference import Leaf

MOST_MESSAGES = 6000
Order = tuple[Any, ...]


class TooBusy(Exception):
    pass


class Collision(Exception):
    """A link has created a member that exists."""

    def __init__(self, level: Level, link: Link, path: str) -> None:
        self.level, self.link, self.path = level, link, path


@dataclass
class Origin:
    """Where a message comes from. Each delay that it takes adds a number to `order`."""
    sender: str
    sent: int
    order: Order
    is_delayed: bool = False
    routes: Iterator[int] = field(default_factory=count)


@dataclass
class Delivery:
    holder: "Branch"
    link: Link
    end: Receiver
    index: int
    port: str
    value: int
    origin: Origin


class Node:
    """Where a component stands."""

    def place(self, parent: "Branch | None", part: Part, index: int) -> None:
        self.holder, self.part, self.index, self.is_alive = parent, part, index, True
        self.path = self.pooled_path = part.name
        self.position: Order = ()
        if parent:
            self.path = parent.path_of(part, index)
            self.pooled_path = parent.pooled_path + (f".{part.name}[*]" if part.key else self.path[len(parent.path):])
            within = (KEYS[part.key][index][2], parent.run.steps) if part.key else index  # a replaced member is first
            self.position = (*parent.position, parent.level.parts.index(part), within)


class Atom(Leaf, Node):
    def __init__(self, model: Atomic, salt: int, now: int) -> None:
        super().__init__(model, salt, "", None)  # type: ignore[arg-type]  # `holder` stands for its parent
        self.reschedule(now)
        if model.head_start and self.due >= now + 1:
            self.reschedule(now - 1)

    def nodes(self) -> Iterator["Atom | Branch"]:
        yield self

    def due_atoms(self, now: int) -> list["Atom"]:
        return [self] if self.due == now else []

    def reading(self) -> int:
        return self.h

    def watches(self) -> dict[str, int]:
        return {"level": self.h}


class Branch(Node):
    def __init__(self, run: "Run", level: Level) -> None:
        self.run, self.level = run, level
        self.children: dict[Part, dict[int, Atom | Branch]] = {part: {} for part in level.parts}

    def build(self, salt: int) -> None:
        for n, part in enumerate(self.level.parts):
            for index in part.first if part.key else range(1 + part.is_array):
                self.make(part, index, salt + index + (0 if part.key else n))

    def make(self, part: Part, index: int, salt: int) -> None:
        child: Atom | Branch = (Atom(part.model, salt, self.run.now) if isinstance(part.model, Atomic)
                                else Branch(self.run, part.model))
        child.place(self, part, index)
        self.children[part][index] = child
        if part.key:
            self.run.note("create", child.path)
        if isinstance(child, Branch):
            child.build(salt)

    def path_of(self, part: Part | None, index: int) -> str:
        if not part:
            return self.path
        return f"{self.path}.{part.name}" + (f"[{KEYS[part.key][index][1]}]" if part.key else
                                             f"[{index}]" if part.is_array else "")

    def elements(self, part: Part) -> list["Atom | Branch"]:
        return sorted(self.children[part].values(), key=lambda child: child.position)

    def nodes(self) -> Iterator["Atom | Branch"]:
        yield self
        for part in self.level.parts:
            for child in self.elements(part):
                yield from child.nodes()

    def due_atoms(self, now: int) -> list[Atom]:
        parts = [*self.level.select, *self.level.parts]
        due = (child.due_atoms(now) for part in parts for child in self.elements(part))
        return next(filter(None, due), []) if self.level.classic else [atom for some in due for atom in some]

    def first_hash(self) -> int:
        return self.children[self.level.parts[0]][0].reading()

    def reading(self) -> int:
        return self.first_hash() + sum(len(self.children[family]) for family in self.level.families())

    def watches(self) -> dict[str, int]:
        return {f"of_{family.name}": sum(member.reading() for member in self.elements(family)) + self.first_hash()
                for family in self.level.families()}

    def route(self, sender: Node | None, port: str, value: int, origin: Origin) -> None:
        part, index = (sender.part, sender.index) if sender else (None, 0)
        for link in self.level.links:
            if link.sender is not part or link.source != port or (part and part.is_array and link.element != index):
                continue
            items = ([member.index for member in self.elements(link.family)] if link.family else
                     [0, 1] if link.loop else [0])
            for item in items:
                self.follow(link, {"v": value, "j": item, "k": index}, origin)

    def follow(self, link: Link, names: dict[str, int], origin: Origin) -> None:
        def value_of(text: str) -> int:
            return int(eval(text or "0", {**names, **{part.name: each for part, each in self.children.items()}}))

        if link.condition and not value_of(link.condition):
            return
        if link.guard and (value_of(link.guard[1]) % KEY_COUNT in self.children[link.guard[0]]) != link.guard[2]:
            return
        for end in link.receivers:
            size = KEY_COUNT if end.part and end.part.key else 2 if end.part and end.part.is_array else 1
            delivery = Delivery(self, link, end, value_of(end.index) % size,
                                end.port.replace("v % 2", str(names["v"] % 2)), value_of(end.value), origin)
            if not link.delay:
                self.deliver(delivery)
            elif (delay := value_of(link.delay)) != 3:
                delivery.origin = Origin(origin.sender, origin.sent, (*origin.order, next(origin.routes)), True)
                self.run.letters.append((self.run.now + delay, delivery))
                self.run.note("post", self.path_of(end.part, delivery.index), delivery, str(self.run.now + delay))

    def deliver(self, delivery: Delivery) -> None:
        run, part, port, value = self.run, delivery.end.part, delivery.port, delivery.value
        if next(run.messages) > MOST_MESSAGES:
            raise TooBusy
        if not part:
            if self.holder:
                self.holder.route(self, port, value, delivery.origin)
            else:
                run.rows.append((run.now, port, value))
        elif port == "new":
            run.births.append(delivery)
        elif not (child := self.children[part].get(delivery.index)):
            run.dropped += 1
        elif port == "delete":
            run.deaths.append(child)
        elif isinstance(child, Branch):
            child.route(None, port, value, delivery.origin)
        else:
            child.receive(port, value)
            run.note("receive", child.path, delivery)


class Run:
    def __init__(self, top: Level) -> None:
        self.now = self.dropped = self.steps = 0
        self.messages, self.emits = count(), count()
        self.letters: list[tuple[int, Delivery]] = []
        self.births: list[Delivery] = []
        self.deaths: list[Atom | Branch] = []
        self.rows: list[tuple[int, str, int]] = []
        self.events: list[tuple[str, ...]] = []  # as in a trace, with no step
        self.samples: dict[tuple[str, str], list[int]] = defaultdict(list)  # of each watch: one for each second lived
        self.first_seen: dict[int, int] = {}  # when an invariant first compares `bad` with each number
        self.top = Branch(self, top)
        self.top.place(None, Part(top.name, top), 0)
        self.top.build(0)

    def note(self, event: str, path: str, delivery: Delivery | None = None, due: str = "") -> None:
        cells = ("",) * 5
        if delivery:
            port, origin = delivery.port, delivery.origin
            is_change = port in ("new", "delete")
            cells = (f"({port})" if is_change else port, "" if is_change or port in SIGNALS else str(delivery.value),
                     origin.sender, due, str(origin.sent) if origin.is_delayed else "")
        self.events.append((str(self.now), event, path, *cells))

    def origin(self, path: str, position: Order) -> Origin:
        return Origin(path, self.now, (self.now, position, next(self.emits)))

    def simulate(self, inputs: list[tuple[int, str, int]], until: int) -> None:
        for self.now in range(until + 1):
            waiting = [(port, value) for time, port, value in inputs if time == self.now]
            arriving = [letter for time, letter in self.letters if time == self.now and letter.holder.is_alive]
            while (imminent := self.top.due_atoms(self.now)) or waiting or arriving:
                taken = len(waiting) if not self.top.level.classic else 0 if imminent else 1
                self.step(imminent, arriving, waiting[:taken])
                waiting, arriving = waiting[taken:], []
            for node in self.top.nodes():
                if node.part.key:
                    self.first_seen.setdefault(node.reading() + node.index, self.now)
                for name, value in node.watches().items() if self.now < until else ():
                    self.samples[node.pooled_path, name].append(value)

    def step(self, imminent: list[Atom], arriving: list[Delivery], inputs: list[tuple[str, int]]) -> None:
        for atom in imminent:
            assert atom.holder
            for port, value in atom.output():
                atom.holder.route(atom, port, value, self.origin(atom.path, atom.position))
        for letter in sorted(arriving, key=lambda letter: letter.origin.order):
            letter.holder.deliver(letter)
        for port, value in inputs:
            self.top.route(None, port, value, self.origin("", (math.inf,)))
        for node in self.top.nodes():
            if isinstance(node, Atom) and (node.bag or node in imminent):
                node.transition(node in imminent, self.now)
        self.steps += 1
        for member in self.deaths:
            if member.holder and member.is_alive:
                for node in member.nodes():
                    node.is_alive = False
                    if node.part.key:
                        self.note("delete", node.path)
                del member.holder.children[member.part][member.index]
        births, self.births, self.deaths = self.births, [], []
        for birth in births:
            holder, part = birth.holder, birth.end.part
            assert part
            if holder.is_alive and birth.index in holder.children[part]:
                raise Collision(holder.level, birth.link, holder.path_of(part, birth.index))
            if holder.is_alive:
                holder.make(part, birth.index, birth.value)
