// The events of an instant, in the order in which they happened, with links to where messages came from and went.
import { element } from "../page_common/dom";
import { counted } from "../page_common/units";
import { jump } from "./memory";
import { messageText, placeText, waitText } from "./phrases";
import { forEachValue, isTransition, textOf, type Text, type Transition } from "./recording";
import { grouped, lastAtOrBefore } from "./series";
import { nameOf, type Component } from "./trace";
import type { View } from "./view";

type Content = (Node | string)[];

const mostListed = 100;
const transitionNames = { start: "start", int: "δint", ext: "δext", con: "δcon" };

export function link(view: View, text: string, time: bigint, component: Component | undefined): HTMLElement {
  const onclick = (event: Event) => {
    event.preventDefault();
    jump(view, time, component);
  };
  return element("a", { href: "#", onclick }, text);
}

/** Cuts a long list short. */
export function items<T>(all: T[], itemOf: (item: T) => HTMLElement, most = mostListed): HTMLElement {
  return element("ol", {}, ...all.slice(0, most).map(itemOf), ...(all.length > most ? [element("li", {}, `… and ${(all.length - most).toLocaleString("en")} more`)] : []));
}

/** After a gap each transition has all values, so those that the one before had too are dropped. */
function changesText({ trace, changes, model }: Component, event: number, entry: Transition): string {
  const previous = trace.entries[changes[changes.lastIndexOf(event) - 1] ?? event], known = new Map<number, Text>(), found: string[] = [];
  if (previous !== entry && isTransition(previous)) forEachValue(previous, (quantity, value) => known.set(quantity, value));
  forEachValue(entry, (quantity, value) => {
    if (known.get(quantity) !== value) found.push(`${model.quantities[quantity].name} = ${textOf(value)}`);
  });
  return (entry[4] === null ? "" : " (keep)") + (found.length > 0 ? `: ${found.join(", ")}` : "");
}

function describe(view: View, event: number, component: Component | undefined): Content {
  const { trace } = view, { clock } = trace, entry = trace.entries[event];
  const pathLink = (path: string, time: bigint) => {
    const found = trace.componentAt(path, time);
    return found ? link(view, found.name, time, found) : nameOf(path);
  };
  switch (entry[0]) {
    case "new": return ["is made"];
    case "delete": return ["is deleted"];
    case "curve": return [];
    case "start": return ["start"];
    case "int": case "ext": case "con":
      return [transitionNames[entry[0]] + (component ? changesText(component, event, entry) : "")];
    case "!": return [`!${messageText(entry)}`];
    case "?": {
      const [, time, , , , , sender, sent] = entry;
      return [`?${messageText(entry)}`, ...(sender ? [" from ", pathLink(sender, BigInt(sent ?? time))] : []), sent ? `, sent at ${clock.moment(BigInt(sent))}` : ""];
    }
    case "post": {
      const due = entry[9] === null ? null : BigInt(entry[9]), isInRun = due !== null && due <= trace.end;
      return ["on its way to ", isInRun ? pathLink(entry[8], due) : nameOf(entry[8]), ` ${messageText(entry)}, due at ${clock.moment(due)}`];
    }
    case "begin": return [`${entry[4]} begins`, entry[5] === "{}" ? "" : ` ${entry[5]}`];
    case "run": return [`${entry[4]} runs ${placeText(trace, entry)}`];
    case "wait": return [`${entry[4]}: ${waitText(trace, entry)}`];
    case "end": return [`${entry[4]} ends`];
  }
}

export function eventItem(view: View, event: number): HTMLElement {
  const { trace } = view, component = trace.componentOf(event), [kind] = trace.entries[event];
  const subject = component && kind !== "post" ? [link(view, component.name, trace.times[event], component), " "] : [];
  const className = [kind === "!" ? "emitted" : kind === "?" || kind === "post" ? "received" : "", component === view.component ? "own" : ""].join(" ");
  return element("li", { className }, ...subject, ...describe(view, event, component));
}

/** The messages that were clicked, each with what became of it. */
export function pickedList(view: View): Content {
  const { trace, picked } = view;
  if (picked.length === 0) return [];
  const withOutcomes = (event: number): number[] => [event, ...trace.outcomesOf(event).flatMap(withOutcomes)];
  const events = [...new Set(picked.flatMap(withOutcomes))];
  const isLost = events.length === picked.length && trace.entries[picked[0]][0] === "!";
  return [element("h3", {}, picked.length > 1 ? "Messages" : "Message"), items(events, (event) => eventItem(view, event)),
    isLost ? element("p", {}, "No component on this page received it.") : ""];
}

/** The instant at the cursor, or else the component's latest. Of a crowded one, only the component's latest events. */
export function instantList(view: View): Content {
  const { trace, component } = view, times = component?.events.times ?? [];
  if (trace.isInGap(view.time)) return [];
  const time = trace.eventsAt(view.time).length > 0 ? view.time : times[lastAtOrBefore(times, view.time)] as bigint | undefined;
  if (time === undefined || trace.isInGap(time)) return [];
  const all = trace.eventsAt(time).filter((event) => trace.entries[event][0] !== "new" || trace.componentOf(event)?.member);
  const stepOf = (event: number) => trace.entries[event][2];
  const listed = all.length <= mostListed ? all : all.filter((event) => trace.componentOf(event) === component).slice(-mostListed);
  const before = stepOf(all.find((event) => stepOf(event) > 0) ?? 0) - 1;
  return [
    element("h3", {}, `${time === view.time ? "Events" : "Latest events,"} at ${trace.clock.moment(time)}`),
    listed.length < all.length ? element("p", {}, `${counted(all.length, "event")}, of which these are the latest of this component`) : "",
    ...[...grouped(listed, stepOf)].flatMap(([step, events]) =>
      [element("h4", {}, step === 0 ? "start-up" : `step ${String(step - before)}`), items(events, (event) => eventItem(view, event))]),
  ];
}
