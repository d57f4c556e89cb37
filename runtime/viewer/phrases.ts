// Events and spans in words.
import { textOf, type Emit, type Post, type Receive, type Turn, type Units } from "./recording";
import { postOf, processesOf, resourceNames, turnOf, type Part } from "./spans";
import { nameOf, type Component, type Trace } from "./trace";

const joined = (...words: string[]) => words.filter(Boolean).join(" ");

export const messageText = ([, , , , port, value]: Emit | Receive | Post) => joined(port, textOf(value));

export const placeText = ({ recording }: Trace, turn: Turn) => (turn[6] < 0 ? "" : `at ${recording.places[turn[6]].replace(/^.*\//, "")}`);

/** As `seize till at bank.devs:12`. */
export const waitText = (trace: Trace, turn: Turn) => joined(turn[0] === "wait" ? turn[5] : turn[0], placeText(trace, turn));

export const amountText = (name: string, amount = 1) => (amount === 1 ? name : `${name} (${String(amount)})`);

const unitsText = (component: Component, units: Units[]) => units.map(([resource, amount]) => amountText(resourceNames(component)[resource], amount)).join(", ");

/** From when to when it lasts. */
export function spanText({ times, clock }: Trace, { span: { events, end } }: Part): string {
  const start = times[events[0]], from = `from ${clock.moment(clock.rounded(start))}`;
  return end === undefined ? `${from} on` : `${from} to ${clock.moment(clock.rounded(end))} (${clock.duration(clock.rounded(end - start))})`;
}

/** The process with its arguments. */
export function processText(component: Component, name: string): string {
  const first = component.trace.entries[processesOf(component).lives.get(name)?.events[0] ?? 0];
  return first[0] === "begin" && first[5] !== "{}" ? `${name} ${first[5]}` : name;
}

/** What a process waits for, where and since when, and what it holds. */
export function standingText(component: Component, part: Part): string {
  const { trace } = component, turn = turnOf(trace, part), [, time, , , , , , due, held = []] = turn;
  const moment = (ticks: string) => trace.clock.moment(trace.clock.rounded(BigInt(ticks)));
  return [
    `${waitText(trace, turn)} since ${moment(time)}`,
    due && `due at ${moment(due)}`,
    held.length > 0 && `holds ${unitsText(component, held)}`,
  ].filter(Boolean).join(", ");
}

export function letterText(trace: Trace, part: Part): string {
  const post = postOf(trace, part), [, , , , , , sender, , destination] = post;
  return joined(nameOf(sender), "→", nameOf(destination), messageText(post));
}
