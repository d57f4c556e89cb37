// Numbers, durations and dates as a person reads them.

export interface Unit {
  name: string;
  size: number;
}

export const plain: Unit = { name: "", size: 1 };
export const minute = 60, hour = 3600, day = 86400;
/** In seconds. Anything shorter is told in durations, and not in dates and times of day. */
export const shortestByTheClock = 600;
export const timeUnits: Unit[] = [
  { name: "d", size: day }, { name: "h", size: hour }, { name: "min", size: minute }, { name: "s", size: 1 },
  { name: "ms", size: 1e-3 }, { name: "µs", size: 1e-6 }, { name: "ns", size: 1e-9 },
];

/** The largest unit of time of which the largest value is at least two. */
export function unitFor(isTime: boolean, values: (number | null)[]): Unit {
  if (!isTime) return plain;
  const largest = values.reduce<number>((most, value) => Math.max(most, Math.abs(value ?? 0)), 0) || 2;
  return timeUnits.find(({ size }) => largest >= 2 * size) ?? timeUnits[timeUnits.length - 1];
}

export const withMinus = (text: string) => text.replace(/^-(?=[0.]+$)/, "").replace(/^-/, "−");

export function numberText(value: number, digits = 3): string {
  const size = Math.abs(value);
  const text = size !== 0 && (size < 1e-5 || size >= 1e15) ? value.toExponential(digits - 1)
    : value.toLocaleString("en", size >= 10 ** digits ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: digits });
  return withMinus(text);
}

export const withUnit = (text: string, unit: Unit) => `${text} ${unit.name}`.trim();

/** A duration that someone chose, and so is not rounded. */
export function durationText(seconds: number): string {
  const unit = timeUnits.find(({ size }) => seconds >= size && Number.isInteger(seconds / size)) ?? unitFor(true, [seconds]);
  return withUnit(numberText(seconds / unit.size, 9), unit);
}

/** A value on an axis, which is already in that unit. */
export const tickText = (value: number, unit: Unit) => withUnit(numberText(value, 6), unit);

export const counted = (count: number, noun: string) => `${numberText(count)} ${noun}${count === 1 ? "" : "s"}`;

export function dateParts(date: Date) {
  const [weekday, dayOfMonth, month, year, clock] = date.toUTCString().replace(",", "").split(" ");
  return { weekday, date: `${dayOfMonth.replace(/^0/, "")} ${month}`, year, clock: clock.replace(/:00$/, "") };
}
