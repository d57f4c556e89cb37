import { clampTime } from "./time.js";

/** @import { Component, Trace } from "./trace.js" */

/** What the user is looking at. The parts of the page change it, call `changed`, and are all drawn from it. */
export class View {
  /** The first tick in sight, and how many there are. */
  start = 0n;
  span = 1n;
  /** @type {{time: bigint, component: Component | undefined} | undefined} Overrides the cursor while it lasts. */
  hover;
  /** @type {(() => void)[]} */
  #painters = [];
  #isStale = false;

  /** @param {Trace} trace */
  constructor(trace) {
    this.trace = trace;
    /** A little past the end, so that the last state has room. */
    this.limit = trace.end + trace.end / 40n + 1n;
    this.span = this.limit;
    this.cursor = trace.fault ? clampTime(trace.fault.time, 0n, trace.end) : 0n;
    this.chosen = trace.components.find(({ path }) => path === trace.fault?.path) ?? trace.components.at(0);
  }

  get time() {
    return this.hover?.time ?? this.cursor;
  }

  get component() {
    return this.hover?.component ?? this.chosen;
  }

  /** @param {() => void} painter */
  onChange(painter) {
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

  /**
   * @param {bigint} start
   * @param {bigint} span
   */
  show(start, span) {
    this.span = clampTime(span, 1n, this.limit);
    this.start = clampTime(start, 0n, this.limit - this.span);
    this.changed();
  }

  /**
   * Leaves the time `around` where it is on the screen.
   * @param {number} factor Below 1 to zoom in.
   * @param {bigint} around
   */
  zoom(factor, around) {
    const scaled = Number(this.span) * factor;
    const span = clampTime(BigInt(factor < 1 ? Math.floor(scaled) : Math.ceil(scaled)), 1n, this.limit);
    const fixed = clampTime(around, this.start, this.start + this.span);
    this.show(fixed - ((fixed - this.start) * span + this.span / 2n) / this.span, span);
  }

  /**
   * Also brings the cursor into sight.
   * @param {bigint} time
   */
  moveCursor(time) {
    this.hover = undefined;
    this.cursor = clampTime(time, 0n, this.trace.end);
    const isInSight = this.cursor >= this.start && this.cursor <= this.start + this.span;
    this.show(isInSight ? this.start : this.cursor - this.span / 2n, this.span);
  }
}
