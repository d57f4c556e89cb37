// Lays out the report.
import { colours } from "../page_common/colours";
import { aside, byId, element, listing } from "../page_common/dom";
import { numberText } from "../page_common/units";
import { arrayPlots } from "./arrays";
import { coursePlot } from "./course";
import { distributionPlot } from "./distribution";
import { differencesPlot, meansPlot } from "./estimates";
import { pointText } from "./phrases";
import { statisticSentence, studySentence } from "./sentences";
import { gather, type ArrayResult, type Measured, type Statistic, type Study } from "./study";
import { table } from "./table";
import { figuresTable, overviewTable } from "./tables";

const study = JSON.parse(byId("study").textContent) as Study;
const statistics = gather(study, ({ results }) => results), arrays = gather(study, (point) => point.arrays);

// Only a few points fit in a plot that has a curve for each. At first they are spread from the first to the last.
const curveCount = Math.min(study.points.length, 6);
let chosen = Array.from({ length: curveCount }, (_, index) => study.points[Math.round((index * (study.points.length - 1)) / (curveCount - 1 || 1))]);
const redraws: (() => void)[] = [];

function chooser(): HTMLElement[] {
  if (study.points.length === curveCount) return [];
  const boxes = study.points.map((point) => element("input", { type: "checkbox", checked: chosen.includes(point) }));
  const onchange = () => {
    chosen = study.points.filter((_, index) => boxes[index].checked);
    for (const box of boxes) box.disabled = box.checked ? chosen.length === 1 : chosen.length === colours.length;
    for (const redraw of redraws) redraw();
  };
  return [element("details", { id: "chooser", onchange }, element("summary", { className: "quiet" }, "Curves and pictures show some of the scenarios. Choose which"),
    ...boxes.map((box, index) => element("label", {}, box, " ", pointText(study, study.points[index]))))];
}

function article(title: string, sentence: string, plots: HTMLElement[]): HTMLElement {
  return element("article", {}, element("h3", {}, title), element("p", {}, sentence), element("div", { className: "plots" }, ...plots));
}

function statisticArticle(statistic: Statistic): HTMLElement {
  const plots = [...meansPlot(study, statistic), ...differencesPlot(study, statistic), ...distributionPlot(study, statistic, chosen)];
  return article(statistic.title, statisticSentence(study, statistic), [...plots, ...coursePlot(study, statistic, chosen, plots.length % 2 === 0)]);
}

function arrayArticle(array: Statistic<ArrayResult>): HTMLElement {
  const [{ size }] = array.at.values();
  const shape = size.map((length) => numberText(length)).join(" × ");
  return article(array.title, size.length === 2 ? `${shape} cells. The first index runs down, and the second across.` : `${shape} elements.`,
    arrayPlots(study, array, chosen));
}

function showArticles<T extends Measured>(id: string, heading: string, all: Statistic<T>[], articleOf: (one: Statistic<T>) => HTMLElement) {
  if (all.length === 0) return;
  const list = element("div");
  const { filter, more, refresh } = listing(all, 24, ({ title }) => title, (shown) => { list.replaceChildren(...shown.map(articleOf)); });
  byId(id).append(element("h2", {}, heading), ...(redraws.length === 0 ? chooser() : []), filter, list, more);
  redraws.push(refresh);
}

document.title = `${study.model}: simulation study`;
byId("title").textContent = study.model;
byId("summary").textContent = studySentence(study);
byId("notes").append(...study.notes.map((note) => element("p", {}, note)));
byId("command").textContent = study.command;
byId("parameters").append(table(["Setting", "Value"], [...study.parameters, ["random seed", study.seed]].map((row) => row.map((text) => ({ text })))));

if (statistics.length > 0) {
  const hasIntervals = study.points.some(({ results }) => results.some(({ mean }) => mean[1] !== null));
  const overview = overviewTable(study, statistics);
  byId("overview").append(...(overview ? [element("h2", {}, "Averages at a glance"), overview] : []), aside(hasIntervals
    ? "± gives the 95% confidence interval of an average: how far chance in the simulation may have moved it. Plots show it as a bar or a band."
    : "One run does not show how far chance has moved these figures. Several replications would."));
  byId("figures").append(element("h2", {}, "All figures"), figuresTable(study, statistics));
}
showArticles("statistics", "Each statistic", statistics, statisticArticle);
showArticles("arrays", "Arrays", arrays, arrayArticle);
