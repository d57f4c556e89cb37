// Draws one series along the time axis. What is drawn grows with the width of the screen, not the length of the run.
import type { Axis } from "./axis";
import { inks, paint, setFont, writeIfRoom, type Pen } from "./pen";
import type { Series } from "./series";

/** What the pointer is on. */
export interface Pointed {
  /** If it is not the time under the pointer. */
  time?: bigint;
  tip: string;
  /** Messages, which a click shows with their receivers. */
  events?: number[];
}

/** The part of a row that lies along the axis. Its top is at y = 0. */
export interface Track {
  height: number;
  draw: (pen: Pen, axis: Axis) => void;
  pointAt: (axis: Axis, x: number, y: number) => Pointed | undefined;
}

/** How one stretch of a band looks. */
export interface Look {
  colour: string;
  /** The longest first. */
  labels: () => string[];
  /** Something begins with it. */
  opens?: boolean;
}

const leastLabelled = 22;

export function drawBand<T>(pen: Pen, axis: Axis, series: Series<T>, lookOf: (value: T) => Look | undefined, top: number, height: number) {
  let crowdStart: number | undefined;
  for (const { x, next, first, last } of axis.columns(series.times, true)) {
    const hasChange = series.times[first] >= axis.start;
    if (next - x < 3 && next < axis.right) {
      if (hasChange) crowdStart ??= x;
      continue;
    }
    if (hasChange) paint(pen, inks.dense, crowdStart ?? x, top, x + 1 - (crowdStart ?? x), height);
    crowdStart = undefined;
    const look = lookOf(series.values[last]);
    if (!look) continue;
    paint(pen, look.colour, x + 1, top, next - x - 1, height);
    if (look.opens && hasChange) paint(pen, inks.text, x, top, 2, height);
    if (next - x < leastLabelled) continue;
    setFont(pen, "11px", inks.text);
    writeIfRoom(pen, look.labels(), x + 5, top + height / 2 + 1, next - x - 8);
  }
}

/** Marks that touch a band at `y`, from above or from below. */
export function drawMarks<T>(pen: Pen, axis: Axis, series: Series<T>, labelsOf: (value: T) => string[], y: number, side: -1 | 1) {
  setFont(pen, "10px", side < 0 ? inks.received : inks.emitted);
  let crowdStart: number | undefined;
  for (const { x, next, first, last } of axis.columns(series.times, false)) {
    if (next - x < 3 && next < axis.right) {
      crowdStart ??= x;
      continue;
    }
    if (crowdStart !== undefined) pen.fillRect(crowdStart, y + side * 4, x - crowdStart, side * 4);
    crowdStart = undefined;
    pen.beginPath();
    pen.moveTo(x + 0.5, y + side);
    pen.lineTo(x - 3, y + side * 8);
    pen.lineTo(x + 4, y + side * 8);
    pen.fill();
    if (next - x < leastLabelled) continue;
    const more = last > first ? ` (+${String(last - first)})` : "";
    writeIfRoom(pen, labelsOf(series.values[first]).map((label) => label + more), x + 7, y + side * 6 + 1, next - x - 13);
  }
}
