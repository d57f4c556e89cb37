import { lastAtOrBefore } from "./series";

/** The entries `first` to `last` of a series fall on the pixel `x`, and the entry after them on `next`. */
export interface Column {
  x: number;
  next: number;
  first: number;
  last: number;
}

/** How many pixels the pointer may miss by. */
export const reach = 5;

/** Maps the times in sight to pixels. */
export class Axis {
  readonly start: bigint;
  readonly right: number;
  readonly ticksPerPixel: number;
  /** The last tick of each pixel. */
  readonly edges: bigint[];

  constructor({ start, span }: { start: bigint; span: bigint }, readonly left: number, right: number) {
    this.start = start;
    this.right = Math.max(right, left + 1);
    const width = BigInt(this.right - left);
    this.ticksPerPixel = Number(span) / Number(width);
    this.edges = Array.from({ length: this.right - left }, (_, x) => start + (span * BigInt(x + 1) - 1n) / width);
  }

  /** The same, but ending at the pixel of this time. */
  until(time: bigint): Axis {
    return Object.assign(Object.create(this) as Axis, { right: Math.min(Math.floor(this.xOf(time)) + 1, this.right) });
  }

  xOf(time: bigint): number {
    return this.left + Number(time - this.start) / this.ticksPerPixel;
  }

  timeAt(x: number): bigint {
    return this.start + BigInt(Math.round((x - this.left) * this.ticksPerPixel));
  }

  /** Groups the entries in sight by pixel. With `withEarlier`, the one before them comes first, at the left edge. */
  columns(times: bigint[], withEarlier: boolean): Column[] {
    const columns: Column[] = [];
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

  /** Of the entries within reach of `x`, the nearest to the pointer. `rise` says how far above or below it one is drawn. */
  nearest(times: bigint[], x: number, rise?: (index: number) => number): number | undefined {
    let nearest: number | undefined, least = Infinity;
    const last = lastAtOrBefore(times, this.timeAt(x + reach));
    for (let index = lastAtOrBefore(times, this.timeAt(x - reach) - 1n) + 1; index <= last; index++) {
      const aside = Math.abs(this.xOf(times[index]) - x), distance = aside / reach + Math.abs(rise?.(index) ?? 0);
      if (aside <= reach && distance <= least) [nearest, least] = [index, distance];
    }
    return nearest;
  }
}
