import { colours } from "../page_common/colours";
import type { Axis } from "./axis";
import { valueAt, type Curve } from "./curves";
import { inks, paint, setFont, type Pen } from "./pen";
import { clampTime, lastAtOrBefore } from "./series";
import type { Trace } from "./trace";
import type { Pointed, Track } from "./tracks";

const top = 13, bottom = 59;

/** A curve, scaled to the part of it that is in sight. */
export class PlotTrack implements Track {
  readonly height = 72;
  #yOf: (value: number) => number = () => NaN;

  constructor(readonly trace: Trace, readonly curve: () => Curve, readonly end: bigint) {}

  draw(pen: Pen, axis: Axis) {
    const columns = this.#outline(axis), { scale } = this.curve();
    let least = Infinity, most = -Infinity;
    for (const values of columns) for (const value of values) if (Number.isFinite(value)) [least, most] = [Math.min(least, value), Math.max(most, value)];
    this.#yOf = (value) => top + (bottom - top) * (most > least ? (most / 2 - value / 2) / (most / 2 - least / 2) : 0.5);
    paint(pen, inks.wash, axis.left, 2, axis.right - axis.left, this.height - 4);
    pen.beginPath();
    let isDown = false;
    columns.forEach((values, pixel) => {
      for (const value of values) {
        if (Math.abs(value) === Infinity) paint(pen, colours[1], axis.left + pixel, value > 0 ? 1 : this.height - 2, 1, 2);
        if (Number.isFinite(value)) pen[isDown ? "lineTo" : "moveTo"](axis.left + pixel + 0.5, this.#yOf(value) + 0.5);
        isDown = Number.isFinite(value);
      }
    });
    Object.assign(pen, { strokeStyle: colours[0], lineWidth: 1.2, lineJoin: "round" });
    pen.stroke();
    setFont(pen, "10px", inks.faint);
    if (most >= least) pen.fillText(scale.textOf(most), axis.left + 3, most > least ? top - 5 : this.#yOf(most) - 6);
    if (most > least) pen.fillText(scale.textOf(least), axis.left + 3, bottom + 7);
  }

  /** A spike is narrower than a pixel, so the pointer takes the point that is drawn nearest to it. */
  pointAt(axis: Axis, x: number, y: number): Pointed | undefined {
    const curve = this.curve(), { times, values, scale } = curve, { clock } = this.trace;
    const rise = (value: number) => (Number.isFinite(value) ? Math.abs(this.#yOf(value) - y) : this.height);
    const point = axis.nearest(times, x, (index) => rise(values[index]));
    const time = clampTime(clock.near(axis.timeAt(x), axis.ticksPerPixel), 0n, this.end), here = valueAt(curve, time);
    if (point === undefined || rise(here) + 2 < rise(values[point]))
      return time < times[0] ? undefined : { time, tip: `${scale.textOf(here)} at ${clock.moment(time)}` };
    const settled = valueAt(curve, times[point]);
    const then = Object.is(settled, values[point]) ? "" : `, then ${scale.textOf(settled)} in the same instant`;
    return { time: times[point], tip: `${scale.textOf(values[point])} at ${clock.moment(times[point])}${then}` };
  }

  /** For each pixel, the values to pass through. They include the least and the greatest, so that no spike is lost. */
  #outline(axis: Axis): number[][] {
    const curve = this.curve(), { times, values } = curve;
    let point = lastAtOrBefore(times, axis.start - 1n);
    return axis.edges.filter((_, pixel) => axis.timeAt(axis.left + pixel) <= this.end).map((edge) => {
      const time = edge < this.end ? edge : this.end, last = lastAtOrBefore(times, time, point + 1);
      if (last === point) return [valueAt(curve, time, point)];
      const before = valueAt(curve, times[point + 1], point);
      let low = Infinity, high = -Infinity;
      while (point < last) {
        const value = values[++point];
        if (value < low) low = value;
        if (value > high) high = value;
      }
      return [before, ...(low <= high ? [low, high] : []), valueAt(curve, time, point)];
    });
  }
}
