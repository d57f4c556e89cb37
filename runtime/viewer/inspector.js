// The side panel: the total state (s, t_s, t_e) under the cursor, and the events that led to it.
import { byId, element, fill } from "./dom.js";
import { lastAtOrBefore, toSeconds } from "./time.js";
import { isMessage } from "./trace.js";

/**
 * @import { Component, Message, Transition } from "./trace.js"
 * @import { View } from "./view.js"
 */

const mostEventsListed = 100;

/** @param {View} view */
export function showTotalState({ component, time, trace }) {
  byId("inspector", HTMLElement).hidden = !component;
  if (!component) return;
  const seconds = (/** @type {bigint | null} */ ticks) =>
    ticks === null ? "inf" : `${toSeconds(ticks, trace.perSecond)} s`;
  fill("component", component.path);
  const { birth, death } = component;
  const isDeleted = death !== undefined && time >= death;
  const absence = isDeleted ? `, deleted at ${seconds(death)}` : time < birth ? `, made at ${seconds(birth)}` : "";
  fill("moment", `${component.model.name} at ${seconds(time)}${absence}`);
  const values = component.state.map((series) => series.at(time) ?? "");
  fill("state", ...component.model.quantities.map(({ name }, index) => tableRow([name], values[index])));

  const schedule = isDeleted ? undefined : component.schedules.at(time);
  fill("clocks", ...(schedule ? [
    tableRow(["t", element("sub", "s"), " lifespan"], seconds(schedule.lifespan)),
    tableRow(["t", element("sub", "e"), " elapsed"], seconds(time - schedule.since)),
    tableRow(["due at"], seconds(schedule.lifespan === null ? null : schedule.since + schedule.lifespan)),
  ] : []));

  const { times, values: events } = component.events;
  const last = lastAtOrBefore(times, time);
  const first = last < 0 ? 0 : lastAtOrBefore(times, times[last] - 1n) + 1;
  const listed = Math.max(first, last + 1 - mostEventsListed);
  fill("instant", last < 0 ? "" : `Latest events, at ${seconds(times[last])}`);
  fill("events", ...(listed > first ? [element("li", `… ${String(listed - first)} before these`)] : []),
    ...events.slice(listed, last + 1).map((event) => eventItem(component, event, seconds)));
}

/**
 * @param {(Node | string)[]} heading
 * @param {string} value
 */
function tableRow(heading, value) {
  return element("tr", element("th", ...heading), element("td", value));
}

/**
 * @param {Component} component
 * @param {Transition | Message} event
 * @param {(ticks: bigint) => string} seconds
 */
function eventItem({ model }, event, seconds) {
  if (isMessage(event)) {
    const [kind, , , port, value, sender, sent] = event;
    const delay = sent === undefined ? "" : `, sent at ${seconds(BigInt(sent))}`;
    const item = element("li", kind + port + (value && ` ${value}`) + (sender && ` from ${sender}`) + delay);
    item.className = kind === "?" ? "received" : "emitted";
    return item;
  }
  const [kind, , , rescheduled, , values] = event;
  const changes = values.flatMap((value, index) => (value === 0 ? [] : [`${model.quantities[index].name} = ${value}`]));
  const detail = kind === "start" || changes.length === 0 ? "" : `: ${changes.join(", ")}`;
  return element("li", kind + (rescheduled ? "" : " (keep)") + detail);
}
