// Ticks as text, exactly, in the report's units and dates.
import { dateParts, day, hour, minute, shortestByTheClock, timeUnits } from "../page_common/units";

/** In seconds. Shorter and longer steps are 1, 2 and 5 times a power of ten. */
const clockSteps = [1, 2, 5, 10, 15, 30].flatMap((count) => [count, count * minute]).concat([1, 2, 3, 6, 12].map((count) => count * hour)).sort((a, b) => a - b);
const latestDate = 253_402_300_799n;
const twoDigits = (count: bigint) => String(count).padStart(2, "0");

/** The least of 1, 2, 5, 10, 20... that is at least `least`. */
function decimalStep(least: number): bigint {
  for (let power = 1n; ; power *= 10n) {
    const step = [power, 2n * power, 5n * power].find((candidate) => candidate >= least);
    if (step) return step;
  }
}

export class Clock {
  /** Whether moments are days and times of day, and not seconds. */
  readonly #hasDays: boolean;
  readonly #hasDates: boolean;
  /** Ticks from a midnight to time 0; with dates, from the start of 1970. */
  readonly #origin: bigint;
  readonly #day: bigint;

  constructor(readonly perSecond: bigint, readonly end: bigint, epoch?: number) {
    this.#hasDays = end / perSecond >= shortestByTheClock;
    this.#hasDates = this.#hasDays && epoch !== undefined && BigInt(epoch) + end / perSecond < latestDate;
    this.#origin = this.#hasDates ? BigInt(epoch ?? 0) * perSecond : 0n;
    this.#day = BigInt(day) * perSecond;
  }

  /** With all the decimals that it needs. */
  seconds(ticks: bigint): string {
    if (ticks < 0n) return `-${this.seconds(-ticks)}`;
    const fraction = String(this.perSecond + (ticks % this.perSecond)).slice(1).replace(/0+$/, "");
    return String(ticks / this.perSecond) + (fraction && `.${fraction}`);
  }

  /** As `45.5 s` or `2 h 5 min`. Null is `inf`. */
  duration(ticks: bigint | null): string {
    if (ticks === null) return "inf";
    const parts: string[] = [];
    let rest = ticks;
    for (const { name, size } of ticks / this.perSecond < 2 * minute ? [] : timeUnits.filter(({ size }) => size > 1)) {
      const unit = BigInt(size) * this.perSecond;
      if (rest >= unit) parts.push(`${String(rest / unit)} ${name}`);
      rest %= unit;
    }
    return [...parts, ...(rest !== 0n || parts.length === 0 ? [`${this.seconds(rest)} s`] : [])].join(" ");
  }

  /** As `45.5 s`, `1d 14:38` or `Tue 3 Mar 14:38`. */
  moment(time: bigint | null): string {
    if (time === null || !this.#hasDays) return time === null ? "inf" : `${this.seconds(time)} s`;
    return `${this.dayOf(time)} ${this.#timeOfDay(time)}`.trim();
  }

  /** In a long run, without what is less than a millisecond. */
  rounded(ticks: bigint): bigint {
    return this.#hasDays ? ticks - (ticks % decimalStep(Number(this.perSecond) / 1000)) : ticks;
  }

  /** The same, in a form that `read` takes. */
  entry(time: bigint): string {
    return this.#hasDates ? `${this.#dateAt(time).toISOString().slice(0, 10)} ${this.#timeOfDay(time)}` : this.moment(time);
  }

  /** Empty for the only day of a run without dates. */
  dayOf(time: bigint, withYear = false): string {
    if (!this.#hasDates || (this.#origin + time) / this.perSecond > latestDate)
      return this.end < this.#day && time < this.#day ? "" : `${String(time / this.#day)}d`;
    const { weekday, date, year } = dateParts(this.#dateAt(time));
    return withYear ? `${date} ${year}` : `${weekday} ${date}`;
  }

  /** Takes `2.5`, `38h`, `1d 2h`, `1d 14:38`, `14:38` on the day of `near`, and with dates `2026-03-03 14:38`. */
  read(text: string, near: bigint): bigint | undefined {
    const [, start = "", hours = "", minutes = "0", seconds = "0"] = /^(.*?)[ T]*(?:(?<![\d.])(\d\d?):([0-5]\d)(?::([0-5]\d(?:\.\d+)?))?)?$/.exec(text.trim()) ?? [];
    const midnight = start === "" && hours ? near - this.#past(near, this.#day) : this.#readDate(start) ?? this.readDuration(start);
    return midnight === undefined ? undefined : midnight + (this.readDuration(`${hours || "0"}h ${minutes}min ${seconds}s`) ?? 0n);
  }

  /** A number with no unit must stand alone, and is seconds. What is less than a tick is dropped. */
  readDuration(text: string): bigint | undefined {
    const terms = [...text.matchAll(/(?=\.?\d)(\d*)\.?(\d*) *([a-zµ]*) */gy)];
    if (text === "" || terms.map(([whole]) => whole).join("") !== text) return undefined;
    let ticks = 0n;
    for (const [, whole, decimals, given] of terms) {
      const unit = timeUnits.find(({ name }) => name === (given === "" && terms.length === 1 ? "s" : given.replace(/^u/, "µ")));
      if (!unit) return undefined;
      ticks += (BigInt(whole + decimals) * BigInt(Math.round(unit.size * 1e9)) * this.perSecond) / 10n ** BigInt(9 + decimals.length);
    }
    return ticks;
  }

  /** The shortest round duration of at least so many ticks. */
  step(least: number): bigint {
    if (!this.#hasDays || least <= this.perSecond) return decimalStep(least);
    const step = clockSteps.find((seconds) => seconds * Number(this.perSecond) >= least);
    return step ? BigInt(step) * this.perSecond : decimalStep(least / Number(this.#day)) * this.#day;
  }

  /** The round time that is at or before this one. */
  floor(time: bigint, step: bigint): bigint {
    return time - this.#past(time, step);
  }

  /** A round time that is about as exact as so many ticks. */
  near(time: bigint, ticks: number): bigint {
    const step = this.step(ticks / 2);
    return this.floor(time + step / 2n, step);
  }

  /** For a ruler whose marks are `step` apart. */
  mark(time: bigint, step: bigint): string {
    if (!this.#hasDays) return this.moment(time);
    return (this.#past(time, this.#day) === 0n && this.dayOf(time, step >= 20n * this.#day)) || this.#timeOfDay(time);
  }

  #past(time: bigint, step: bigint): bigint {
    return (((this.#origin + time) % step) + step) % step;
  }

  #dateAt(time: bigint): Date {
    return new Date(Number((this.#origin + this.floor(time, this.#day)) / this.perSecond) * 1000);
  }

  #timeOfDay(time: bigint): string {
    const ticks = this.#past(time, this.#day), perMinute = BigInt(minute) * this.perSecond;
    const seconds = ticks % perMinute === 0n ? "" : `:${this.seconds(ticks % perMinute).replace(/^\d\b/, "0$&")}`;
    return `${twoDigits(ticks / perMinute / 60n)}:${twoDigits((ticks / perMinute) % 60n)}${seconds}`;
  }

  #readDate(text: string): bigint | undefined {
    const milliseconds = this.#hasDates && /^\d{4}-\d\d-\d\d$/.test(text) ? Date.parse(text) : NaN;
    return Number.isNaN(milliseconds) ? undefined : BigInt(milliseconds / 1000) * this.perSecond - this.#origin;
  }
}
