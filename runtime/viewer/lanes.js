// What the timeline shows of a component: its phase, its messages, and its other quantities.
import { Series, isMessage } from "./trace.js";

/**
 * @import { Component, Message, Quantity } from "./trace.js"
 * @typedef {{series: Series<string>, quantity: Quantity}} Band
 * @typedef {{times: bigint[], values: Float64Array, least: number, most: number}} Curve
 * @typedef {{phase: Band, received: Series<Message>, emitted: Series<Message>}} Lane
 */

const quietColour = "#e9edf2";
const phaseColours = ["#93c5fd", "#fcd34d", "#86efac", "#f9a8d4", "#c4b5fd", "#fdba74", "#5eead4", "#bef264"];

/**
 * The values of a bool or an enum, in order.
 * @param {Quantity} quantity
 */
export function variantsOf(quantity) {
  return quantity.kind === "bool" ? ["false", "true"] : quantity.variants;
}

/**
 * The first variant is usually the idle one, so it is pale.
 * @param {Quantity} quantity
 * @param {string} value
 */
export function colourOf(quantity, value) {
  const index = variantsOf(quantity).indexOf(value);
  if (index < 0 && value === "none") return "#fff";
  return index <= 0 ? quietColour : phaseColours[(index - 1) % phaseColours.length];
}

/** @param {Quantity} quantity */
export function isNumeric(quantity) {
  return quantity.kind === "number" || quantity.kind === "time";
}

/**
 * The index of the quantity that best stands for the phase, or -1.
 * @param {Quantity[]} quantities
 */
export function phaseIndex(quantities) {
  const fields = quantities.filter(({ name }) => !name.includes("."));
  const enums = fields.filter(({ kind }) => kind === "enum");
  const phase = enums.find(({ name }) => name === "phase") ?? enums.at(0) ?? fields.find(({ kind }) => kind === "bool");
  return phase ? quantities.indexOf(phase) : -1;
}

/**
 * Stands in for the phase of a component that has none: whether its lifespan is finite.
 * @param {Component} component
 * @returns {Band}
 */
function activityOf({ schedules }) {
  /** @type {Series<string>} */
  const series = new Series();
  schedules.values.forEach(({ lifespan }, index) => {
    const value = lifespan === null ? "passive" : "active";
    if (value !== series.values.at(-1)) series.add(schedules.times[index], value);
  });
  return { series, quantity: { name: "", kind: "enum", variants: ["passive", "active"] } };
}

/**
 * @param {Component} component
 * @returns {Lane}
 */
export function laneOf(component) {
  const { quantities } = component.model;
  const index = phaseIndex(quantities);
  /** @type {Lane} */
  const lane = {
    phase: index < 0 ? activityOf(component) : { series: component.state[index], quantity: quantities[index] },
    received: new Series(),
    emitted: new Series(),
  };
  component.events.values.forEach((event, at) => {
    if (isMessage(event)) (event[0] === "?" ? lane.received : lane.emitted).add(component.events.times[at], event);
  });
  return lane;
}

/**
 * `inf`, `nan` and `none` become NaN, which leaves a gap.
 * @param {Series<string>} series
 * @returns {Curve}
 */
export function curveOf(series) {
  const values = Float64Array.from(series.values, Number);
  const curve = { times: series.times, values, least: Infinity, most: -Infinity };
  for (const value of values) {
    if (value < curve.least) curve.least = value;
    if (value > curve.most) curve.most = value;
  }
  return curve;
}

/**
 * Few digits, for a scale.
 * @param {number} value
 */
export function briefNumber(value) {
  if (!Number.isFinite(value)) return "";
  const rounded = Number(value.toPrecision(Number.isInteger(value) ? 7 : 3));
  return String(rounded).length > 8 ? value.toExponential(1) : String(rounded);
}
