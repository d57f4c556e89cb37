// The report's tables of figures.
import { numberText, unitFor } from "../page_common/units";
import { estimateText, figureText, labelText, numberIn, pointText } from "./phrases";
import type { Estimate, Point, Statistic, Study } from "./study";
import { table, type Cell } from "./table";

/** In the same unit at every point, so that they can be compared. */
function estimateCell(estimate: Estimate | undefined, { isTime, at }: Statistic): Cell {
  const unit = unitFor(isTime, isTime ? [...at.values()].map(({ mean }) => mean[0]) : []);
  return { text: estimateText(estimate ?? [null, null], isTime, unit), value: estimate?.[0] ?? null };
}

function labelCells(study: Study, point: Point): Cell[] {
  return point.labels.map((label, sweep) => ({ text: labelText(study, point, sweep), value: Number.isFinite(numberIn(label)) ? numberIn(label) : undefined }));
}

/** The averages alone, with whichever of points and statistics are few enough as the columns. Nothing if neither are. */
export function overviewTable(study: Study, statistics: Statistic[]): HTMLElement | undefined {
  const mostColumns = 6, { points } = study;
  const cell = (statistic: Statistic, point: Point) => estimateCell(statistic.at.get(point)?.mean, statistic);
  if (points.length <= mostColumns) {
    const compares = points.length === 2 && points[1].results.some(({ difference }) => difference);
    return table(["Statistic", ...points.map((point) => pointText(study, point) || "Average"), ...(compares ? ["Difference"] : [])],
      statistics.map((one) => [{ text: one.title }, ...points.map((point) => cell(one, point)),
        ...(compares ? [estimateCell(one.at.get(points[1])?.difference, one)] : [])]));
  }
  if (statistics.length > mostColumns) return undefined;
  return table([...study.swept.map(({ name }) => name), ...statistics.map(({ title }) => title)],
    points.map((point) => [...labelCells(study, point), ...statistics.map((one) => cell(one, point))]));
}

export function figuresTable(study: Study, statistics: Statistic[]): HTMLElement {
  const compares = study.points.some(({ results }) => results.some(({ difference }) => difference));
  const spreadTitles = ["Least", "Median", "90% within", "99% within", "Greatest"];
  return table(["Statistic", ...study.swept.map(({ name }) => name), "Average", ...(compares ? ["Difference"] : []), ...spreadTitles, "Samples"],
    statistics.flatMap((one) => [...one.at].map(([point, { mean, difference, spread, count }]) => [
      { text: one.title }, ...labelCells(study, point), estimateCell(mean, one), ...(compares ? [estimateCell(difference, one)] : []),
      ...spreadTitles.map((_, index) => ({ text: figureText(spread[index] ?? null, one.isTime), value: spread[index] ?? null })),
      { text: numberText(count), value: count },
    ])));
}
