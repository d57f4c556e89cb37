import { clampTime, lastAtOrBefore } from "./series";
import { stateOf, suspectsOf, type Component, type Trace } from "./trace";

/** A little more, so that the last state has room. */
const padded = (span: bigint) => span + span / 40n + 1n;

/** After this time nothing happens. Each curve has a last point at the end of the run, even if it is at rest. */
function quietFrom(trace: Trace): bigint {
  const isAtRest = (component: Component | undefined) =>
    component?.model.continuous.every((index) => stateOf(component)[index].values.at(-1) === stateOf(component)[index].values.at(-2));
  let event = trace.entries.length - 1;
  while (event > 0 && trace.entries[event][0] === "curve" && trace.times[event] === trace.end && isAtRest(trace.componentOf(event))) event--;
  return trace.times.at(event) ?? 0n;
}

/** What the user is looking at. The parts of the page change it, call `changed`, and are all drawn from it. */
export class View {
  /** The first tick in sight, and how many there are. */
  start: bigint;
  span: bigint;
  /** The span that shows the whole run. */
  readonly widest: bigint;
  cursor: bigint;
  chosen?: Component;
  /** Overrides the cursor and the choice while it lasts. */
  hover?: { time: bigint; component?: Component };
  /** The messages that were clicked. */
  picked: number[] = [];
  /** The timeline is to scroll to the chosen component. */
  seeksChosen = false;

  // To change these, use `rearrange`.
  filter = /(?:)/;
  showsPlots = false;
  /** The keys of the rows that have been opened or closed. */
  toggled = new Set<string>();
  arrangement = 0;

  readonly #painters: (() => void)[] = [];
  #isStale = false;

  /** Opens on the fault and what led to it, or else on the part of the run in which something happens. */
  constructor(readonly trace: Trace) {
    const { start, end, gap, recording: { fault } } = trace, active = quietFrom(trace) - start;
    this.start = this.cursor = start;
    this.widest = this.span = padded(end - start);
    if (fault) this.cursor = clampTime(BigInt(fault.time), start, end);
    else if (active > 0n && active < ((end - start) * 3n) / 4n) this.span = padded(active + active / 10n);
    if (gap) this.#showLatest(gap.to);
    this.chosen = [...suspectsOf(trace)].at(0) ?? trace.components.at(0);
  }

  get time() {
    return this.hover?.time ?? this.cursor;
  }

  get component() {
    return this.hover?.component ?? this.chosen;
  }

  lists({ path, model }: Component) {
    return this.filter.test(path) || this.filter.test(model.name);
  }

  onChange(painter: () => void) {
    this.#painters.push(painter);
  }

  changed() {
    if (this.#isStale) return;
    this.#isStale = true;
    requestAnimationFrame(() => {
      this.#isStale = false;
      for (const painter of this.#painters) painter();
    });
  }

  rearrange(changes: Partial<Pick<View, "filter" | "showsPlots" | "toggled">>) {
    Object.assign(this, changes);
    this.arrangement++;
    this.changed();
  }

  toggle(key: string) {
    const toggled = new Set(this.toggled);
    if (!toggled.delete(key)) toggled.add(key);
    this.rearrange({ toggled });
  }

  show(start: bigint, span: bigint) {
    this.span = clampTime(span, 1n, this.widest);
    this.start = clampTime(start, this.trace.start, this.trace.start + this.widest - this.span);
    this.changed();
  }

  /** A factor below 1 zooms in. The time `around` stays where it is on the screen. */
  zoom(factor: number, around: bigint) {
    const scaled = Number(this.span) * factor;
    const span = clampTime(BigInt(factor < 1 ? Math.floor(scaled) : Math.ceil(scaled)), 1n, this.widest);
    const fixed = clampTime(around, this.start, this.start + this.span);
    this.show(fixed - ((fixed - this.start) * span + this.span / 2n) / this.span, span);
  }

  /** Also brings the cursor into sight. */
  moveCursor(time: bigint) {
    this.hover = undefined;
    this.picked = [];
    this.cursor = clampTime(time, this.trace.start, this.trace.end);
    const isInSight = this.cursor >= this.start && this.cursor <= this.start + this.span;
    this.show(isInSight ? this.start : this.cursor - this.span / 2n, this.span);
  }

  /** Also brings its row into sight. */
  choose(component: Component | undefined) {
    this.hover = undefined;
    this.chosen = component ?? this.chosen;
    this.seeksChosen = true;
    this.changed();
  }

  /** To the next or previous instant in which the component in the panel has an event. */
  stepBy(direction: -1 | 1) {
    const { component, time } = this, times = component?.events.times ?? [];
    const index = direction < 0 ? lastAtOrBefore(times, time - 1n) : lastAtOrBefore(times, time) + 1;
    if (index < 0 || index === times.length) return;
    this.choose(component);
    this.moveCursor(times[index]);
  }

  /** Few enough events to tell apart, unless all are in one instant. */
  #showLatest(earliest: bigint) {
    const from = clampTime(this.trace.times.at(-200) ?? 0n, earliest, this.trace.end);
    if (from < this.trace.end) this.show(from, padded(this.trace.end - from));
  }
}
