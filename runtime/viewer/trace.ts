// The run, sorted by component. An *event* is a number: the index of an entry in the recording.
import { Clock } from "./clock";
import { forEachValue, isTransition, type Birth, type Entry, type Model, type Recording, type Text } from "./recording";
import { Series, grouped, indicesAt, lazy } from "./series";

/** An atomic component. */
export class Component {
  /** All but the samples of its curves. */
  readonly events = new Series<number>();
  /** Its transitions and those samples. */
  readonly changes: number[] = [];
  readonly number: number;
  readonly path: string;
  readonly model: Model;
  /** The path of the member of a family that it is or lies in; else empty. */
  readonly member: string;
  death?: bigint;

  constructor(readonly trace: Trace, readonly birth: bigint, [, , , number, path, model, member]: Birth) {
    [this.number, this.path, this.model, this.member] = [number, path, trace.recording.models[model], member];
  }

  get name() {
    return nameOf(this.path);
  }

  isAliveAt(time: bigint) {
    return time >= this.birth && time < (this.death ?? Infinity);
  }

  liesIn(path: string) {
    return this.path === path || this.path.startsWith(`${path}.`);
  }
}

/** The path below the top model. */
export const nameOf = (path: string) => path.slice(path.indexOf(".") + 1);

/** The values that each quantity takes. A continuous one has a value at each change, even the same. */
export const stateOf = lazy(({ trace, model, changes }: Component) => {
  const state = model.quantities.map(() => new Series<Text>());
  for (const event of changes) {
    const entry = trace.entries[event], time = trace.times[event];
    if (entry[0] === "curve") entry[4].forEach((value, index) => { state[model.continuous[index]].add(time, value); });
    if (!isTransition(entry)) continue;
    forEachValue(entry, (quantity, value) => { state[quantity].addIfNew(time, value); });
    for (const quantity of model.continuous) if (state[quantity].times.at(-1) !== time) state[quantity].add(time, state[quantity].values.at(-1) ?? "nan");
  }
  return state;
});

export class Trace {
  readonly entries: Entry[];
  /** Of each event. */
  readonly times: bigint[] = [];
  readonly posts: number[] = [];
  readonly numbered = new Map<number, Component>();
  readonly components: Component[];
  /** Later than 0 if the run went on from a snapshot. */
  readonly start: bigint;
  readonly end: bigint;
  /** The stretch between the first events and those that led to the fault, if the page has no room for it. */
  readonly gap?: { from: bigint; to: bigint };
  readonly clock: Clock;
  #byPath?: Map<string, Component[]>;

  constructor(readonly recording: Recording) {
    this.entries = recording.events;
    this.end = BigInt(recording.end);
    this.clock = new Clock(BigInt(recording.ticksPerSecond), this.end, recording.epoch);
    if (recording.gap?.[1]) this.gap = { from: BigInt(recording.gap[0]), to: BigInt(recording.gap[1]) };
    let ticks = "0", time = 0n;
    this.entries.forEach((entry, event) => {
      if (entry[1] !== ticks) time = BigInt(ticks = entry[1]);
      this.times.push(time);
      if (entry[0] === "new") this.numbered.set(entry[3], new Component(this, time, entry));
      if (entry[0] === "post") this.posts.push(event);
      const component = this.numbered.get(entry[3]);
      if (!component) return;
      if (entry[0] === "delete") component.death = time;
      if (entry[0] !== "curve") component.events.add(time, event);
      if (entry[0] === "curve" || isTransition(entry)) component.changes.push(event);
    });
    this.start = this.times.at(0) ?? 0n;
    this.components = [...this.numbered.values()];
  }

  componentOf(event: number): Component | undefined {
    return this.numbered.get(this.entries[event][3]);
  }

  /** A key can be used again, so the time tells which member is meant. */
  componentAt(path: string, time: bigint): Component | undefined {
    this.#byPath ??= grouped(this.components, (component) => component.path);
    return this.#byPath.get(path)?.filter(({ birth }) => birth <= time).at(-1);
  }

  eventsAt(time: bigint): number[] {
    const [first, end] = indicesAt(this.times, time);
    return Array.from({ length: end - first }, (_, offset) => first + offset).filter((event) => this.entries[event][0] !== "curve");
  }

  isInGap(time: bigint) {
    return this.gap !== undefined && time > this.gap.from && time < this.gap.to;
  }

  /** The receipts and posts of an emitted message, or the receipts of a posted one. */
  outcomesOf(event: number): number[] {
    const entry = this.entries[event];
    if (entry[0] === "post") {
      const [, , , , , , sender, sent, destination, due] = entry;
      return (due === null ? [] : this.eventsAt(BigInt(due))).filter((later) => {
        const other = this.entries[later];
        return other[0] === "?" && other[6] === sender && other[7] === sent && this.componentOf(later)?.liesIn(destination);
      });
    }
    const outcomes: number[] = [], path = this.componentOf(event)?.path;
    for (let later = event + 1; entry[0] === "!" && later < this.entries.length; later++) {
      const other = this.entries[later];
      const isOutcome = other[0] === "?" ? other[6] === path && other[7] === undefined : other[0] === "post" && other[3] === entry[3];
      if (!isOutcome || other[2] !== entry[2]) break;
      outcomes.push(later);
    }
    return outcomes;
  }
}

/** Those that the fault's report is about. If it singles out none, those that have just changed, as one of them caused it. */
export const suspectsOf = lazy((trace: Trace) => {
  const { fault } = trace.recording;
  if (!fault) return new Set<Component>();
  const time = BigInt(fault.time);
  const named = [fault.path, ...fault.named].flatMap((path) => trace.componentAt(path, time) ?? []);
  const changed = trace.eventsAt(time).filter((event) => isTransition(trace.entries[event]) && trace.entries[event][0] !== "start");
  return new Set(named.length > 0 ? named : changed.flatMap((event) => trace.componentOf(event) ?? []).filter((each) => each.liesIn(fault.path)));
});
