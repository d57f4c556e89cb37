"""What `devsc verify` must say of a finite network, found with no zones: every state at every tick."""
import graphlib
import itertools
import math
from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from finite_networks import INPUTS, Event, Level, Network, Table


class State(NamedTuple):
    phases: tuple[int, ...]
    remaining: tuple[float, ...]
    inputs_left: int  # in this instant


class Arc(NamedTuple):
    target: State | None  # None for the illegal state
    ticks: int  # 0 for a step, 1 for the passing of a tick
    events: list[Event]  # the outputs, then the inputs


def imminent_in(child: int | Level, state: State) -> list[int]:
    if isinstance(child, int):
        return [child] if state.remaining[child] == 0 else []
    groups = [group for inner in child.order if (group := imminent_in(inner, state))]
    return sorted(sum(groups[:1] if child.classic else groups, []))


def transition(table: Table, phase: int, left: float, imminent: bool, bag: list[Event]) -> tuple[int, float] | None:
    rescheduled = False
    turns: list[Event | None] = [*bag]
    if imminent:
        turns.insert(0 if table.confluence == "δint, δext" else len(bag), None)
    for turn in turns:
        if turn is None and rescheduled and table.confluence == "δext":
            break
        phase, keeps = table.external[phase][turn] if turn else (table.internal[phase], False)
        if phase == table.forbidden:
            return None
        if not keeps:
            left, rescheduled = table.lifespans[phase], True
    return phase, left


def step(network: Network, state: State, inputs: tuple[Event, ...]) -> Arc:
    imminent = imminent_in(network.top, state)
    sent: list[tuple[int | str, bool]] = [
        (i, value) for i in imminent if (value := network.tables[i].outputs[state.phases[i]]) is not None]
    routed = [(receiver, (port, value and port != "b")) for sender, value in [*sent, *inputs]
              for source, receiver, port in network.couplings if source == sender]
    events = [event for receiver, event in routed if receiver is None] + list(inputs)
    phases, remaining = [], []
    for i, table in enumerate(network.tables):
        bag = sorted((event for receiver, event in routed if receiver == i), key=lambda event: event[0])
        after = transition(table, state.phases[i], state.remaining[i], i in imminent, bag)
        if after is None:
            return Arc(None, 0, events)
        phases.append(after[0])
        remaining.append(after[1])
    return Arc(State(tuple(phases), tuple(remaining), state.inputs_left - len(inputs) if network.top.classic else 0),
               0, events)


def arcs_from(network: Network, state: State) -> Iterator[Arc]:
    any_due = 0 in state.remaining
    most = (0 if any_due else min(state.inputs_left, 1)) if network.top.classic else state.inputs_left
    for count in range(0 if any_due else 1, most + 1):
        for inputs in itertools.product(INPUTS, repeat=count):
            yield step(network, state, inputs)
    if not any_due:
        later = State(state.phases, tuple(left - 1 for left in state.remaining), network.inputs_per_instant)
        yield Arc(None if state.phases[:2] == network.clash else later, 1, [])


def is_meant(pattern: str, event: Event) -> bool:
    return pattern in (event[0], f"{event[0]}={str(event[1]).lower()}")


def sorted_or_none(successors: dict[State, list[State]]) -> list[State] | None:
    """Each state after those that it leads to; None if there is a cycle."""
    try:
        return list(graphlib.TopologicalSorter(successors).static_order())
    except graphlib.CycleError:
        return None


class TickSearch:
    def __init__(self, network: Network) -> None:
        self.network = network
        self.start = State((0,) * len(network.tables),
                           tuple(table.lifespans[0] - table.first_elapsed for table in network.tables),
                           network.inputs_per_instant)
        self.arcs: dict[State, list[Arc]] = {}
        self.steps: dict[State | None, int] = {}  # the fewest that reach it
        queue: deque[tuple[State | None, int]] = deque([(self.start, 0)])
        while queue:
            state, steps = queue.popleft()
            if state in self.steps:
                continue
            self.steps[state] = steps
            for arc in self.arcs.setdefault(state, list(arcs_from(network, state))) if state else []:
                (queue.appendleft if arc.ticks else queue.append)((arc.target, steps + 1 - arc.ticks))

    def violations(self) -> dict[str, int | None]:
        """The lines that may be printed, each with the fewest steps to its violation, if that has an end."""
        found: dict[str, int | None] = {}
        if None in self.steps:
            found["legal: no"] = self.steps[None]
        if sorted_or_none({state: [arc.target for arc in arcs if arc.target and not arc.ticks]
                           for state, arcs in self.arcs.items()}) is None:
            found["legitimate: no"] = None
        stuck = [self.steps[state] for state, arcs in self.arcs.items()
                 if state.inputs_left == self.network.inputs_per_instant and min(state.remaining) == math.inf
                 and all(arc.target and arc.target[:2] == state[:2] for arc in arcs)]
        if stuck:
            found["deadlock: yes"] = min(stuck)
        return found

    def response(self) -> str:
        """For a network that is legal and legitimate."""
        beginnings, times = self.waits_begun()
        unanswered: dict[State, list[Arc]] = {}
        stack = list(beginnings)
        while stack:
            if (state := stack.pop()) not in unanswered:
                unanswered[state] = [arc for arc in self.arcs[state]
                                     if not any(is_meant(self.network.answer, event) for event in arc.events)]
                stack += [arc.target for arc in unanswered[state] if arc.target]
        order = sorted_or_none({state: [arc.target for arc in arcs if arc.target]
                                for state, arcs in unanswered.items()})
        if order is None:
            return "inf"
        delays: dict[State | None, set[int]] = {}
        for state in order:
            delays[state] = {arc.ticks + delay for arc in unanswered[state] for delay in delays[arc.target]}
            if len(unanswered[state]) < len(self.arcs[state]):
                delays[state].add(0)
        times = times.union(*(delays[state] for state in beginnings))
        return f"[{min(times)}, {max(times)}]" if times else "none"

    def waits_begun(self) -> tuple[set[State], set[int]]:
        """The states just after a step that leaves a new wait on, and {0} if a wait can begin and end in one step."""
        beginnings: set[State] = set()
        times: set[int] = set()
        stack, seen = [(self.start, False)], {(self.start, False)}
        while stack:
            state, was_waiting = stack.pop()
            for target, _, events in self.arcs[state]:
                assert target
                waiting, is_new = was_waiting, False
                for event in events:
                    if is_meant(self.network.answer, event):
                        times |= {0} if is_new else set()
                        waiting = is_new = False
                    if is_meant(self.network.request, event) and not waiting:
                        waiting = is_new = True
                beginnings |= {target} if is_new else set()
                if (target, waiting) not in seen:
                    seen.add((target, waiting))
                    stack.append((target, waiting))
        return beginnings, times
