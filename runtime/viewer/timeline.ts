import { byId } from "../page_common/dom";
import { Axis } from "./axis";
import { freshPen, inks, paint, pixels, setFont, writeIfRoom, writeName, type Pen } from "./pen";
import { Layout, type Row } from "./rows";
import { suspectsOf, type Component } from "./trace";
import type { View } from "./view";

const rulerHeight = 26, margin = 8;

/** The rows, of which only those in sight are drawn. */
export class Timeline {
  readonly scroller = byId("scroller");
  readonly canvas = byId("timeline", HTMLCanvasElement);
  axis: Axis;
  #layout?: Layout;
  #laidOutFor = { arrangement: -1, sight: "" };
  #rows: Row[] = [];
  /** Of each row, and then the bottom of the last. */
  #tops = [rulerHeight];

  constructor(readonly view: View) {
    this.axis = new Axis(view, 0, 0);
    view.onChange(() => { this.#draw(); });
    this.scroller.addEventListener("scroll", () => { view.changed(); });
    new ResizeObserver(() => { view.changed(); }).observe(this.scroller);
  }

  get namesWidth() {
    return this.axis.left - margin;
  }

  /** Those that have a row, from the top down. */
  get components(): Component[] {
    return [...new Set(this.#rows.flatMap(({ component }) => component ?? []))];
  }

  /** The row at this height on the canvas, and the height within it. */
  rowAt(y: number): { row: Row; y: number } | undefined {
    const depth = y + this.scroller.scrollTop, index = this.#indexAt(depth);
    return y < rulerHeight || index === this.#rows.length ? undefined : { row: this.#rows[index], y: depth - this.#tops[index] };
  }

  #indexAt(depth: number): number {
    const below = this.#tops.findIndex((top) => top > depth);
    return below < 0 ? this.#rows.length : Math.max(below - 1, 0);
  }

  /** The first row in sight that is still there stays where it is. */
  #layOut() {
    const { arrangement, start, span, chosen } = this.view, isRearranged = arrangement !== this.#laidOutFor.arrangement;
    if (isRearranged || !this.#layout) this.#layout = new Layout(this.view);
    const sight = this.#layout.hasMembers ? [start, span, chosen?.number].join() : "";
    if (!isRearranged && sight === this.#laidOutFor.sight) return;
    this.#laidOutFor = { arrangement, sight };
    const { scrollTop } = this.scroller, first = this.#indexAt(scrollTop + rulerHeight);
    const anchors = this.#rows.slice(first, first + 20).map(({ key }, offset) => ({ key, y: this.#tops[first + offset] - scrollTop }));
    this.#rows = this.#layout.rows();
    this.#tops = [rulerHeight];
    this.#rows.forEach(({ track }, index) => this.#tops.push(this.#tops[index] + track.height));
    byId("rows").style.height = pixels(this.#tops[this.#rows.length]);
    if (scrollTop === 0) return;
    for (const { key, y } of anchors) {
      const index = this.#rows.findIndex((row) => row.key === key);
      if (index < 0) continue;
      this.scroller.scrollTop = this.#tops[index] - y;
      break;
    }
  }

  #scrollToChosen() {
    const index = this.#rows.findIndex(({ component }) => component && component === this.view.chosen);
    if (index < 0) return;
    const least = this.#tops[index + 1] - this.scroller.clientHeight;
    this.scroller.scrollTop = Math.min(Math.max(this.scroller.scrollTop, least), this.#tops[index] - rulerHeight);
  }

  #draw() {
    this.#layOut();
    if (this.view.seeksChosen) this.#scrollToChosen();
    this.view.seeksChosen = false;
    const { clientWidth: width, clientHeight: height } = this.scroller, scrollTop = Math.round(this.scroller.scrollTop);
    Object.assign(this.canvas.style, { width: pixels(width), height: pixels(height) });
    const pen = freshPen(this.canvas, width, height);
    this.axis = new Axis(this.view, Math.min(200, Math.round(width * 0.28)) + margin, width - margin);
    for (let index = this.#indexAt(scrollTop); index < this.#rows.length && this.#tops[index] < scrollTop + height; index++) {
      pen.save();
      pen.translate(0, this.#tops[index] - scrollTop);
      this.#drawName(pen, this.#rows[index]);
      this.#drawTrack(pen, this.#rows[index]);
      pen.restore();
    }
    setFont(pen, "12px", inks.faint);
    if (this.#rows.length === 0) pen.fillText("No component to show", 12, rulerHeight + 20);
    this.#drawVeils(pen, height);
    this.#drawRuler(pen, width);
    this.#drawCursors(pen, height);
  }

  #drawName(pen: Pen, { name, subtitle, component, isOpen, track: { height } }: Row) {
    const { view, namesWidth } = this, isSuspect = component !== undefined && suspectsOf(view.trace).has(component);
    if (isSuspect) paint(pen, "#fdecec", 0, 0, namesWidth, height);
    else if (component && component === view.component) paint(pen, "#eaf2fc", 0, 0, namesWidth, height);
    if (component && component === view.component) paint(pen, inks.received, 0, 0, 3, height);
    const y = subtitle === undefined ? height / 2 : 18, room = namesWidth - 24;
    setFont(pen, "11px", inks.faint);
    if (isOpen !== undefined) pen.fillText(isOpen ? "▾" : "▸", 8, y);
    if (subtitle !== undefined) {
      writeName(pen, isSuspect ? `⚠ ${subtitle}` : subtitle, 20, 34, room);
      paint(pen, inks.rule, 0, 0, this.axis.right + margin, 1);
    }
    setFont(pen, subtitle === undefined ? "11px" : "600 13px", isSuspect ? inks.fault : inks.text);
    writeName(pen, name, 20, y, room);
  }

  #drawTrack(pen: Pen, { component, track }: Row) {
    const death = component?.death;
    if (death === undefined) track.draw(pen, this.axis);
    else if (death >= this.axis.start) track.draw(pen, this.axis.until(death));
  }

  /** Over what the page leaves out, and what lies past the end of the run. */
  #drawVeils(pen: Pen, height: number) {
    const { axis } = this, { gap, end } = this.view.trace;
    const xOf = (time: bigint, offset = 0) => Math.min(Math.max(axis.xOf(time) + offset, axis.left), axis.right);
    paint(pen, "#ffffffa0", xOf(end, 5), 0, axis.right - xOf(end, 5), height);
    if (!gap) return;
    const left = xOf(gap.from, 1), width = Math.max(xOf(gap.to, -1) - left, 0);
    paint(pen, "#fefce8", left, 0, width, height);
    setFont(pen, "12px", inks.faint);
    writeIfRoom(pen, ["left out"], left + 8, rulerHeight + 16, width - 12);
  }

  #drawRuler(pen: Pen, width: number) {
    const { axis } = this, { start, span, trace: { clock } } = this.view;
    paint(pen, "#fff", 0, 0, width, rulerHeight);
    paint(pen, inks.rule, 0, rulerHeight, width, 1);
    setFont(pen, "11px", inks.faint);
    const room = (step: bigint) => 16 + Math.max(...[0n, step].map((back) => pen.measureText(clock.mark(clock.floor(start + span, step) + back, step)).width));
    let step = clock.step(64 * axis.ticksPerPixel);
    while (Number(step) < room(step) * axis.ticksPerPixel) step = clock.step(Number(step) * 1.1);
    writeName(pen, clock.dayOf(start) ? `from ${clock.dayOf(start)}` : "time", 20, rulerHeight / 2, this.namesWidth - 24);
    for (let time = clock.floor(start + step - 1n, step); time <= start + span; time += step) {
      const x = Math.floor(axis.xOf(time));
      writeIfRoom(pen, [clock.mark(time, step)], x + 4, rulerHeight / 2, width - x - 4);
      pen.fillRect(x, rulerHeight - 10, 1, 10);
    }
  }

  #drawCursors(pen: Pen, height: number) {
    const { trace: { recording: { fault } }, cursor, hover } = this.view;
    const mark = (time: bigint, colour: string, thickness = 1) => {
      const x = Math.floor(this.axis.xOf(time));
      if (x >= this.axis.left && x <= this.axis.right) paint(pen, colour, x - (thickness >> 1), 0, thickness, height);
    };
    if (hover) mark(hover.time, inks.dense);
    mark(cursor, inks.text);
    if (fault) mark(BigInt(fault.time), inks.fault, 3);
  }
}
