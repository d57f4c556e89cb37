// A study's figures and points as a person reads them.
import { day, durationText, numberText, unitFor, withMinus, withUnit } from "../page_common/units";
import type { Estimate, Figure, Point, Study } from "./study";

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

/** With no epoch, time 0 is a Monday's midnight. */
export const dateAt = (study: Study, time: number) => new Date(((study.epoch ?? 4 * day) + time) * 1000);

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
