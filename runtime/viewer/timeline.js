import { byId, freshPen, pixels } from "./dom.js";
import { briefNumber, curveOf, isNumeric, laneOf, phaseIndex } from "./lanes.js";
import { lastAtOrBefore, roundStep, toSeconds } from "./time.js";
import { Axis, drawBand, drawCurve, drawMessages, inks } from "./tracks.js";

/**
 * @import { Curve, Lane } from "./lanes.js"
 * @import { Component } from "./trace.js"
 * @import { View } from "./view.js"
 * @typedef {{component: Component, index: number, top: number, height: number, lane?: Lane, curve?: Curve}} Row
 *   `index` is that of a quantity, or -1 for the component's own row. `lane` and `curve` are made when first drawn.
 */

export const namesWidth = 200;
const rulerHeight = 26;
const heights = { lane: 48, curve: 38, band: 22 };
/** @type {[name: string, seconds: bigint][]} The ruler takes the first whose marks would not be far apart. */
const longUnits = [["days", 86400n], ["hours", 3600n]];

/** The rows of the components, of which only those in sight are drawn. */
export class Timeline {
  /** @type {Component[]} Those that pass the filter. */
  components = [];
  /** @type {Set<Component>} Those whose quantities are plotted. */
  opened = new Set();
  /** @type {Row[]} */
  #rows = [];
  scroller = byId("scroller", HTMLElement);
  canvas = byId("timeline", HTMLCanvasElement);

  /** @param {View} view */
  constructor(view) {
    this.view = view;
    this.axis = new Axis(view, namesWidth, namesWidth);
    view.onChange(() => {
      this.#draw();
    });
  }

  /** To be called when `components` or `opened` has changed. */
  layOut() {
    this.#rows = [];
    let top = rulerHeight;
    for (const component of this.components) {
      const add = (/** @type {number} */ index, /** @type {number} */ height) => {
        this.#rows.push({ component, index, top, height });
        top += height;
      };
      add(-1, heights.lane);
      if (!this.opened.has(component)) continue;
      const phase = phaseIndex(component.model.quantities);
      component.model.quantities.forEach((quantity, index) => {
        if (index !== phase && quantity.kind !== "text") add(index, isNumeric(quantity) ? heights.curve : heights.band);
      });
    }
    byId("rows", HTMLElement).style.height = pixels(top);
    this.view.changed();
  }

  /** @param {number} y On the canvas. */
  rowAt(y) {
    const depth = y + this.scroller.scrollTop;
    return y < rulerHeight ? undefined : this.#rows.find(({ top, height }) => depth < top + height);
  }

  /** @param {Component | undefined} component */
  scrollTo(component) {
    const row = this.#rows.find((candidate) => candidate.component === component);
    if (!row) return;
    const least = row.top + row.height - this.scroller.clientHeight;
    this.scroller.scrollTop = Math.min(Math.max(this.scroller.scrollTop, least), row.top - rulerHeight);
  }

  /**
   * The time at `x`: that of the component's nearest event if one is close, or else a round one.
   * @param {number} x
   * @param {Component | undefined} component
   */
  snappedTime(x, component) {
    const time = this.axis.timeAt(x);
    const times = component?.events.times ?? [];
    const before = lastAtOrBefore(times, time);
    const distance = (/** @type {bigint} */ other) => Math.abs(this.axis.xOf(other) - x);
    const near = times.slice(Math.max(before, 0), before + 2).filter((other) => distance(other) <= 5);
    const step = roundStep(this.axis.ticksPerPixel / 2);
    return near.sort((a, b) => distance(a) - distance(b)).at(0) ?? ((time + step / 2n) / step) * step;
  }

