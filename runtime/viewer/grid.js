import { byId, element, fill, freshPen, onClick } from "./dom.js";
import { briefNumber, colourOf, curveOf, isNumeric, phaseIndex, variantsOf } from "./lanes.js";
import { lastAtOrBefore } from "./time.js";

/**
 * @import { Component } from "./trace.js"
 * @import { Timeline } from "./timeline.js"
 * @typedef {{x: number, y: number, component: Component}} Cell
 * @typedef {{name: string, cells: Cell[], columns: number, rows: number}} Board
 * @typedef {{colour: (value: string) => string, legend: [colour: string, label: string][]}} Shading
 */

/**
 * The arrays with two indices. If their elements are coupled, each atomic part of those makes a board.
 * @param {Component[]} components
 * @returns {Board[]}
 */
export function findBoards(components) {
  /** @type {Map<string, Cell[]>} */
  const found = new Map();
  for (const component of components) {
    const parts = /^(.*)\[(-?\d+),(-?\d+)\](.*)$/.exec(component.name);
    if (!parts || component.model.quantities.every(({ kind }) => kind === "text")) continue;
    const name = parts[1] + parts[4];
    const cells = found.get(name) ?? [];
    if (cells.length > 0 && cells[0].component.model !== component.model) continue;
    cells.push({ x: Number(parts[2]), y: Number(parts[3]), component });
    found.set(name, cells);
  }
  return Array.from(found, ([name, cells]) => ({ name, cells, columns: rebase(cells, "x"), rows: rebase(cells, "y") }));
}

/**
 * Makes one coordinate count from 0, and gives its extent.
 * @param {Cell[]} cells
 * @param {"x" | "y"} coordinate
 */
function rebase(cells, coordinate) {
  const least = cells.reduce((low, cell) => Math.min(low, cell[coordinate]), Infinity);
  for (const cell of cells) cell[coordinate] -= least;
  return cells.reduce((high, cell) => Math.max(high, cell[coordinate]), 0) + 1;
}

/**
 * Numbers go from pale to dark over their range in the whole run.
 * @param {Board} board
 * @param {number} index Of the quantity.
 * @returns {Shading}
 */
function shadingOf({ cells }, index) {
  const quantity = cells[0].component.model.quantities[index];
  if (!isNumeric(quantity)) {
    const colour = (/** @type {string} */ value) => (value === "true" ? "#1d4ed8" : colourOf(quantity, value));
    return { colour, legend: variantsOf(quantity).map((variant) => [colour(variant), variant]) };
  }
  const curves = cells.map(({ component }) => curveOf(component.state[index]));
  const least = curves.reduce((low, curve) => Math.min(low, curve.least), Infinity);
  const most = curves.reduce((high, curve) => Math.max(high, curve.most), -Infinity);
  const colour = (/** @type {string | number} */ value) => {
    const share = (Number(value) - least) / (most - least || 1);
    return Number.isNaN(share) ? "#fff" : `hsl(220 75% ${(95 - 70 * share).toFixed(0)}%)`;
  };
  return { colour, legend: [least, most].map((value) => [colour(value), briefNumber(value)]) };
}

/** Shows one field of a board at the cursor, and plays the run. */
export class Grid {
  #arrays = byId("grid-array", HTMLSelectElement);
  #fields = byId("grid-field", HTMLSelectElement);
  #canvas = byId("grid", HTMLCanvasElement);
  /** @type {number | undefined} While playing. */
  #timer;
  /** @type {Shading} */
  #shading;

  /**
   * @param {Timeline} timeline
   * @param {Board[]} boards At least one.
   */
  constructor(timeline, boards) {
    this.timeline = timeline;
    this.view = timeline.view;
    this.boards = boards;
    byId("grid-panel", HTMLElement).hidden = false;
    this.#arrays.append(...boards.map(({ name }) => new Option(name)));
    this.#listFields();
    this.#shading = this.#shade();
    this.#arrays.addEventListener("change", () => {
      this.#listFields();
      this.#shading = this.#shade();
    });
    this.#fields.addEventListener("change", () => {
      this.#shading = this.#shade();
    });
    this.#canvas.addEventListener("click", this.#chooseCell.bind(this));
    onClick("play", this.#togglePlay.bind(this));
    this.view.onChange(this.#draw.bind(this));
  }

  get #board() {
    return this.boards[this.#arrays.selectedIndex];
  }

  #listFields() {
    const { quantities } = this.#board.cells[0].component.model;
    const phase = phaseIndex(quantities);
    this.#fields.replaceChildren(...quantities.flatMap(({ name, kind }, index) =>
      kind === "text" ? [] : [new Option(name, String(index), false, index === phase)]));
  }

  #shade() {
    const shading = shadingOf(this.#board, Number(this.#fields.value));
    fill("grid-legend", ...shading.legend.map(([colour, label]) => {
      const swatch = element("i");
      swatch.style.background = colour;
      return element("span", swatch, ` ${label}`);
    }));
    this.view.changed();
    return shading;
  }

  get #cellSize() {
    const size = this.#canvas.clientWidth / Math.max(this.#board.columns, this.#board.rows);
    return size >= 6 ? Math.floor(size) : size;
  }

  #draw() {
    const size = this.#cellSize;
    const pen = freshPen(this.#canvas, this.#canvas.clientWidth, Math.ceil(size * this.#board.rows));
    const side = size >= 6 ? size - 1 : Math.ceil(size);
    const index = Number(this.#fields.value);
    for (const { x, y, component } of this.#board.cells) {
      if (this.view.time < component.birth || this.view.time >= (component.death ?? Infinity)) continue;
      pen.fillStyle = this.#shading.colour(component.state[index].at(this.view.time) ?? "nan");
      pen.fillRect(Math.floor(x * size), Math.floor(y * size), side, side);
    }
    const chosen = this.#board.cells.find(({ component }) => component === this.view.component);
    pen.strokeStyle = "#c2410c";
    if (chosen) pen.strokeRect(chosen.x * size + 0.5, chosen.y * size + 0.5, side - 1, side - 1);
  }

  /** @param {MouseEvent} event */
  #chooseCell({ offsetX, offsetY }) {
    const [column, row] = [offsetX, offsetY].map((offset) => Math.floor(offset / this.#cellSize));
    this.view.chosen = this.#board.cells.find(({ x, y }) => x === column && y === row)?.component ?? this.view.chosen;
    this.timeline.scrollTo(this.view.chosen);
    this.view.changed();
  }

  /** Ten frames a second, each an instant; more instants to a frame if the run would take over a minute. */
  #togglePlay() {
    const { instants } = this.view.trace;
    const wasPlaying = this.#timer !== undefined;
    clearInterval(this.#timer);
    this.#timer = undefined;
    fill("play", wasPlaying ? "Play" : "Pause");
    if (wasPlaying) return;
    const last = instants.length - 1;
    if (this.view.cursor >= instants[last]) this.view.moveCursor(0n);
    this.#timer = setInterval(() => {
      const next = Math.min(lastAtOrBefore(instants, this.view.cursor) + Math.ceil(instants.length / 600), last);
      this.view.moveCursor(instants[next]);
      if (next === last) this.#togglePlay();
    }, 100);
  }
}
