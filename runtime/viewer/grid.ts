// Arrays with two indices, as pictures.
import { colours } from "../page_common/colours";
import { byId, element } from "../page_common/dom";
import { isNumeric, scaleOf } from "./curves";
import { freshPen, inks, paint } from "./pen";
import { colourOf, phaseOf, variantsOf } from "./phases";
import { textOf, type Text } from "./recording";
import { stateOf, type Component } from "./trace";
import type { View } from "./view";

interface Cell {
  x: number;
  y: number;
  component: Component;
}

interface Board {
  name: string;
  cells: Cell[];
  columns: number;
  rows: number;
}

interface Shading {
  colour: (value: Text) => string;
  legend: [colour: string, label: string][];
}

/** Makes one coordinate count from 0, and gives its extent. */
function rebase(cells: Cell[], coordinate: "x" | "y"): number {
  const least = cells.reduce((low, cell) => Math.min(low, cell[coordinate]), Infinity);
  for (const cell of cells) cell[coordinate] -= least;
  return cells.reduce((high, cell) => Math.max(high, cell[coordinate]), 0) + 1;
}

/** If the elements of an array are coupled, each atomic part of those makes a board. */
export function findBoards(components: Component[]): Board[] {
  const found = new Map<string, Cell[]>();
  for (const component of components) {
    const parts = /^(.*)\[(-?\d+),(-?\d+)\](.*)$/.exec(component.name);
    if (!parts || component.model.quantities.every(({ kind }) => kind === "text")) continue;
    const name = parts[1] + parts[4], cells = found.get(name) ?? [];
    if (cells.length > 0 && cells[0].component.model !== component.model) continue;
    cells.push({ x: Number(parts[2]), y: Number(parts[3]), component });
    found.set(name, cells);
  }
  return Array.from(found, ([name, cells]) => ({ name, cells, columns: rebase(cells, "x"), rows: rebase(cells, "y") }));
}

const specialColours = new Map([["inf", colours[1]], ["-inf", colours[2]], ["nan", colours[3]], ["none", "#fff"]]);

/** Numbers go from pale to dark over their range in the whole run. Every other value that occurs has a colour of its own. */
function shadingOf({ cells }: Board, index: number): Shading {
  const { model, trace } = cells[0].component, quantity = model.quantities[index];
  const values = [...new Set(cells.flatMap(({ component }) => stateOf(component)[index].values))];
  if (!isNumeric(quantity)) {
    const colour = (value: Text) => (value === "true" ? colours[0] : colourOf(quantity, textOf(value)));
    return { colour, legend: [...new Set([...variantsOf(quantity), ...values.filter((value) => value === "none")])].map((variant) => [colour(variant), variant]) };
  }
  const scale = scaleOf(quantity, values, trace.clock), finite = values.map(scale.numberOf).filter(Number.isFinite);
  const least = finite.reduce((low, value) => Math.min(low, value), Infinity), most = finite.reduce((high, value) => Math.max(high, value), -Infinity);
  const shade = (value: number) => `hsl(213 65% ${(93 - (68 * (value - least)) / (most - least || 1)).toFixed(0)}%)`;
  return {
    colour: (value) => specialColours.get(textOf(value)) ?? shade(scale.numberOf(value)),
    legend: [
      ...(finite.length === 0 ? [] : [...new Set([least, most])]).map((value): [string, string] => [shade(value), scale.textOf(value)]),
      ...[...specialColours].filter(([text]) => values.includes(text)).map(([text, colour]): [string, string] => [colour, text]),
    ],
  };
}

/** Shows one field of a board at the cursor. */
export class Grid {
  readonly #arrays = byId("grid-array", HTMLSelectElement);
  readonly #fields = byId("grid-field", HTMLSelectElement);
  readonly #canvas = byId("grid", HTMLCanvasElement);
  #shading: Shading;

  /** There is at least one board. */
  constructor(readonly view: View, readonly boards: Board[]) {
    byId("grid-panel").hidden = false;
    this.#arrays.append(...boards.map(({ name }) => new Option(name)));
    this.#listFields();
    this.#shading = this.#shade();
    this.#arrays.addEventListener("input", () => { this.#listFields(); });
    for (const choice of [this.#arrays, this.#fields]) choice.addEventListener("input", () => { this.#shading = this.#shade(); });
    this.#canvas.addEventListener("click", (event) => { this.#chooseCell(event); });
    view.onChange(() => { this.#draw(); });
  }

  get #board() {
    return this.boards[this.#arrays.selectedIndex];
  }

  get #cellSize() {
    const size = this.#canvas.clientWidth / Math.max(this.#board.columns, this.#board.rows);
    return size >= 6 ? Math.floor(size) : size;
  }

  #listFields() {
    const { component } = this.#board.cells[0];
    this.#fields.replaceChildren(...component.model.quantities.flatMap(({ name, kind }, index) =>
      (kind === "text" ? [] : [new Option(name, String(index), false, index === phaseOf(component))])));
  }

  #shade(): Shading {
    const shading = shadingOf(this.#board, Number(this.#fields.value));
    byId("grid-legend").replaceChildren(...shading.legend.map(([colour, label]) => {
      const swatch = element("i");
      swatch.style.background = colour;
      return element("span", {}, swatch, ` ${label}`);
    }));
    this.view.changed();
    return shading;
  }

  #draw() {
    const size = this.#cellSize, side = size >= 6 ? size - 1 : Math.ceil(size), index = Number(this.#fields.value), { time, trace } = this.view;
    const pen = freshPen(this.#canvas, this.#canvas.clientWidth, Math.ceil(size * this.#board.rows));
    for (const { x, y, component } of trace.isInGap(time) ? [] : this.#board.cells) {
      const value = component.isAliveAt(time) ? stateOf(component)[index].at(time) : undefined;
      if (value !== undefined) paint(pen, this.#shading.colour(value), Math.floor(x * size), Math.floor(y * size), side, side);
    }
    const chosen = this.#board.cells.find(({ component }) => component === this.view.component);
    pen.strokeStyle = inks.emitted;
    if (chosen) pen.strokeRect(chosen.x * size + 0.5, chosen.y * size + 0.5, side - 1, side - 1);
  }

  #chooseCell({ offsetX, offsetY }: MouseEvent) {
    const [column, row] = [offsetX, offsetY].map((offset) => Math.floor(offset / this.#cellSize));
    this.view.choose(this.#board.cells.find(({ x, y }) => x === column && y === row)?.component);
  }
}
