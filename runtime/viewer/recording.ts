// What trace/html_writer.cpp writes into the page. Ticks are strings, and `inf` is null.
import { byId } from "../page_common/dom";
import { lazy } from "./series";

export interface Quantity {
  name: string;
  kind: "bool" | "enum" | "int" | "real" | "time" | "text";
  variants: string[];
}

export interface Model {
  name: string;
  quantities: Quantity[];
  /** The quantities that a `Sample` has values for. */
  continuous: number[];
  /** From this quantity on, each resource has three: its capacity, and how many are busy and waiting. */
  firstCount: number;
}

/** A long one is a number, for `textOf`. */
export type Text = string | number;
export type Units = [resource: number, amount: number];

type Head = [time: string, step: number, component: number];
export type Birth = ["new", ...Head, path: string, model: number, member: string];
export type Death = ["delete", ...Head];
/** `since` is when t_e was 0, or null for now. Among the values, -n stands for n that have not changed. */
export type Transition = ["start" | "int" | "ext" | "con", ...Head, since: string | null, due: string | null, isIdle: 0 | 1, values: Text[]];
export type Sample = ["curve", ...Head, values: string[]];
export type Emit = ["!", ...Head, port: string, value: Text];
export type Receive = ["?", ...Head, port: string, value: Text, sender: string, sent?: string];
/** Its component is -1 unless one on the page has just emitted the message. */
export type Post = ["post", ...Head, port: string, value: Text, sender: string, sent: string, destination: string, due: string | null];
export type Turn = ["begin" | "run" | "wait" | "end", ...Head, process: string, detail: string, place: number, due: string | null, held?: Units[], wanted?: Units[]];
export type Entry = Birth | Death | Transition | Sample | Emit | Receive | Post | Turn;

export interface Recording {
  ticksPerSecond: number;
  events: Entry[];
  /** The top model first. */
  models: Model[];
  /** Each is `file:line`. */
  places: string[];
  end: string;
  /** Where events are left out. It has an end only if the run has a fault. */
  gap?: [string, string | null];
  eventCount: number;
  eventsLeftOut: number;
  componentsLeftOut: number;
  /** What a calendar on the wall shows at time 0, in seconds from the start of 1970. */
  epoch?: number;
  fault?: { time: string; path: string; named: string[]; report: string };
}

export const readRecording = () => JSON.parse(byId("trace", HTMLScriptElement).text) as Recording;

export const isTransition = (entry: Entry): entry is Transition => entry[0] === "int" || entry[0] === "ext" || entry[0] === "con" || entry[0] === "start";
export const isTurn = (entry: Entry): entry is Turn => entry[0] === "run" || entry[0] === "wait" || entry[0] === "begin" || entry[0] === "end";

export function forEachValue([, , , , , , , values]: Transition, visit: (quantity: number, value: Text) => void) {
  let quantity = 0;
  for (const value of values) {
    if (typeof value === "number" && value < 0) quantity -= value;
    else visit(quantity++, value);
  }
}

const textsInBlock = 256;
const textsIn = lazy((block: Element) => JSON.parse(block.textContent) as string[]);

/** Long texts are most of a large page. They come after its script, so the page is in use while they load. */
export function textOf(text: Text): string {
  if (typeof text === "string") return text;
  const block = document.getElementsByClassName("texts").item(Math.floor(text / textsInBlock));
  return block?.nextSibling ? textsIn(block)[text % textsInBlock] : "…";
}
