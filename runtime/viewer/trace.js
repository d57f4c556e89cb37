// Reads the JSON that runtime/trace/html_writer.cpp writes. Ticks are strings there, and `inf` is null.
import { lastAtOrBefore } from "./time.js";

/**
 * @typedef {{name: string, kind: "bool" | "enum" | "number" | "time" | "text", variants: string[]}} Quantity
 * @typedef {{name: string, quantities: Quantity[]}} Model
 * @typedef {[kind: "start" | "δint" | "δext" | "δcon" | "delete", time: string, component: number, rescheduled: boolean,
 *   due: string | null, values: (string | 0)[]]} Transition A value is 0 if it has not changed.
 * @typedef {[kind: "?" | "!", time: string, component: number, port: string, value: string, sender: string,
 *   sent?: string]} Message `sent` is there if it was delayed.
 * @typedef {object} Recording
 * @property {number} ticksPerSecond
 * @property {Model[]} models The top model first.
 * @property {[path: string, model: number, elapsed: string][]} components
 * @property {(Transition | Message)[]} events
 * @property {string} end
 * @property {number} eventsLeftOut
 * @property {number} componentsLeftOut
 * @property {{time: string, path: string, report: string}} [fault]
 */

/**
 * Values in order of time.
 * @template T
 */
export class Series {
  /** @type {bigint[]} */
  times = [];
  /** @type {T[]} */
  values = [];

  /**
   * @param {bigint} time
   * @param {T} value
   */
  add(time, value) {
    this.times.push(time);
    this.values.push(value);
  }

  /**
   * The last value of that instant or an earlier one.
   * @param {bigint} time
   * @returns {T | undefined}
   */
  at(time) {
    return this.values[lastAtOrBefore(this.times, time)];
  }
}

/**
 * @param {Transition | Message} event
 * @returns {event is Message}
 */
export function isMessage(event) {
  return event[0] === "?" || event[0] === "!";
}

/** All that happened to one atomic component. */
export class Component {
  /** @type {Series<Transition | Message>} */
  events = new Series();
  /** @type {Series<{since: bigint, lifespan: bigint | null}>} `since` is when t_e was 0. */
  schedules = new Series();
  /** When it was made, which is later than 0 only in a family. */
  birth = 0n;
  /** @type {bigint | undefined} When it was deleted. */
  death;

  /**
   * @param {string} path
   * @param {Model} model
   * @param {bigint} firstElapsed
   */
  constructor(path, model, firstElapsed) {
    this.path = path;
    /** The path below the top model. */
    this.name = path.slice(path.indexOf(".") + 1);
    this.model = model;
    this.firstElapsed = firstElapsed;
    /** @type {Series<string>[]} The changes of each quantity. */
    this.state = model.quantities.map(() => /** @type {Series<string>} */ (new Series()));
  }

  /**
   * @param {bigint} time
   * @param {Transition | Message} event
   */
  record(time, event) {
    this.events.add(time, event);
    if (isMessage(event)) return;
    const [kind, , , rescheduled, due, values] = event;
    if (kind === "delete") {
      this.death = time;
      return;
    }
    if (kind === "start") this.birth = time;
    const since = kind === "start" ? time - this.firstElapsed : time;
    if (rescheduled) this.schedules.add(time, { since, lifespan: due === null ? null : BigInt(due) - since });
    values.forEach((value, index) => {
      if (value !== 0) this.state[index].add(time, value);
    });
  }
}

export class Trace {
  /** @type {bigint[]} Every time at which something happened. */
  instants = [];

  /** @param {Recording} recording */
  constructor(recording) {
    const { models, events, fault } = recording;
    this.name = models[0].name;
    this.perSecond = BigInt(recording.ticksPerSecond);
    this.end = BigInt(recording.end);
    this.fault = fault && { ...fault, time: BigInt(fault.time) };
    this.eventCount = events.filter(([kind]) => kind !== "start").length;
    this.eventsLeftOut = recording.eventsLeftOut;
    this.componentsLeftOut = recording.componentsLeftOut;
    this.components = recording.components.map(
      ([path, model, elapsed]) => new Component(path, models[model], BigInt(elapsed)),
    );
    for (const event of events) {
      const time = BigInt(event[1]);
      if (this.instants.at(-1) !== time) this.instants.push(time);
      this.components[event[2]].record(this.instants[this.instants.length - 1], event);
    }
  }
}
