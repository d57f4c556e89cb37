// Loads the trace and connects the controls.
import { byId, counted, fill, onClick } from "./dom.js";
import { attachGestures } from "./gestures.js";
import { Grid, findBoards } from "./grid.js";
import { showTotalState } from "./inspector.js";
import { fromSeconds, lastAtOrBefore, toSeconds } from "./time.js";
import { Timeline } from "./timeline.js";
import { Trace } from "./trace.js";
import { View } from "./view.js";

/** @import { Component, Recording } from "./trace.js" */

/** About a screenful. With more, the page opens without plots, so that more components are in sight. */
const mostRowsAtFirst = 20;

/** @param {Trace} trace */
function showHeadings(trace) {
  const end = `${toSeconds(trace.end, trace.perSecond)} s`;
  document.title = `${trace.name} · trace`;
  fill("title", trace.name);
  fill("summary", `${counted(trace.components.length, "component")}, ${counted(trace.eventCount, "event")}, ${end}`);
  const cuts = [
    trace.componentsLeftOut > 0 && counted(trace.componentsLeftOut, "more component"),
    trace.eventsLeftOut > 0 && `${counted(trace.eventsLeftOut, "event")} from ${end} on`,
  ].filter(Boolean);
  const advice = "Choose components with --trace-only, or write a .vcd, .csv or .jsonl trace, which holds the whole run.";
  showBanner("cut", cuts.length > 0 ? `This trace was cut: it leaves out ${cuts.join(" and ")}. ${advice}` : "");
  showBanner("fault", trace.fault?.report.trimEnd() ?? "");
}

/**
 * @param {string} id
 * @param {string} text
 */
function showBanner(id, text) {
  fill(id, text);
  byId(id, HTMLElement).hidden = text === "";
}

/**
 * Whether a component's path or model holds any of the words, in which `*` stands for any text.
 * @param {string} words
 * @returns {(component: Component) => boolean}
 */
function filterOf(words) {
  const patterns = words.trim().replace(/,\s+(?=[-\d*])/g, ",").split(/\s+/);
  const escaped = patterns.map((word) => word.replace(/[$()+.?[\\\]^{|}]/g, "\\$&").replace(/\*+/g, ".*"));
  const pattern = new RegExp(escaped.join("|"), "i");
  return ({ path, model }) => pattern.test(path) || pattern.test(model.name);
}

/** @param {Timeline} timeline */
function connectRows(timeline) {
  const { view } = timeline;
  const { components } = view.trace;
  const filter = byId("filter", HTMLInputElement);
  const plots = byId("plots", HTMLInputElement);
  const applyFilter = () => {
    timeline.components = components.filter(filterOf(filter.value));
    view.chosen = timeline.components.find((shown) => shown === view.chosen) ?? timeline.components.at(0);
    timeline.layOut();
  };
  const applyPlots = () => {
    timeline.opened = new Set(plots.checked ? components : []);
    timeline.layOut();
  };
  filter.addEventListener("input", applyFilter);
  plots.addEventListener("change", applyPlots);
  plots.checked = components.reduce((rows, { state }) => rows + 1 + state.length, 0) <= mostRowsAtFirst;
  applyFilter();
  applyPlots();
  timeline.scroller.addEventListener("scroll", view.changed.bind(view));
  new ResizeObserver(view.changed.bind(view)).observe(timeline.scroller);
  timeline.scrollTo(view.chosen);
}

/** @param {View} view */
function connectTime(view) {
  const box = byId("time", HTMLInputElement);
  box.addEventListener("change", () => {
    const time = fromSeconds(box.value, view.trace.perSecond);
    box.setCustomValidity(time === null ? "Give a number of seconds, such as 2.5" : "");
    if (time === null) box.reportValidity();
    else view.moveCursor(time);
  });
  let shown = -1n;
  view.onChange(() => {
    if (shown === view.cursor) return;
    shown = view.cursor;
    box.value = toSeconds(shown, view.trace.perSecond);
    box.setCustomValidity("");
  });
}

/** @param {View} view */
function connectButtons(view) {
  const goToEvent = (/** @type {bigint} */ time, /** @type {number} */ offset) => {
    const times = view.chosen?.events.times ?? [];
    const index = lastAtOrBefore(times, time) + offset;
    if (index >= 0 && index < times.length) view.moveCursor(times[index]);
  };
  /** @type {[button: string, keys: string[], action: () => void][]} */
  const actions = [
    ["zoom-in", ["+", "="], () => { view.zoom(0.5, view.cursor); }],
    ["zoom-out", ["-"], () => { view.zoom(2, view.cursor); }],
    ["fit", ["0"], () => { view.show(0n, view.limit); }],
    ["previous", ["ArrowLeft"], () => { goToEvent(view.cursor - 1n, 0); }],
    ["next", ["ArrowRight"], () => { goToEvent(view.cursor, 1); }],
  ];
  for (const [button, , action] of actions) onClick(button, action);
  addEventListener("keydown", ({ key, target, ctrlKey, metaKey, altKey }) => {
    const isTyping = target instanceof Element && target.matches("select, input:not([type=checkbox])");
    if (!isTyping && !ctrlKey && !metaKey && !altKey) actions.find(([, keys]) => keys.includes(key))?.[2]();
  });
}

function main() {
  /** @type {unknown} */
  const recording = JSON.parse(byId("trace", HTMLScriptElement).text);
  const trace = new Trace(/** @type {Recording} */ (recording));
  const view = new View(trace);
  const timeline = new Timeline(view);
  showHeadings(trace);
  const boards = findBoards(trace.components);
  if (boards.length > 0) new Grid(timeline, boards);
  view.onChange(() => {
    showTotalState(view);
  });
  attachGestures(timeline);
  connectRows(timeline);
  connectTime(view);
  connectButtons(view);
}

main();
