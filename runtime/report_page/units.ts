// Numbers, durations, moments and points as a person reads them.
import type { Estimate, Figure, Point, Study } from "./study";

export interface Unit {
  name: string;
  size: number;
}

export const plain: Unit = { name: "", size: 1 };
const minute = 60, hour = 3600;
export const day = 86400;
const timeUnits: Unit[] = [
  { name: "d", size: day }, { name: "h", size: hour }, { name: "min", size: minute }, { name: "s", size: 1 },
  { name: "ms", size: 1e-3 }, { name: "µs", size: 1e-6 }, { name: "ns", size: 1e-9 },
];

/** The largest unit of time of which the largest value is at least two. */
export function unitFor(isTime: boolean, values: Figure[]): Unit {
  if (!isTime) return plain;
  const largest = values.reduce<number>((most, value) => Math.max(most, Math.abs(value ?? 0)), 0) || 2;
  return timeUnits.find(({ size }) => largest >= 2 * size) ?? timeUnits[timeUnits.length - 1];
}

const withMinus = (text: string) => text.replace(/^-(?=[0.]+$)/, "").replace(/^-/, "−");

export function numberText(value: number, digits = 3): string {
  const size = Math.abs(value);
  const text = size !== 0 && (size < 1e-5 || size >= 1e15) ? value.toExponential(digits - 1)
    : value.toLocaleString("en", size >= 10 ** digits ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: digits });
  return withMinus(text);
}

const withUnit = (text: string, unit: Unit) => `${text} ${unit.name}`.trim();

export function figureText(value: Figure, isTime: boolean): string {
  const unit = unitFor(isTime, [value]);
  return value === null ? "–" : withUnit(numberText(value / unit.size), unit);
}

/** As `25.3 ± 1.2 min`, with only the decimals that the interval leaves a meaning. */
export function estimateText([mean, half]: Estimate, isTime: boolean, unit = unitFor(isTime, [mean, half])): string {
  if (mean === null) return "–";
  if (half === null) return withUnit(numberText(mean / unit.size), unit);
  const decimals = Math.max(0, -Math.floor(Math.log10(half / unit.size / 2)));
  const text = (value: number) => (decimals > 9 ? numberText(value / unit.size)
    : withMinus((value / unit.size).toLocaleString("en", { minimumFractionDigits: decimals, maximumFractionDigits: decimals })));
  return withUnit(`${text(mean)} ± ${text(half)}`, unit);
}

/** A duration that someone chose, and so is not rounded. */
export function durationText(seconds: number): string {
  const unit = timeUnits.find(({ size }) => seconds >= size && Number.isInteger(seconds / size)) ?? unitFor(true, [seconds]);
  return withUnit(numberText(seconds / unit.size, 9), unit);
}

export const counted = (count: number, noun: string) => `${numberText(count)} ${noun}${count === 1 ? "" : "s"}`;

/** With no epoch, time 0 is a Monday's midnight. */
export const dateAt = (study: Study, time: number) => new Date(((study.epoch ?? 4 * day) + time) * 1000);

export function dateParts(date: Date) {
  const [weekday, dayOfMonth, month, year, clock] = date.toUTCString().replace(",", "").split(" ");
  return { weekday, date: `${dayOfMonth.replace(/^0/, "")} ${month}`, year, clock: clock.replace(/:00$/, "") };
}

/** A swept value that is a number, or else NaN. */
export const numberIn = (label: string) => (/^-?\d/.test(label) ? Number(label) : NaN);

export function labelText(study: Study, point: Point, sweep: number): string {
  const label = point.labels[sweep];
  if (study.swept[sweep].isTime && Number.isFinite(numberIn(label))) return durationText(numberIn(label));
  return label.replace(/^"(.+)"$/s, "$1");
}

/** As `doctors = 3, policy = fast`, for all sweeps or those given. */
export function pointText(study: Study, point: Point, sweeps = [...study.swept.keys()]): string {
  const prefix = (name: string) => (name === "scenario" ? "" : `${name} = `);
  return sweeps.map((sweep) => prefix(study.swept[sweep].name) + labelText(study, point, sweep)).join(", ");
}
