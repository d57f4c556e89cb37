"""The steps of a network of finite_networks.py, tick by tick."""
import itertools
import math
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from finite_networks import INPUTS, Event, Level, Network, Table
from tick_search import Arc, Choose, every_way


class State(NamedTuple):
    phases: tuple[int, ...]
    remaining: tuple[float, ...]
    inputs_left: int  # in this instant


def imminent_in(child: int | Level, state: State) -> list[int]:
    if isinstance(child, int):
        return [child] if state.remaining[child] == 0 else []
    groups = [group for inner in child.order if (group := imminent_in(inner, state))]
    return sorted(sum(groups[:1] if child.classic else groups, []))


def lifespan(table: Table, phase: int, choose: Choose) -> float:
    return table.lifespans[phase] + choose(table.slack.get(phase, 0) + 1)


def transition(table: Table, phase: int, left: float, imminent: bool, bag: list[Event],
               choose: Choose) -> tuple[int, float] | None:
    rescheduled = False
    turns: list[Event | None] = [*bag]
    if imminent:
        turns.insert(0 if table.confluence == "δint, δext" else len(bag), None)
    for turn in turns:
        if turn is None and rescheduled and table.confluence == "δext":
            break
        if turn:
            phase, keeps = table.external[phase][turn]
        else:
            detours = phase in table.detours and choose(2)
            phase, keeps = table.detours[phase] if detours else table.internal[phase], False
        if phase == table.forbidden:
            return None
        if not keeps:
            left, rescheduled = lifespan(table, phase, choose), True
    return phase, left


def step(network: Network, state: State, inputs: tuple[Event, ...], choose: Choose) -> Arc[State]:
    imminent = imminent_in(network.top, state)
    sent: list[tuple[int | str, bool]] = [
        (i, value) for i in imminent if (value := network.tables[i].outputs[state.phases[i]]) is not None]
    routed = [(receiver, (port, value and port != "b")) for sender, value in [*sent, *inputs]
              for source, receiver, port in network.couplings if source == sender]
    events = (*(event for receiver, event in routed if receiver is None), *inputs)
    phases, remaining = [], []
    for i, table in enumerate(network.tables):
        bag = sorted((event for receiver, event in routed if receiver == i), key=lambda event: event[0])
        after = transition(table, state.phases[i], state.remaining[i], i in imminent, bag, choose)
        if after is None:
            return Arc(None, 0, events)
        phases.append(after[0])
        remaining.append(after[1])
    return Arc(State(tuple(phases), tuple(remaining), state.inputs_left - len(inputs) if network.top.classic else 0),
               0, events)


class NetworkRules:
    def __init__(self, network: Network) -> None:
        self.network = network

    def starts(self) -> Iterator[State]:
        tables = self.network.tables
        return every_way(lambda choose: State(
            (0,) * len(tables), tuple(lifespan(table, 0, choose) - table.first_elapsed for table in tables),
            self.network.inputs_per_instant))

    def arcs_from(self, state: State) -> Iterator[Arc[State]]:
        network = self.network
        any_due = 0 in state.remaining
        most = (0 if any_due else min(state.inputs_left, 1)) if network.top.classic else state.inputs_left
        for count in range(0 if any_due else 1, most + 1):
            for inputs in itertools.product(INPUTS, repeat=count):
                yield from every_way(partial(step, network, state, inputs))
        if not any_due:
            later = State(state.phases, tuple(left - 1 for left in state.remaining), network.inputs_per_instant)
            yield Arc(None if state.phases[:2] == network.clash else later, 1, ())

    def is_stuck(self, state: State, arcs: list[Arc[State]]) -> bool:
        return (state.inputs_left == self.network.inputs_per_instant and min(state.remaining) == math.inf
                and all(arc.target and arc.target[:2] == state[:2] for arc in arcs))
