// Plots a statistic's mean, or its paired difference, at each point.
import * as Plot from "@observablehq/plot";
import { colours } from "../page_common/colours";
import { numberText, unitFor } from "../page_common/units";
import { axisIn, framed, legend, plot, shortened, textWidth } from "./frame";
import { estimateText, labelText, numberIn, pointText } from "./phrases";
import type { Estimate, Point, Result, Statistic, Study } from "./study";

function marksOf(study: Study, statistic: Statistic, pick: (result: Result) => Estimate | undefined) {
  const known = [...statistic.at].flatMap(([point, result]) => {
    const [mean, half] = pick(result) ?? [null, null];
    return mean === null ? [] : [{ point, mean, half }];
  });
  const unit = unitFor(statistic.isTime, known.map(({ mean }) => mean));
  const marks = known.map(({ point, mean, half }) => {
    const text = estimateText([mean, half], statistic.isTime, unit);
    return {
      point, text, mean: mean / unit.size, low: (mean - (half ?? 0)) / unit.size, high: (mean + (half ?? 0)) / unit.size,
      isClear: half !== null && Math.abs(mean) > half, tip: `${pointText(study, point)}\n${text}`,
    };
  });
  return { marks, unit };
}

type Marks = ReturnType<typeof marksOf>;
type Mark = Marks["marks"][number];

/** A row for each point. */
function asRows(study: Study, { marks, unit }: Marks, colourOf: (mark: Mark) => string): Element[] {
  const longest = 30, namesFit = marks.every(({ point }) => pointText(study, point).length <= longest);
  const valuesOf = (point: Point) => point.labels.map((_, sweep) => labelText(study, point, sweep)).join(", ");
  const names = marks.map(({ point }) => shortened(namesFit ? pointText(study, point) : valuesOf(point), longest));
  const y = (_: Mark, index: number) => index;
  return [plot({
    height: 50 + marks.length * (marks.length > 8 ? 18 : 34), marginBottom: 30,
    marginLeft: 14 + Math.max(...names.map(textWidth)), marginRight: 14 + Math.max(...marks.map(({ text }) => textWidth(text))),
    x: { ...axisIn(unit), ticks: 3 },
    y: { type: "point", label: null, tickSize: 0, tickPadding: 10, tickFormat: (index: number) => names[index] },
    marks: [
      Plot.ruleX([0], { stroke: "#5b6673" }),
      Plot.ruleY(marks, { y, x1: "low", x2: "high", stroke: colourOf, strokeWidth: 2 }),
      Plot.dot(marks, { y, x: "mean", r: 4, fill: colourOf, title: "tip" }),
      Plot.text(marks, { y, text: "text", frameAnchor: "right", textAnchor: "start", dx: 10 }),
    ],
  })];
}

/** One sweep of numbers along the axis, and a line for each choice of the others. Nothing if no sweep suits. */
function asLines(study: Study, { marks, unit }: Marks): Element[] | undefined {
  const sweeps = [...study.swept.keys()];
  const choices = (sweep: number) => new Set(marks.map(({ point }) => point.labels[sweep])).size;
  const along = sweeps.filter((sweep) => choices(sweep) > 2 && marks.every(({ point }) => Number.isFinite(numberIn(point.labels[sweep]))))
    .sort((a, b) => choices(b) - choices(a)).at(0);
  if (along === undefined) return undefined;
  const lineOf = (point: Point) => pointText(study, point, sweeps.filter((sweep) => sweep !== along));
  const lines = [...new Set(marks.map(({ point }) => lineOf(point)))];
  if (lines.length > colours.length) return undefined;

  const values = [...new Set(marks.map(({ point }) => numberIn(point.labels[along])))];
  const across = unitFor(study.swept[along].isTime, values);
  const x = ({ point }: Mark) => numberIn(point.labels[along]) / across.size;
  const colour = ({ point }: Mark) => colours[lines.indexOf(lineOf(point))];
  const sorted = [...marks].sort((a, b) => x(a) - x(b));
  const gaps = values.sort((a, b) => a - b).slice(1).map((value, index) => value - values[index]);
  const ticksFit = Math.min(...gaps) * 14 > values[values.length - 1] - values[0];
  return [...legend(lines), plot({
    x: {
      label: study.swept[along].name, labelAnchor: "center", labelArrow: "none", inset: 16,
      ticks: ticksFit ? values.map((value) => value / across.size) : 6, tickFormat: (value: number) => `${numberText(value, 4)} ${across.name}`,
    },
    y: axisIn(unit),
    marks: [
      Plot.ruleY([0], { stroke: "#5b6673" }),
      Plot.line(sorted, { x, y: "mean", z: colour, stroke: colour }),
      Plot.ruleX(sorted, { x, y1: "low", y2: "high", stroke: colour, strokeWidth: 1.5, marker: "tick" }),
      Plot.dot(sorted, { x, y: "mean", r: values.length > 30 ? 1.5 : 3.5, fill: colour, title: "tip", tip: true }),
    ],
  })];
}

export function meansPlot(study: Study, statistic: Statistic): HTMLElement[] {
  const means = marksOf(study, statistic, ({ mean }) => mean);
  if (means.marks.length < 2) return [];
  const caption = means.marks.some(({ low, high }) => low < high) ? "Average, with its 95% interval" : "Average";
  return [framed(statistic.title, caption, asLines(study, means) ?? asRows(study, means, () => colours[0]), "means")];
}

export function differencesPlot(study: Study, statistic: Statistic): HTMLElement[] {
  const differences = marksOf(study, statistic, ({ difference }) => difference);
  if (differences.marks.length === 0) return [];
  const parts = (differences.marks.length > 12 ? asLines(study, differences) : undefined)
    ?? asRows(study, differences, ({ isClear }) => (isClear ? colours[0] : "#98a1ab"));
  return [framed(statistic.title, `Difference from ${pointText(study, study.points[0])}`, parts, "differences")];
}