  #draw() {
    const { clientWidth: width, clientHeight: height, scrollTop } = this.scroller;
    Object.assign(this.canvas.style, { width: pixels(width), height: pixels(height) });
    const pen = freshPen(this.canvas, width, height);
    this.axis = new Axis(this.view, namesWidth + 8, width - 8);
    for (const row of this.#rows) {
      const top = row.top - Math.round(scrollTop);
      if (top > height) break;
      if (top + row.height < rulerHeight) continue;
      pen.fillStyle = row.component === this.view.component ? "#eff6ff" : "#fff";
      pen.fillRect(0, top, namesWidth, row.height);
      if (row.index < 0) this.#drawLane(pen, row, top);
      else this.#drawQuantity(pen, row, top);
    }
    if (this.#rows.length === 0) write(pen, "No component to show", 12, rulerHeight + 20, inks.faint);
    this.#drawRuler(pen, width);
    this.#drawMarkers(pen, height);
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {Row} row
   * @param {number} top
   */
  #drawLane(pen, row, top) {
    const { component } = row;
    row.lane ??= laneOf(component);
    pen.fillStyle = inks.rule;
    pen.fillRect(0, top, this.axis.right + 8, 1);
    write(pen, this.opened.has(component) ? "▾" : "▸", 8, top + 18, inks.faint);
    write(pen, component.name, 22, top + 18, inks.text, "600 13px");
    write(pen, component.model.name, 22, top + 34, inks.faint);
    drawBand(pen, this.axis, row.lane.phase, top + 15, 18);
    this.#clearAfterDeath(pen, component, top + 15, 18);
    pen.font = "10px system-ui, sans-serif";
    drawMessages(pen, this.axis, row.lane.received, top + 15, -1);
    drawMessages(pen, this.axis, row.lane.emitted, top + 33, 1);
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {Row} row
   * @param {number} top
   */
  #drawQuantity(pen, row, top) {
    const quantity = row.component.model.quantities[row.index];
    const series = row.component.state[row.index];
    write(pen, quantity.name, 30, top + row.height / 2, inks.text);
    if (!isNumeric(quantity)) {
      drawBand(pen, this.axis, { series, quantity }, top + 2, row.height - 6);
      this.#clearAfterDeath(pen, row.component, top + 2, row.height - 6);
      return;
    }
    row.curve ??= curveOf(series);
    const { least, most } = row.curve;
    pen.fillStyle = "#f8fafc";
    pen.fillRect(this.axis.left, top + 2, this.axis.right - this.axis.left, row.height - 5);
    drawCurve(pen, this.axis, row.curve, top + 4, row.height - 10);
    this.#clearAfterDeath(pen, row.component, top + 2, row.height - 5);
    pen.textAlign = "right";
    write(pen, briefNumber(most), namesWidth - 4, top + (most > least ? 8 : row.height / 2), inks.faint, "9px");
    if (most > least) write(pen, briefNumber(least), namesWidth - 4, top + row.height - 8, inks.faint, "9px");
    pen.textAlign = "left";
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {Component} component
   * @param {number} top
   * @param {number} height
   */
  #clearAfterDeath(pen, { death }, top, height) {
    if (death === undefined) return;
    const x = Math.max(Math.floor(this.axis.xOf(death)) + 1, this.axis.left);
    pen.fillStyle = "#fff";
    if (x < this.axis.right) pen.fillRect(x, top, this.axis.right - x, height);
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {number} width
   */
  #drawRuler(pen, width) {
    const { start, span, trace } = this.view;
    pen.fillStyle = "#fff";
    pen.fillRect(0, 0, width, rulerHeight);
    const digits = String(span).length;
    const labelLength = Math.max(String(start + span).length, String(trace.perSecond).length) - digits + 4;
    const longest = Math.max(labelLength, String((start + span) / trace.perSecond).length);
    const room = (longest * 7 + 30) * this.axis.ticksPerPixel;
    const [name, seconds] = longUnits.find(([, size]) => 2 * room >= size * trace.perSecond) ?? ["s", 0n];
    const unit = seconds * trace.perSecond || 1n;
    const step = roundStep(room / Number(unit)) * unit;
    write(pen, `time (${name})`, 22, rulerHeight / 2, inks.faint);
    for (let time = ((start + step - 1n) / step) * step; time <= start + span; time += step) {
      const x = Math.floor(this.axis.xOf(time));
      write(pen, seconds ? String(time / unit) : toSeconds(time, trace.perSecond), x + 4, rulerHeight / 2, inks.faint);
      pen.fillRect(x, rulerHeight - 10, 1, 10);
    }
    pen.fillStyle = inks.rule;
    pen.fillRect(0, rulerHeight, width, 1);
  }

  /**
   * The fault and the cursors, and a veil over what lies past the end of the run.
   * @param {CanvasRenderingContext2D} pen
   * @param {number} height
   */
  #drawMarkers(pen, height) {
    const { trace, cursor, hover } = this.view;
    const mark = (/** @type {bigint} */ time, /** @type {string} */ colour, thickness = 1) => {
      const x = Math.floor(this.axis.xOf(time));
      pen.fillStyle = colour;
      if (x >= this.axis.left && x <= this.axis.right) pen.fillRect(x - (thickness >> 1), 0, thickness, height);
    };
    const end = Math.max(this.axis.xOf(trace.end) + 5, this.axis.left);
    pen.fillStyle = "#ffffffa0";
    if (end < this.axis.right) pen.fillRect(end, rulerHeight + 1, this.axis.right - end, height);
    if (hover) mark(hover.time, inks.dense);
    mark(cursor, inks.text);
    if (trace.fault && trace.fault.time <= trace.end) mark(trace.fault.time, "#dc2626", 3);
  }
}

/**
 * Text too long for the column of names loses its start, since paths differ at their ends.
 * @param {CanvasRenderingContext2D} pen
 * @param {string} text
 * @param {number} x
 * @param {number} y
 * @param {string} colour
 */
function write(pen, text, x, y, colour, font = "11px") {
  pen.font = `${font} system-ui, sans-serif`;
  pen.fillStyle = colour;
  const rest = Array.from(text);
  let shown = text;
  while (pen.measureText(shown).width > namesWidth - 34) {
    rest.shift();
    shown = `…${rest.join("")}`;
  }
  pen.fillText(shown, x, y);
}
