"""A slow and plain simulator of those networks, written from the language reference. It keeps the hierarchy."""
import math
from collections.abc import Iterator

from network import FUEL, INPUTS, MODULUS, SIGNALS, Atomic, Coupled

Message = tuple[str, int]


class Leaf:
    def __init__(self, model: Atomic, salt: int, name: str, parent: "Branch") -> None:
        self.model, self.name, self.parent = model, name, parent
        self.h, self.fuel = (model.start + salt) % MODULUS, FUEL
        self.bag: list[Message] = []
        self.reschedule(0)
        if model.head_start and self.due >= 1:
            self.reschedule(-1)

    def reschedule(self, now: int) -> None:
        lifespans = self.model.lifespans
        self.since = now
        self.due: float = now + lifespans[self.h % len(lifespans)] if self.fuel else math.inf

    def mix(self, value: int) -> None:
        self.h = (self.h * 31 + value) % MODULUS

    def burn(self) -> None:
        self.fuel = max(self.fuel - 1, 0)

    def output(self) -> list[Message]:
        h = self.h
        candidates = [(2, f"q[{h // 2 % 2}]", h + 1), (1, "p", h), (3, "ping", 0), (5, "p", h + 2)]
        return [(port, value) for divisor, port, value in candidates if h % divisor == 0]

    def internal(self, now: int) -> None:
        self.mix(55)
        self.burn()
        self.reschedule(now)

    def absorb(self, messages: list[Message], now: int) -> None:
        for port, value in messages:
            self.mix((0 if port in SIGNALS else value) + INPUTS.index(port))
        self.mix(now - self.since)
        self.mix(99 if self.due == math.inf else int(self.due - now))
        self.burn()

    def external(self, bag: list[Message], now: int) -> bool:
        """Whether it rescheduled."""
        model, rescheduled = self.model, False
        for messages in [bag] if model.whole_bag else [[message] for message in bag if message[0] != model.ignored]:
            self.absorb(messages, now)
            if not model.keep_every or self.h % model.keep_every:
                self.reschedule(now)
                rescheduled = True
        return rescheduled

    def transition(self, imminent: bool, now: int) -> None:
        bag, self.bag = sorted(self.bag, key=lambda message: INPUTS.index(message[0])), []
        confluence = self.model.confluence
        if not bag:
            self.internal(now)
        elif not imminent:
            self.external(bag, now)
        elif confluence == "block":
            self.mix(77)
            self.absorb(bag, now)
            self.reschedule(now)
        elif confluence == "δint, δext":
            self.internal(now)
            self.external(bag, now)
        elif not self.external(bag, now) or confluence == "δext, δint":
            self.internal(now)

    def leaves(self) -> Iterator["Leaf"]:
        yield self

    def imminent(self, now: int) -> list["Leaf"]:
        return [self] if self.due == now else []

    def receive(self, port: str, value: int) -> None:
        self.bag.append((port, value))


class Branch:
    def __init__(self, model: Coupled, salt: int, name: str, parent: "Branch | None") -> None:
        self.model, self.name, self.parent = model, name, parent
        self.written: list[Message] = []
        self.children: dict[str, Leaf | Branch] = {}
        for n, child in enumerate(model.children):
            for i, element in enumerate(child.elements()):
                own_salt = salt + n + 10 * i
                self.children[element] = (Leaf(child.model, own_salt, element, self) if isinstance(child.model, Atomic)
                                          else Branch(child.model, own_salt, element, self))

    def leaves(self) -> Iterator[Leaf]:
        for child in self.children.values():
            yield from child.leaves()

    def imminent(self, now: int) -> list[Leaf]:
        if not self.model.classic:
            return [leaf for child in self.children.values() for leaf in child.imminent(now)]
        selected = [name for entry in self.model.select for name in self.children if name.startswith(entry)]
        return next(filter(None, (self.children[name].imminent(now) for name in [*selected, *self.children])), [])

    def receive(self, port: str, value: int) -> None:
        self.route("", port, value)

    def route(self, sender: str, port: str, value: int) -> None:
        for link in self.model.couplings:
            if (link.sender, link.source) != (sender, port) or (link.skip_every and value % link.skip_every == 0):
                continue
            receiver, target = (name.replace("v % 2", str(value % 2)) for name in (link.receiver, link.target))
            if receiver:
                self.children[receiver].receive(target, value + link.add)
            elif self.parent:
                self.parent.route(self.name, target, value + link.add)
            else:
                self.written.append((target, value + link.add))


def simulate(model: Coupled, inputs: list[tuple[int, str, int]]) -> list[tuple[int, str, int]]:
    top = Branch(model, 0, "", None)
    leaves, waiting, rows = list(top.leaves()), list(inputs), []
    while (moment := min([leaf.due for leaf in leaves] + [time for time, _, _ in waiting])) < math.inf:
        now = int(moment)
        imminent = top.imminent(now)
        for leaf in imminent:
            for port, value in leaf.output():
                leaf.parent.route(leaf.name, port, value)
        rows += [(now, port, value) for port, value in top.written]
        top.written.clear()
        arrivals = sum(time == now for time, _, _ in waiting)
        for _ in range(arrivals if not model.classic else 0 if imminent else 1):
            top.receive(*waiting.pop(0)[1:])
        for leaf in leaves:
            if leaf.bag or leaf in imminent:
                leaf.transition(leaf in imminent, now)
    return rows
