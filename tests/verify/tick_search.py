"""What `devsc verify` must say of a finite network, found with no zones: every state at every tick."""
import graphlib
import math
from collections import deque
from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import Generic, NamedTuple, Protocol, TypeVar

from finite_networks import Event

State = TypeVar("State", bound=Hashable)
Result = TypeVar("Result")
Choose = Callable[[int], int]  # gives one of so many options, from 0


class Arc(NamedTuple, Generic[State]):
    target: State | None  # None for the illegal state
    ticks: int  # 0 for a step, 1 for the passing of a tick
    events: tuple[Event, ...]  # the outputs, then the inputs


class Rules(Protocol[State]):
    def starts(self) -> Iterable[State | None]: ...
    def arcs_from(self, state: State) -> Iterable[Arc[State]]: ...
    def is_stuck(self, state: State, arcs: list[Arc[State]]) -> bool: ...


def every_way(run: Callable[[Choose], Result]) -> Iterator[Result]:
    """The results of a function, for all the answers to the choices that it makes."""
    untried: list[list[int]] = [[]]
    given: list[int] = []
    made: list[int] = []

    def choose(count: int) -> int:
        if len(made) >= len(given):
            untried.extend([*made, option] for option in range(1, count))
        made.append(given[len(made)] if len(made) < len(given) else 0)
        return made[-1]

    while untried:
        given, made = untried.pop(), []
        yield run(choose)


def is_meant(pattern: str, event: Event) -> bool:
    return pattern in (event[0], f"{event[0]}={str(event[1]).lower()}")


def sorted_or_none(successors: dict[State, list[State]]) -> list[State] | None:
    """Each state after those that it leads to; None if there is a cycle."""
    try:
        return list(graphlib.TopologicalSorter(successors).static_order())
    except graphlib.CycleError:
        return None


class TickSearch(Generic[State]):
    def __init__(self, rules: Rules[State], request: str, answer: str) -> None:
        self.rules, self.request, self.answer = rules, request, answer
        self.starts = set(rules.starts())
        self.arcs: dict[State, list[Arc[State]]] = {}
        self.steps: dict[State | None, int] = {}  # the fewest that reach it
        queue: deque[tuple[State | None, int]] = deque((start, 0) for start in self.starts)
        while queue:
            state, steps = queue.popleft()
            if state in self.steps:
                continue
            self.steps[state] = steps
            for arc in self.arcs.setdefault(state, list(set(rules.arcs_from(state)))) if state else []:
                (queue.appendleft if arc.ticks else queue.append)((arc.target, steps + 1 - arc.ticks))

    def violations(self) -> dict[str, int | None]:
        """The lines that may be printed, each with the fewest steps to its violation, if that has an end."""
        found: dict[str, int | None] = {}
        if None in self.steps:
            found["legal: no"] = self.steps[None]
        if sorted_or_none({state: [arc.target for arc in arcs if arc.target and not arc.ticks]
                           for state, arcs in self.arcs.items()}) is None:
            found["legitimate: no"] = None
        stuck = [self.steps[state] for state, arcs in self.arcs.items() if self.rules.is_stuck(state, arcs)]
        if stuck:
            found["deadlock: yes"] = min(stuck)
        return found

    def response(self) -> tuple[float, float] | None:
        """The least and the most, for a network that is legal and legitimate."""
        beginnings, times = self.waits_begun()
        unanswered: dict[State, list[Arc[State]]] = {}
        stack = list(beginnings)
        while stack:
            if (state := stack.pop()) not in unanswered:
                unanswered[state] = [arc for arc in self.arcs[state]
                                     if not any(is_meant(self.answer, event) for event in arc.events)]
                stack += [arc.target for arc in unanswered[state] if arc.target]
        order = sorted_or_none({state: [arc.target for arc in arcs if arc.target]
                                for state, arcs in unanswered.items()})
        if order is None:
            return 0 if times else self.soonest_answer(beginnings, unanswered), math.inf
        delays: dict[State | None, set[int]] = {}
        for state in order:
            delays[state] = {arc.ticks + delay for arc in unanswered[state] for delay in delays[arc.target]}
            if len(unanswered[state]) < len(self.arcs[state]):
                delays[state].add(0)
        times = times.union(*(delays[state] for state in beginnings))
        return (min(times), max(times)) if times else None

    def soonest_answer(self, beginnings: set[State], unanswered: dict[State, list[Arc[State]]]) -> float:
        queue = deque((state, 0) for state in beginnings)
        seen: set[State] = set()
        while queue:
            state, ticks = queue.popleft()
            if len(unanswered[state]) < len(self.arcs[state]):
                return ticks
            for arc in [] if state in seen else unanswered[state]:
                assert arc.target
                (queue.append if arc.ticks else queue.appendleft)((arc.target, ticks + arc.ticks))
            seen.add(state)
        return math.inf

    def waits_begun(self) -> tuple[set[State], set[int]]:
        """The states just after a step that leaves a new wait on, and {0} if a wait can begin and end in one step."""
        beginnings: set[State] = set()
        times: set[int] = set()
        stack = [(start, False) for start in self.starts if start]
        seen = set(stack)
        while stack:
            state, was_waiting = stack.pop()
            for target, _, events in self.arcs[state]:
                assert target
                waiting, is_new = was_waiting, False
                for event in events:
                    if is_meant(self.answer, event):
                        times |= {0} if is_new else set()
                        waiting = is_new = False
                    if is_meant(self.request, event) and not waiting:
                        waiting = is_new = True
                beginnings |= {target} if is_new else set()
                if (target, waiting) not in seen:
                    seen.add((target, waiting))
                    stack.append((target, waiting))
        return beginnings, times
