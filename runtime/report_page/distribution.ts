// Plots how a statistic's values are spread: as a histogram for one point, and as rising curves for several.
import * as Plot from "@observablehq/plot";
import { colours } from "../page_common/colours";
import { numberText, unitFor } from "../page_common/units";
import { axisIn, framed, legend, plot } from "./frame";
import { figureText, pointText } from "./phrases";
import type { Point, Statistic, Study } from "./study";

const percent = (share: number) => `${numberText(100 * share)}%`;
const shareAxis = { label: null, grid: true, ticks: 5, tickSize: 0, tickFormat: percent };

export function distributionPlot(study: Study, statistic: Statistic, points: Point[]): HTMLElement[] {
  const curves = points.map((point) => statistic.at.get(point)?.shares ?? []);
  const values = [...new Set(curves.flat().map(([value]) => value))];
  if (values.length < 2) return [];
  const unit = unitFor(statistic.isTime, values);
  const steps = curves.flatMap((shares, curve) => shares.map(([value, share], index) => ({
    x: value / unit.size, share, gain: share - (index === 0 ? 0 : shares[index - 1][1]), colour: colours[curve],
    tip: `${pointText(study, points[curve])}\n${percent(share)} at or below ${figureText(value, statistic.isTime)}`,
  })));
  const of = statistic.isWatch ? "the time" : "cases";
  const isWhole = !statistic.isTime && values.every(Number.isInteger) && Math.max(...values) - Math.min(...values) <= 10;
  const x = { ...axisIn(unit), grid: false, tickSize: 4, ...(isWhole ? { ticks: values, nice: false } : {}) };
  if (points.length === 1) {
    const gap = Math.min(...steps.slice(1).map((step, index) => step.x - steps[index].x));
    const bars = gap * 41 > steps[steps.length - 1].x - steps[0].x
      ? Plot.rectY(steps, { x1: (step: { x: number }) => step.x - 0.4 * gap, x2: (step: { x: number }) => step.x + 0.4 * gap, y: "gain", fill: colours[0] })
      : Plot.rectY(steps, Plot.binX<Plot.RectYOptions>({ y: "sum" }, { x: "x", y: "gain", fill: colours[0], thresholds: 20 }));
    return [framed(statistic.title, `Share of ${of} at each value`, [plot({ x, y: shareAxis, marks: [bars, Plot.ruleY([0])] })], "distribution")];
  }
  const [least, greatest] = [Math.min(...values) / unit.size, Math.max(...values) / unit.size];
  const ends = (at: number, share: number) => colours.filter((_, curve) => curves.at(curve)?.length).map((colour) => ({ x: at, share, colour }));
  const picture = plot({
    x, y: { ...shareAxis, domain: [0, 1] },
    marks: [
      Plot.line([...ends(least, 0), ...steps, ...ends(greatest, 1)], { x: "x", y: "share", z: "colour", stroke: "colour", strokeWidth: 1.8, curve: "step-after" }),
      Plot.tip(steps, Plot.pointer({ x: "x", y: "share", title: "tip" })),
    ],
  });
  return [framed(statistic.title, `Share of ${of} at or below each value`, [...legend(points.map((point) => pointText(study, point))), picture], "distribution")];
}
