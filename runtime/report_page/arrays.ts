// Draws the means of an array's elements: against the index if it has one, and as a picture if it has two.
import * as Plot from "@observablehq/plot";
import { colours } from "../page_common/colours";
import { numberText, unitFor, type Unit } from "../page_common/units";
import { axisIn, framed, halfWidth, legend, plot } from "./frame";
import { figureText, pointText } from "./phrases";
import type { ArrayResult, Point, Statistic, Study } from "./study";

const indexAxis = { label: null, ticks: 6, tickFormat: (index: number) => (Number.isInteger(index) ? numberText(index) : ""), tickSize: 0 };

function picture(array: ArrayResult, unit: Unit, domain: number[]): Element[] {
  const [rows, columns] = array.size, [top, left] = array.first;
  const side = halfWidth - 70, cell = side / Math.max(rows, columns);
  const color = { type: "linear", scheme: "viridis", domain } as const;
  const bounds = { x1: left - 0.5, x2: left + columns - 0.5, y1: top - 0.5, y2: top + rows - 0.5 };
  const drawing = plot({
    width: 70 + Math.max(cell * columns, 120), height: 30 + Math.max(cell * rows, 120),
    marginLeft: 50, marginRight: 20, marginTop: 24, marginBottom: 6,
    color, x: { ...indexAxis, axis: "top" }, y: { ...indexAxis, reverse: true },
    marks: [Plot.raster(array.means.map((mean) => (mean ?? NaN) / unit.size), { width: columns, height: rows, ...bounds, imageRendering: "pixelated" })],
  });
  const reading = document.createElementNS(drawing.namespaceURI, "title");
  drawing.querySelector("image")?.append(reading);
  drawing.onpointermove = ({ clientX, clientY }: PointerEvent) => {
    const box = (reading.parentElement ?? drawing).getBoundingClientRect();
    const row = Math.floor(((clientY - box.top) / box.height) * rows), column = Math.floor(((clientX - box.left) / box.width) * columns);
    reading.textContent = `[${String(top + row)},${String(left + column)}]: ${figureText(array.means[row * columns + column] ?? null, array.isTime)}`;
  };
  return [Plot.legend({ color, width: halfWidth, marginLeft: 50, marginRight: 20, ticks: 5, tickFormat: axisIn(unit).tickFormat, style: { fontSize: "12px" } }), drawing];
}

export function arrayPlots(study: Study, statistic: Statistic<ArrayResult>, points: Point[]): HTMLElement[] {
  let least = Infinity, greatest = -Infinity;
  for (const { means } of statistic.at.values())
    for (const mean of means) if (mean !== null) [least, greatest] = [Math.min(least, mean), Math.max(greatest, mean)];
  if (least > greatest) return [];
  const unit = unitFor(statistic.isTime, [least, greatest]);
  const shown = points.flatMap((point) => {
    const array = statistic.at.get(point);
    return array ? [{ array, name: pointText(study, point) }] : [];
  });
  if (shown.every(({ array }) => array.size.length === 2)) {
    const domain = [least / unit.size, greatest / unit.size + Number(least === greatest)];
    return shown.map(({ array, name }) => framed(statistic.title, name || "Average of each cell", picture(array, unit, domain), "grid"));
  }
  const lines = shown.map(({ array }, curve) => Plot.lineY(array.means.map((mean) => (mean ?? NaN) / unit.size),
    { x: (_: number, index: number) => array.first[0] + index, stroke: colours[curve], marker: array.size[0] <= 30 }));
  return [framed(statistic.title, "Average, by index",
    [...legend(shown.map(({ name }) => name)), plot({ x: indexAxis, y: axisIn(unit), marks: [Plot.ruleY([0]), ...lines] })], "by-index")];
}
