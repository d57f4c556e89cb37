// Draws one series along the time axis. The work grows with the width of the screen, not the length of the run.
import { colourOf } from "./lanes.js";
import { lastAtOrBefore } from "./time.js";

/**
 * @import { Band, Curve } from "./lanes.js"
 * @import { Message, Series } from "./trace.js"
 * @typedef {{x: number, next: number, first: number, last: number}} Column The entries `first` to `last` fall on the
 *   pixel `x`, and the entry after them on `next`.
 */

export const inks = { text: "#1f2937", faint: "#64748b", rule: "#e2e8f0", dense: "#b6bfcc", curve: "#0f766e" };

/** Maps the times in sight to pixels. */
export class Axis {
  /**
   * @param {{start: bigint, span: bigint}} sight
   * @param {number} left
   * @param {number} right
   */
  constructor({ start, span }, left, right) {
    this.start = start;
    this.left = left;
    this.right = Math.max(right, left + 1);
    const width = BigInt(this.right - left);
    this.ticksPerPixel = Number(span) / Number(width);
    /** The last tick of each pixel. */
    this.edges = Array.from({ length: this.right - left }, (_, x) => start + (span * BigInt(x + 1) - 1n) / width);
  }

  /** @param {bigint} time */
  xOf(time) {
    return this.left + Number(time - this.start) / this.ticksPerPixel;
  }

  /** @param {number} x */
  timeAt(x) {
    return this.start + BigInt(Math.round((x - this.left) * this.ticksPerPixel));
  }

  /**
   * Groups the entries in sight by pixel. With `withEarlier`, the one before them comes first, at the left edge.
   * @param {bigint[]} times
   * @param {boolean} withEarlier
   */
  columns(times, withEarlier) {
    /** @type {Column[]} */
    const columns = [];
    let first = lastAtOrBefore(times, this.start - 1n) + 1;
    if (withEarlier && first > 0) columns.push({ x: this.left, next: this.right, first: first - 1, last: first - 1 });
    for (let pixel = 0; first < times.length; pixel++) {
      while (pixel < this.edges.length && this.edges[pixel] < times[first]) pixel++;
      if (pixel === this.edges.length) break;
      const last = lastAtOrBefore(times, this.edges[pixel], first);
      if (columns.length > 0) columns[columns.length - 1].next = this.left + pixel;
      columns.push({ x: this.left + pixel, next: this.right, first, last });
      first = last + 1;
    }
    return columns;
  }
}

/**
 * Writes the first of the texts that fits.
 * @param {CanvasRenderingContext2D} pen
 * @param {string[]} texts
 * @param {number} x
 * @param {number} y
 * @param {number} room
 */
function writeIfRoom(pen, texts, x, y, room) {
  const text = room > 14 && texts.find((candidate) => pen.measureText(candidate).width <= room);
  if (text) pen.fillText(text, x, y);
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Axis} axis
 * @param {Band} band
 * @param {number} top
 * @param {number} height
 */
export function drawBand(pen, axis, { series, quantity }, top, height) {
  const columns = axis.columns(series.times, true);
  if (columns.length === 0) return;
  pen.fillStyle = inks.dense;
  pen.fillRect(columns[0].x, top, axis.right - columns[0].x, height);
  for (const { x, next, last } of columns) {
    if (next - x < 3) continue;
    const value = series.values[last];
    pen.fillStyle = colourOf(quantity, value);
    pen.fillRect(x + 1, top, next - x - 1, height);
    pen.fillStyle = inks.text;
    const label = quantity.kind === "bool" && value !== "none" ? (value === "true" ? "" : "not ") + quantity.name : value;
    writeIfRoom(pen, [label], x + 5, top + height / 2 + 1, next - x - 8);
  }
}

/**
 * Marks that touch the band at `y`, from above or from below.
 * @param {CanvasRenderingContext2D} pen
 * @param {Axis} axis
 * @param {Series<Message>} messages
 * @param {number} y
 * @param {-1 | 1} side
 */
export function drawMessages(pen, axis, messages, y, side) {
  pen.fillStyle = side < 0 ? "#2563eb" : "#c2410c";
  let crowdStart = -1;
  for (const { x, next, first, last } of axis.columns(messages.times, false)) {
    const isCrowded = next - x < 3 && next < axis.right;
    if (crowdStart >= 0 && !isCrowded) pen.fillRect(crowdStart, y + side * 4, x - crowdStart, side * 4);
    crowdStart = !isCrowded ? -1 : crowdStart < 0 ? x : crowdStart;
    if (isCrowded) continue;
    pen.beginPath();
    pen.moveTo(x + 0.5, y + side);
    pen.lineTo(x - 3, y + side * 8);
    pen.lineTo(x + 4, y + side * 8);
    pen.fill();
    const [, , , port, value] = messages.values[first];
    const more = last > first ? ` (+${String(last - first)})` : "";
    writeIfRoom(pen, [port + (value && ` ${value}`) + more, port + more], x + 7, y + side * 6 + 1, next - x - 13);
  }
}

/**
 * A step plot. Each pixel shows the whole range of the values that fall on it, so that no spike is lost.
 * @param {CanvasRenderingContext2D} pen
 * @param {Axis} axis
 * @param {Curve} curve
 * @param {number} top
 * @param {number} height
 */
export function drawCurve(pen, axis, { times, values, least, most }, top, height) {
  const yOf = (/** @type {number} */ value) =>
    Math.round(top + height * (most > least ? (most / 2 - value / 2) / (most / 2 - least / 2) : 0.5));
  pen.fillStyle = inks.curve;
  for (const { x, next, first, last } of axis.columns(times, true)) {
    let low = Infinity;
    let high = -Infinity;
    for (let index = x > axis.left ? Math.max(first - 1, 0) : first; index <= last; index++) {
      if (values[index] < low) low = values[index];
      if (values[index] > high) high = values[index];
    }
    if (low <= high) pen.fillRect(x, yOf(high), 1, yOf(low) - yOf(high) + 1);
    if (next - x > 1) pen.fillRect(x, yOf(values[last]), next - x, 1);
  }
}
