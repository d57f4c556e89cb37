// The tracks that are bands: a component's own, a bool's or enum's, and a lane of spans.
import { colours, tint } from "../page_common/colours";
import type { Axis } from "./axis";
import type { Pen } from "./pen";
import { activity, activityOf, colourOf, phaseOf } from "./phases";
import { amountText, letterText, messageText, processText, spanText, standingText, waitText } from "./phrases";
import { textOf, type Emit, type Quantity, type Receive, type Text } from "./recording";
import { Series, indicesAt, lazy } from "./series";
import { postOf, turnOf, type Lane, type Part } from "./spans";
import { stateOf, type Component, type Trace } from "./trace";
import { drawBand, drawMarks, type Look, type Pointed, type Track } from "./tracks";

const [waitColour, queueColour, holdColour, , conditionColour, letterColour] = colours.map(tint);

function variantLook(quantity: Quantity, value: Text): Look {
  const text = textOf(value);
  const label = quantity.kind === "bool" && text !== "none" ? (text === "true" ? "" : "not ") + quantity.name : text;
  return { colour: colourOf(quantity, text), labels: () => [label] };
}

function bandTrack<T>(series: Series<T | undefined>, lookOf: (value: T) => Look, pointed: (value: T) => Pointed): Track {
  return {
    height: 18,
    draw(pen, axis) {
      drawBand(pen, axis, series, (value) => (value === undefined ? undefined : lookOf(value)), 1, 16);
    },
    pointAt(axis, x) {
      const value = series.at(axis.timeAt(x));
      return value === undefined ? undefined : pointed(value);
    },
  };
}

export function variantTrack(quantity: Quantity, series: Series<Text>): Track {
  return bandTrack(series, (value) => variantLook(quantity, value), (value) => ({ tip: `${quantity.name} = ${textOf(value)}` }));
}

export function processTrack(component: Component, lane: Lane): Track {
  const { trace } = component;
  return bandTrack(lane, (part) => {
    const turn = turnOf(trace, part), [, , , , name, detail] = turn;
    return {
      colour: detail === "wait" ? waitColour : detail.startsWith("seize") ? queueColour : conditionColour,
      labels: () => [`${name}: ${waitText(trace, turn)}`, `${name}: ${detail}`, name, name.slice(name.indexOf("#"))],
      opens: trace.times[part.event] === trace.times[part.span.events[0]],
    };
  }, (part) => ({ tip: `${processText(component, turnOf(trace, part)[4])}, ${spanText(trace, part)}\n${standingText(component, part)}` }));
}

export function claimTrack(component: Component, lane: Lane, verb: "holds" | "waits for", resource: string): Track {
  const { trace } = component, nameOf = (part: Part) => turnOf(trace, part)[4];
  return bandTrack(lane, (part) => ({
    colour: verb === "holds" ? holdColour : queueColour,
    labels: () => [amountText(nameOf(part), part.span.amount), nameOf(part).slice(nameOf(part).indexOf("#"))],
  }), (part) => ({ tip: `${processText(component, nameOf(part))} ${verb} ${amountText(resource, part.span.amount)}\n${spanText(trace, part)}` }));
}

export function letterTrack(trace: Trace, lane: Lane): Track {
  return bandTrack(lane, (part) => ({
    colour: letterColour, opens: true, labels: () => [letterText(trace, part), messageText(postOf(trace, part)), postOf(trace, part)[4]],
  }), (part) => ({ tip: `${letterText(trace, part)}\n${spanText(trace, part)}`, events: [part.event] }));
}

const messagesOf = lazy(({ trace, events }: Component) => {
  const messages = { "?": new Series<number>(), "!": new Series<number>() };
  for (const event of events.values) {
    const [kind] = trace.entries[event];
    if (kind === "?" || kind === "!") messages[kind].add(trace.times[event], event);
  }
  return messages;
});

const bandTop = 15, bandBottom = 33, mostPicked = 100;

/** The phase, with what was received above it and what was emitted below. */
export class ComponentTrack implements Track {
  readonly height = 48;

  constructor(readonly component: Component) {}

  draw(pen: Pen, axis: Axis) {
    const { component } = this, phase = phaseOf(component);
    const [quantity, series] = phase === undefined ? [activity, activityOf(component)] : [component.model.quantities[phase], stateOf(component)[phase]];
    drawBand(pen, axis, series, (value) => variantLook(quantity, value), bandTop, bandBottom - bandTop);
    const labelsOf = (event: number) => [messageText(this.#message(event)), this.#message(event)[4]];
    drawMarks(pen, axis, messagesOf(component)["?"], labelsOf, bandTop, -1);
    drawMarks(pen, axis, messagesOf(component)["!"], labelsOf, bandBottom, 1);
  }

  pointAt(axis: Axis, x: number, y: number): Pointed | undefined {
    if (y >= bandTop && y < bandBottom) return undefined;
    const kind = y < bandTop ? "?" : "!", { times, values } = messagesOf(this.component)[kind], nearest = axis.nearest(times, x);
    if (nearest === undefined) return undefined;
    const events = values.slice(...indicesAt(times, times[nearest])).slice(0, mostPicked);
    return { time: times[nearest], events, tip: events.slice(0, 5).map((event) => kind + messageText(this.#message(event))).join("\n") };
  }

  #message(event: number) {
    return this.component.trace.entries[event] as Emit | Receive;
  }
}
