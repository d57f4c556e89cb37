"""Random networks, as data. Every model has the same ports, so that any can stand in for any other."""
import math
from dataclasses import dataclass
from random import Random

INPUTS = ["a", "b", "c[0]", "c[1]", "tick"]
OUTPUTS = ["p", "q[0]", "q[1]", "ping"]
SIGNALS = {"tick", "ping"}
MODULUS = 1009
FUEL = 60  # changes of state before a component goes passive, which ends every zero-time loop


@dataclass
class Atomic:
    """Its state is a hash of all that has happened to it, in order, and decides its lifespan and its output."""
    name: str
    start: int
    lifespans: list[float]
    head_start: bool  # it starts one second into its lifespan, if that is long enough
    whole_bag: bool
    ignored: str  # an input port without a handler, if any
    keep_every: int  # δext keeps when the hash is a multiple of this; never if 0
    confluence: str  # what follows `δcon =`, or "block"


@dataclass
class Child:
    name: str
    model: "Atomic | Coupled"
    size: int  # of an array; 0 for a single component

    def elements(self) -> list[str]:
        return [f"{self.name}[{i}]" for i in range(self.size)] or [self.name]


@dataclass
class Coupling:
    sender: str  # an element's name, or "" for the coupled model itself
    source: str
    receiver: str  # here and in `target`, the index `[v % 2]` is computed from the message
    target: str
    skip_every: int  # the filter drops multiples of this; none if 0
    add: int  # the translation; none if 0


@dataclass
class Coupled:
    name: str
    classic: bool
    children: list[Child]
    couplings: list[Coupling]
    select: list[str]


class Generator:
    def __init__(self, seed: int) -> None:
        self.random = Random(seed)
        self.classic_share = self.random.choice([0, 0, 0.5, 1])
        self.atomics = [self.atomic(f"A{i}") for i in range(4)]
        self.coupled_count = 0

    def atomic(self, name: str) -> Atomic:
        choice = self.random.choice
        whole_bag = self.random.random() < 0.3
        return Atomic(name, start=self.random.randrange(MODULUS),
                      lifespans=[choice([0, 0, 1, 1, 1, 1, 2, 2, 3, 5, math.inf]) for _ in range(7)],
                      head_start=self.random.random() < 0.3, whole_bag=whole_bag,
                      ignored="" if whole_bag else choice(["", "", "b", "tick"]), keep_every=choice([0, 1, 2, 3]),
                      confluence=choice(["δint, δext", "δext, δint", "δext", "block"]))

    def coupled(self, depth: int) -> Coupled:
        random = self.random
        children = [Child(f"n{i}", self.coupled(depth - 1) if depth and random.random() < 0.4
                          else random.choice(self.atomics), random.choice([0, 0, 2]))
                    for i in range(random.randint(2, 4))]
        elements = [element for child in children for element in child.elements()]
        ends = [(sender, random.choice(elements)) for sender in [*elements, "", "", "", ""]]
        ends += [(sender, random.choice([sender, *elements])) for sender in elements]
        ends += [(sender, "") for sender in 2 * elements]
        random.shuffle(ends)
        classic = random.random() < self.classic_share
        names = [name for child in children for name in random.choice([[child.name], child.elements()])]
        self.coupled_count += 1
        return Coupled(f"C{self.coupled_count}", classic, children, [self.coupling(*pair) for pair in ends],
                       select=random.sample(names, random.randint(0, len(names))) if classic else [])

    def coupling(self, sender: str, receiver: str) -> Coupling:
        choice = self.random.choice
        source = choice(["p", "p", *OUTPUTS] if sender else INPUTS)
        targets = INPUTS if receiver else OUTPUTS
        if source in SIGNALS:
            return Coupling(sender, source, receiver, targets[-1], 0, 0)
        target = choice(targets)
        receiver, target = (choice([name, name.replace("[0]", "[v % 2]")]) for name in (receiver, target))
        return Coupling(sender, source, receiver, target, skip_every=choice([0, 0, 2, 3]),
                        add=0 if target in SIGNALS else choice([0, 0, 1, 7]))

    def inputs(self) -> list[tuple[int, str, int]]:
        """Time, port and value."""
        times = sorted(self.random.randrange(20) for _ in range(30))
        return [(time, self.random.choice(INPUTS), self.random.randrange(100)) for time in times]


def wrapped(model: Atomic | Coupled, classic: bool) -> Coupled:
    """The model inside a coupled model that only passes messages on."""
    couplings = [Coupling("", port, "inner", port, 0, 0) for port in INPUTS]
    couplings += [Coupling("inner", port, "", port, 0, 0) for port in OUTPUTS]
    name = f"{'Classic' if classic else 'Parallel'}{model.name}"
    return Coupled(name, classic, [Child("inner", model, 0)], couplings, [])


def wrapped_throughout(model: Coupled) -> Coupled:
    """The same network with an extra level around itself and around each of its components."""
    children = [Child(child.name, wrapped(child.model, classic=i % 2 == 1 and model.classic), child.size)
                for i, child in enumerate(model.children)]
    return wrapped(Coupled(model.name, model.classic, children, model.couplings, model.select), model.classic)
