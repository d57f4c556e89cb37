"""Random networks with families and delays, as data. Their atomic models and ports are those of network.py."""
from dataclasses import dataclass, field

from network import INPUTS, OUTPUTS, SIGNALS, Atomic, Generator

KEY_COUNT = 5
# For each type: its keys as the language writes them, as paths show them, and as Python orders them.
KEYS: dict[str, list[tuple[str, str, object]]] = {
    "int": [("7", "7", 7), ("-2", "-2", -2), ("0", "0", 0), ("300", "300", 300), ("1", "1", 1)],
    "string": [(f'"{text}"', f'"{text}"', text) for text in ["b", "a b", "", "a.c", "a"]],
    "Spot": [(f"Spot({x}, {y})", f"{{x: {x}, y: {y}}}", (x, y))
             for x, y in [(1, 0), (0, 9), (-1, 3), (1, -1), (0, 0)]],
}


@dataclass(eq=False)
class Part:
    """A component, an array of two, or a family."""
    name: str
    model: "Atomic | Level"
    is_array: bool = False
    key: str = ""  # the type, for a family
    first: list[int] = field(default_factory=list)  # here and below, a key is its number in KEYS


@dataclass(eq=False)
class Receiver:
    part: Part | None  # None for an output of the model itself
    port: str  # or `new` or `delete`
    index: str  # of the element or the key: an expression in v, j and k that Python and the language read alike
    value: str


@dataclass(eq=False)
class Link:
    sender: Part | None
    element: int
    source: str
    receivers: list[Receiver]
    loop: str = ""  # j counts to 2 for `range`, or goes through `family`, by its keys or by a block around the coupling
    family: Part | None = None
    condition: str = ""
    guard: tuple[Part, str, bool] | None = None  # whether that family must contain that key
    delay: str = ""  # in seconds; 3 stands for `inf`


@dataclass(eq=False)
class Level:
    """A coupled model. Its first part is one atomic component."""
    name: str
    classic: bool
    parts: list[Part]
    links: list[Link] = field(default_factory=list)
    select: list[Part] = field(default_factory=list)

    def families(self) -> list[Part]:
        return [part for part in self.parts if part.key]


class ChangingGenerator(Generator):
    def __init__(self, seed: int, is_sparse: bool) -> None:
        """A sparse network has few links, no loops and no classic level, and only its inputs and first parts
        send with delays. So it can take direct steps."""
        super().__init__(seed)
        self.is_sparse = is_sparse

    def level(self, depth: int, is_below_classic: bool = False) -> Level:
        random = self.random
        self.coupled_count += 1
        classic = not self.is_sparse and random.random() < 0.25
        level = Level(f"C{self.coupled_count}", classic, [Part("n0", self.atomics[0])])
        is_classic = level.classic or is_below_classic
        kinds = random.choice([["family"], ["family", "array"], ["family", "family"], ["family", "one"]] if depth
                              else [["family"], ["array"], ["one"]])
        for kind in random.sample(kinds, len(kinds)):
            is_coupled = depth and self.coupled_count < 4 and random.random() < 0.6
            part = Part(f"n{len(level.parts)}", self.level(depth - 1, is_classic) if is_coupled
                        else random.choice(self.atomics[1:]), is_array=kind == "array")
            if kind == "family":
                part.key, part.first = random.choice(list(KEYS)), random.sample(range(KEY_COUNT), random.randint(0, 3))
                if not is_coupled and random.random() < 0.15:
                    part.model, part.first = level, []
            level.parts.append(part)
        ends: list[tuple[Part | None, Part | None]] = [(None, part) for part in level.parts]
        ends += [(part, None) for part in level.parts]
        ends += [(part, random.choice(level.parts)) for part in (1 if self.is_sparse else 2) * level.parts]
        level.links = [self.link(level, sender, receiver) for sender, receiver in ends]
        level.links += [link for family in level.families() for link in self.changes(level, family)]
        for link in level.links:
            may_delay = not is_classic and (not self.is_sparse or link.sender in (None, level.parts[0]))
            if may_delay and random.random() < 0.35:
                link.delay = random.choice(["1", "1", "2", "1 + v % 2", "1 + v % 3"])
                if link.guard and link.guard[2] and random.random() < 0.7 and link.receivers[-1].port != "new":
                    link.guard = None
        random.shuffle(level.links)
        if level.classic:
            level.select = random.sample(level.parts, random.randint(0, len(level.parts)))
        return level

    def link(self, level: Level, sender: Part | None, part: Part | None) -> Link:
        choice = self.random.choice
        link = Link(sender, choice([0, 1]), choice(["p", "p", "q[0]", "q[1]"] if sender else INPUTS[:-1]), [],
                    condition=choice(["", "", "v % 2 != 0", "v % 3 != 0"]))
        if self.is_sparse:
            link.condition = choice(["v % 2 == 0", "v % 3 == 0"])
        names = ["v", "k"] if sender and sender.key else ["v"]
        index = choice(["0", "1", *names])
        if part and part.key:
            link.loop = "" if self.is_sparse else choice(["", "", "range", "keys", "block"])
            if link.loop in ("keys", "block"):
                link.family, index = part, "j"
            else:
                index = "v + j" if link.loop else index
                link.guard = (part, index, True)
        elif not self.is_sparse and self.random.random() < 0.2:
            link.family = choice([None, *level.families()])
            link.loop = "keys" if link.family else "range"
        names += ["j"] if link.loop else []
        for _ in range(choice([1, 1, 2])):
            port = choice([*INPUTS, "c[v % 2]"] if part else [*OUTPUTS, "q[v % 2]"])
            value = choice(["v", "v + 1", " + ".join(names), *(f"v + len({each.name})" for each in level.families())])
            link.receivers.append(Receiver(part, port, index, "" if port in SIGNALS else value))
        return link

    def changes(self, level: Level, family: Part) -> list[Link]:
        """An atomic component emits on q once in a step at most, which keeps most creations from colliding."""
        choice, maker = self.random.choice, level.parts[0]
        make, delete = Receiver(family, "new", "v", "v"), Receiver(family, "delete", "v", "")
        other = choice([None, *level.parts])
        source = "p" if other else "a"
        return [
            Link(maker, 0, "q[0]", [make], guard=(family, "v", False)),
            Link(maker, 0, "q[1]", [make], guard=(family, "v", False)),
            Link(other, 0, source, [make], condition="v % 3 == 0", guard=(family, "v", False)),
            Link(other, 0, source, [delete, make], condition="v % 3 == 1", guard=(family, "v", True)),
            Link(*choice([(None, 0, "b"), (maker, 0, "p")]), [delete], condition="v % 4 == 1",
                 guard=(family, "v", True)),
            Link(family, 0, choice(["p", "q[1]"]), [Receiver(family, "delete", "k", "")], condition="v % 3 == 2"),
        ]
