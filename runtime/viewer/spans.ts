// What lasts a while: processes, their holdings and requests, and messages on their way.
import { isTurn, type Post, type Turn } from "./recording";
import { Series, compareTimes, lazy } from "./series";
import type { Component, Trace } from "./trace";

export interface Span {
  /** The first begins it, and each other begins a new part. */
  events: number[];
  /** None if it outlasts the run. */
  end?: bigint;
  /** Of a holding or a request. */
  amount?: number;
}

export interface Part {
  span: Span;
  event: number;
}

/** Spans that do not overlap. */
export type Lane = Series<Part | undefined>;

/** Puts each span in the first lane that is free. They come in the order of their starts. */
export function packed({ times }: Trace, spans: Span[]): Lane[] {
  const lanes: Lane[] = [], laneOf = new Map<Span, number>(), free: number[] = [];
  const ending = spans.filter((span): span is Span & { end: bigint } => span.end !== undefined).sort((a, b) => compareTimes(a.end, b.end));
  let ended = 0;
  for (const span of spans) {
    for (; ended < ending.length && ending[ended].end <= times[span.events[0]]; ended++) {
      const lane = laneOf.get(ending[ended]);
      if (lane === undefined) break;
      let place = free.length;
      while (place > 0 && free[place - 1] < lane) place--;
      free.splice(place, 0, lane);
    }
    const lane = free.pop() ?? lanes.push(new Series()) - 1;
    laneOf.set(span, lane);
    for (const event of span.events) lanes[lane].add(times[event], { span, event });
    if (span.end !== undefined) lanes[lane].add(span.end, undefined);
  }
  return lanes;
}

/** Those under way, the oldest first. */
export const partsAt = (lanes: Lane[], time: bigint) => lanes.flatMap((lane) => lane.at(time) ?? []).sort((a, b) => a.span.events[0] - b.span.events[0]);

export function resourceNames({ model: { quantities, firstCount } }: Component): string[] {
  return quantities.slice(firstCount).filter((_, index) => index % 3 === 0).map(({ name }) => name.slice(0, name.lastIndexOf(".")));
}

/** Follows, through the turns of processes, what each holds or wants. */
class Claims {
  readonly #spans: Span[][];
  readonly #open = new Map<string, Map<number, Span>>();

  constructor(readonly trace: Trace, resources: number) {
    this.#spans = Array.from({ length: resources }, () => []);
  }

  update(event: number, process: string, units: [number, number][]) {
    const open = this.#open.get(process) ?? new Map<number, Span>();
    for (const [resource, span] of open) {
      if (units.some(([which, amount]) => which === resource && amount === span.amount)) continue;
      span.end = this.trace.times[event];
      open.delete(resource);
    }
    for (const [resource, amount] of units) {
      if (open.has(resource)) continue;
      const span = { events: [event], amount };
      open.set(resource, span);
      this.#spans[resource].push(span);
    }
    if (open.size > 0) this.#open.set(process, open);
    else this.#open.delete(process);
  }

  /** By resource, without the claims that took no time. */
  lanes(): Lane[][] {
    return this.#spans.map((spans) => packed(this.trace, spans.filter(({ events, end }) => end !== this.trace.times[events[0]])));
  }
}

export const processesOf = lazy((component: Component) => {
  const { trace } = component, resources = resourceNames(component).length;
  const lives = new Map<string, Span>(), held = new Claims(trace, resources), wanted = new Claims(trace, resources);
  for (const event of component.events.values) {
    const entry = trace.entries[event];
    if (!isTurn(entry)) continue;
    const [kind, , , , process, , , , holdings = [], request = []] = entry;
    const life = lives.get(process) ?? { events: [] };
    lives.set(process, life);
    if (kind === "end") life.end = trace.times[event];
    if (kind !== "end" || life.events.length === 0) life.events.push(event);
    held.update(event, process, holdings);
    wanted.update(event, process, request);
  }
  return { lives, lanes: packed(trace, [...lives.values()]), holders: held.lanes(), queues: wanted.lanes() };
});

export const turnOf = (trace: Trace, { event }: Part) => trace.entries[event] as Turn;
export const postOf = (trace: Trace, { event }: Part) => trace.entries[event] as Post;

/** The messages on their way whose sender or destination has a path that passes the test. */
export function lettersOf(trace: Trace, passes: (path: string) => boolean): Span[] {
  return trace.posts.flatMap((event) => {
    const [, , , , , , sender, , destination, due] = trace.entries[event] as Post;
    return passes(sender) || passes(destination) ? [{ events: [event], end: due === null ? undefined : BigInt(due) }] : [];
  });
}
