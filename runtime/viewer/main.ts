// Loads the trace and connects the parts of the page.
import { byId } from "../page_common/dom";
import { counted, numberText, unitFor, withUnit } from "../page_common/units";
import { connectControls } from "./controls";
import { isSmooth, plotsOf } from "./curves";
import { attachGestures } from "./gestures";
import { Grid, findBoards } from "./grid";
import { connectHistory } from "./memory";
import { connectPanel } from "./panel";
import { connectPlayer } from "./player";
import { isTurn, readRecording } from "./recording";
import { Timeline } from "./timeline";
import { Trace, suspectsOf, type Component } from "./trace";
import { View } from "./view";

/** About a screenful. With more, the page opens without plots, so that more components are in sight. */
const mostRowsAtFirst = 20;

function showBanner(id: string, text: string) {
  Object.assign(byId(id), { textContent: text, hidden: text === "" });
}

function showHeadings({ recording, components, clock, end, gap }: Trace) {
  const { models: [{ name }], eventCount, eventsLeftOut, componentsLeftOut, fault } = recording;
  const seconds = Number(clock.seconds(end)), unit = unitFor(true, [seconds]);
  document.title = `${name} · trace`;
  byId("title").textContent = name;
  byId("summary").textContent = `${counted(components.length, "component")}, ${counted(eventCount, "event")}, ${withUnit(numberText(seconds / unit.size), unit)}`;
  const stretch = gap ? `from ${clock.moment(gap.from)} to ${clock.moment(gap.to)}` : recording.gap ? `from ${clock.moment(end)} on` : "of processes in s0";
  const cuts = [componentsLeftOut > 0 && counted(componentsLeftOut, "more component"), eventsLeftOut > 0 && `${counted(eventsLeftOut, "event")} ${stretch}`].filter(Boolean);
  const advice = "Choose components with --trace-only, or write a .vcd, .csv or .jsonl trace, which holds the whole run.";
  showBanner("cut", cuts.length > 0 ? `This trace was cut: it leaves out ${cuts.join(" and ")}. ${advice}` : "");
  showBanner("fault", fault?.report.trimEnd() ?? "");
}

/** All of a small model. In a larger one, the first component whose own row says little: one with processes or curves. */
function openAtFirst(view: View) {
  const { components, entries } = view.trace;
  view.showsPlots = components.reduce((rows, { model }) => rows + 1 + model.quantities.length, 0) <= mostRowsAtFirst;
  const hasMore = ({ model, events }: Component) => plotsOf(model).some((plot) => isSmooth(model, plot)) || events.values.some((event) => isTurn(entries[event]));
  const first = view.showsPlots || suspectsOf(view.trace).size > 1 ? undefined : components.slice(0, mostRowsAtFirst).find(hasMore);
  if (first) view.toggle(String(first.number));
}

const trace = new Trace(readRecording());
const view = new View(trace);
const timeline = new Timeline(view);
const boards = findBoards(trace.components);
showHeadings(trace);
openAtFirst(view);
if (boards.length > 0) new Grid(view, boards);
connectPanel(view);
attachGestures(timeline);
connectControls(timeline);
connectPlayer(view);
connectHistory(view);
addEventListener("load", () => { view.changed(); }); // the long texts have come
view.changed();
