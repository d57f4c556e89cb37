// Plots a statistic over time, or over the cycle.
import * as Plot from "@observablehq/plot";
import { colours } from "../page_common/colours";
import { dateParts, day, durationText, shortestByTheClock, unitFor } from "../page_common/units";
import { axisIn, framed, fullWidth, halfWidth, legend, plot } from "./frame";
import { dateAt, estimateText, pointText } from "./phrases";
import type { Point, Statistic, Study } from "./study";

/** Shows a calendar's times if there is an epoch, or a cycle of a day or a week, and otherwise durations. */
function timeAxis(study: Study, start: number, end: number, ticks: number) {
  const isCalendar = study.cycle === null ? study.epoch !== undefined && end - start >= shortestByTheClock : [day, 7 * day].includes(study.cycle);
  if (!isCalendar) {
    const unit = unitFor(true, [end]);
    return { place: (time: number) => time / unit.size, text: durationText, scale: { ...axisIn(unit), grid: false, nice: false, tickSize: 4, ticks } };
  }
  const textAt = (moment: Date, isTick: boolean) => {
    const { weekday, date, year, clock } = dateParts(moment);
    if (study.cycle === day) return clock;
    if (study.cycle !== null || end - start <= 7 * day) return isTick && clock === "00:00" ? weekday : `${weekday} ${clock}`;
    if (end - start > 300 * day) return `${date} ${year}`;
    return isTick ? `${weekday} ${date}` : `${weekday} ${date} ${clock}`;
  };
  return {
    place: (time: number) => dateAt(study, time),
    text: (time: number) => textAt(dateAt(study, time), false),
    scale: { type: "utc" as const, label: null, ticks, tickSize: 4, tickFormat: (moment: Date) => textAt(moment, true) },
  };
}

export function coursePlot(study: Study, statistic: Statistic, points: Point[], isWide: boolean): HTMLElement[] {
  const courses = points.map((point) => statistic.at.get(point)?.course ?? []);
  const all = courses.flat(), { every } = study;
  if (every === null || !courses.some((course) => course.length > 1) || all.every(([, mean]) => mean === null)) return [];
  const start = all.reduce((least, [from]) => Math.min(least, from), Infinity);
  const endOf = (from: number) => Math.min(from + every, study.cycle ?? study.until ?? Infinity);
  const end = endOf(all.reduce((most, [from]) => Math.max(most, from), 0));
  const axis = timeAxis(study, start, end, isWide ? 9 : 5), unit = unitFor(statistic.isTime, all.map(([, mean]) => mean));
  const isNeverNegative = [...statistic.at.values()].every(({ spread }) => (spread[0] ?? 0) >= 0);
  const marks = courses.flatMap((course, curve) => course.map(([from, mean, half]) => ({
    x: axis.place((from + endOf(from)) / 2), colour: colours[curve], mean: (mean ?? NaN) / unit.size,
    low: Math.max((mean ?? NaN) - (half ?? NaN), isNeverNegative ? 0 : -Infinity) / unit.size, high: ((mean ?? NaN) + (half ?? NaN)) / unit.size,
    tip: `${pointText(study, points[curve])}\nfrom ${axis.text(from)}: ${estimateText([mean, half], statistic.isTime)}`.trim(),
  })));
  const width = isWide ? fullWidth : halfWidth;
  const picture = plot({
    width, x: { ...axis.scale, domain: [axis.place(start), axis.place(end)] }, y: axisIn(unit), marginRight: 36,
    marks: [
      Plot.ruleY([0], { stroke: "#5b6673" }),
      Plot.areaY(marks, { x: "x", y1: "low", y2: "high", z: "colour", fill: "colour", fillOpacity: 0.14 }),
      Plot.line(marks, { x: "x", y: "mean", z: "colour", stroke: "colour", strokeWidth: 1.8 }),
      Plot.tip(marks, Plot.pointer({ x: "x", y: "mean", title: "tip" })),
    ],
  });
  const over = study.cycle === null ? "Over time" : study.cycle === day ? "By time of day"
    : study.cycle === 7 * day ? "Through the week" : `Over a cycle of ${durationText(study.cycle)}`;
  return [framed(statistic.title, `${over}: the average in each ${durationText(every)}`,
    [...legend(points.map((point) => pointText(study, point)), width), picture], isWide ? "course wide" : "course")];
}
