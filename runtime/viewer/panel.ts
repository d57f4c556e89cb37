// The side panel: how one component stands at one time, after all the steps of that instant.
import { byId, element } from "../page_common/dom";
import { curveOf, isSmooth, plotsOf, valueAt } from "./curves";
import { instantList, items, link, pickedList } from "./event_list";
import { amountText, letterText, processText, standingText } from "./phrases";
import { isTransition, textOf } from "./recording";
import { lastAtOrBefore, lazy } from "./series";
import { lettersOf, packed, partsAt, postOf, processesOf, resourceNames, turnOf, type Lane } from "./spans";
import { stateOf, type Component } from "./trace";
import type { View } from "./view";

const mostSpans = 12;

const tableRow = (heading: (Node | string)[], value: string) => element("tr", {}, element("th", {}, ...heading), element("td", {}, value));
const titled = <T>(title: string, all: T[], contentOf: (item: T) => (Node | string)[]) =>
  (all.length === 0 ? [] : [element("h3", {}, title), items(all, (item) => element("li", {}, ...contentOf(item)), mostSpans)]);

/** A curve has its value at this very time; a polynomial has it above its coefficients. */
function stateRows(component: Component, time: bigint) {
  const { model, trace: { clock } } = component;
  const curves = new Map(plotsOf(model).filter((plot) => isSmooth(model, plot)).map((plot) => [plot.name, curveOf(component, plot)]));
  const recorded = model.quantities.flatMap(({ name, kind }, index) => {
    const text = textOf(stateOf(component)[index].at(time) ?? ""), ticks = kind === "time" ? clock.readDuration(text) : undefined;
    return curves.has(name) ? [] : [tableRow([name], ticks === undefined ? text : clock.duration(ticks))];
  });
  return [...[...curves].map(([name, curve]) => {
    const point = lastAtOrBefore(curve.times, time), value = valueAt(curve, time);
    return tableRow([name], curve.times[point] === time && Number.isFinite(value) ? String(value) : `≈ ${curve.scale.textOf(value)}`);
  }), ...recorded];
}

function clockRows({ trace, events, birth }: Component, time: bigint) {
  for (let index = lastAtOrBefore(events.times, time); index >= 0; index--) {
    const entry = trace.entries[events.values[index]];
    if (!isTransition(entry)) continue;
    const since = BigInt(entry[4] ?? entry[1]), due = entry[5] === null ? null : BigInt(entry[5]);
    const dueRow = tableRow(["due at"], trace.clock.moment(due));
    if (trace.start > 0n && birth === trace.start && entry[4] !== null && since <= trace.start) return [dueRow]; // scheduled before the snapshot
    return [
      tableRow(["t", element("sub", {}, "s"), " lifespan"], trace.clock.duration(due === null ? null : due - since)),
      tableRow(["t", element("sub", {}, "e"), " elapsed"], trace.clock.duration(time - since)),
      dueRow,
    ];
  }
  return [];
}

function processList(component: Component, time: bigint) {
  return titled("Processes", partsAt(processesOf(component).lanes, time), (part) => {
    const name = turnOf(component.trace, part)[4];
    return [element("b", {}, name), `${processText(component, name).slice(name.length)}: ${standingText(component, part)}`];
  });
}

function resourceList(component: Component, time: bigint) {
  const { holders, queues } = processesOf(component);
  const names = (verb: string, lanes: Lane[]) => {
    const all = partsAt(lanes, time).map((part) => amountText(turnOf(component.trace, part)[4], part.span.amount));
    const more = all.length > mostSpans ? ` and ${String(all.length - mostSpans)} more` : "";
    return all.length === 0 ? [] : [`${verb} ${all.slice(0, mostSpans).join(", ")}${more}`];
  };
  const inUse = resourceNames(component).map((name, resource) => [name, ...names("held by", holders[resource]), ...names("awaited by", queues[resource])]);
  return titled("Resources", inUse.filter((parts) => parts.length > 1), ([name, ...claims]) => [element("b", {}, name), `: ${claims.join("; ")}`]);
}

/** A message for the top model is one of its outputs, and not for those within it. */
const letterLanesOf = lazy((component: Component) =>
  packed(component.trace, lettersOf(component.trace, (path) => component.liesIn(path) && path.includes("."))));

function letterList(view: View, component: Component) {
  const { trace } = view;
  return titled("On their way", partsAt(letterLanesOf(component), view.time), (part) => {
    const { end } = part.span, due = trace.clock.moment(end ?? null);
    return [`${letterText(trace, part)}, due at `, end === undefined || end > trace.end ? due : link(view, due, end, trace.componentAt(postOf(trace, part)[8], end))];
  });
}

function showComponent(view: View, component: Component) {
  const { time, trace } = view, { clock } = trace, { birth, death } = component;
  const isKnown = !trace.isInGap(time), isAlive = isKnown && component.isAliveAt(time);
  const absence = !isKnown ? ", which the page leaves out" : isAlive ? "" : time < birth ? `, made at ${clock.moment(birth)}` : `, deleted at ${clock.moment(death ?? null)}`;
  if (byId("component").textContent !== component.path) byId("component").textContent = component.path;
  Object.assign(byId("moment"), { textContent: `${component.model.name} at ${clock.moment(time)}${absence}`, title: `${clock.seconds(time)} s` });
  byId("processes").replaceChildren(...(isAlive ? processList(component, time) : []));
  byId("resources").replaceChildren(...(isAlive ? resourceList(component, time) : []));
  byId("letters").replaceChildren(...(isKnown ? letterList(view, component) : []));
  byId("state").replaceChildren(...(isKnown && time >= birth ? stateRows(component, isAlive ? time : death ?? time) : []));
  byId("clocks").replaceChildren(...(isAlive ? clockRows(component, time) : []));
}

/** It is made anew only if it would differ, so that a link keeps its focus. */
export function connectPanel(view: View) {
  let shown = "";
  view.onChange(() => {
    const { component, time, picked } = view, wanted = [component?.number, time, picked[0], document.readyState].join();
    if (wanted === shown) return;
    shown = wanted;
    byId("inspector").hidden = !component;
    if (component) showComponent(view, component);
    byId("picked").replaceChildren(...pickedList(view));
    byId("events").replaceChildren(...instantList(view));
  });
}
