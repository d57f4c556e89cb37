// Says in words what was run, and what a statistic shows.
import { counted, dateParts, durationText, numberText } from "../page_common/units";
import { dateAt, estimateText, figureText, pointText } from "./phrases";
import type { Result, Statistic, Study } from "./study";

export function studySentence(study: Study): string {
  const counts = study.points.map(({ results }) => results.reduce((most, { replications }) => Math.max(most, replications), 0)).filter(Boolean);
  const [fewest, most] = [Math.min(...counts), Math.max(...counts)];
  const times = counts.length === 0 ? "" : most === 1 ? " once" : ` ${fewest < most ? `${numberText(fewest)} to ` : ""}${counted(most, "time")}`;
  const names = study.swept.map(({ name }) => name);
  const varied = names.includes("scenario") ? "" : names.join(" and "); // a scenario's name does not say what it changes
  const subject = study.points.length > 1
    ? `${counted(study.points.length, "scenario")}${varied && `, which differ in ${varied},`} were each` : "The model was";
  const { weekday, date, year, clock } = dateParts(dateAt(study, 0));
  return `${subject} simulated${times}${study.until === null ? "" : ` for ${durationText(study.until)}`}`
    + (study.epoch === undefined ? "." : `, from ${weekday} ${date} ${year} ${clock}.`)
    + (study.warmup > 0 ? ` The first ${durationText(study.warmup)} of each run is left out.` : "");
}

function differenceSentence(study: Study, statistic: Statistic): string {
  const [mean, half] = statistic.at.get(study.points[1])?.difference ?? [null, null];
  if (mean === null || half === null) return "";
  const [first, second] = study.points.map((point) => pointText(study, point));
  if (mean === 0 && half === 0) return `It is the same with ${second} as with ${first}.`;
  const gap = `With ${second} it is ${estimateText([Math.abs(mean), half], statistic.isTime)} ${mean < 0 ? "lower" : "higher"} than with ${first}`;
  return Math.abs(mean) > half ? `${gap}.` : `${gap}, which could be chance.`;
}

export function statisticSentence(study: Study, statistic: Statistic): string {
  const known = [...statistic.at].filter(([, { mean }]) => mean[0] !== null).sort(([, a], [, b]) => (a.mean[0] ?? 0) - (b.mean[0] ?? 0));
  if (known.length === 0) return "It has no average.";
  const average = ({ mean }: Result) => estimateText(mean, statistic.isTime);
  const [[lowestAt, lowest], [highestAt, highest]] = [known[0], known[known.length - 1]];
  if (study.points.length === 1) {
    const share = statistic.isWatch ? "For 90% of the time" : "In 90% of cases";
    return `The average is ${average(lowest)}. ${share} it is at most ${figureText(lowest.spread[2] ?? null, statistic.isTime)}.`;
  }
  if (known.length === 1) return `The average is ${average(lowest)} with ${pointText(study, lowestAt)}, and no other scenario has one.`;
  if (lowest.mean[0] === highest.mean[0]) return `The average is ${average(lowest)} in every scenario that has one.`;
  return (study.points.length === 2 && differenceSentence(study, statistic))
    || `The average runs from ${average(lowest)} (${pointText(study, lowestAt)}) to ${average(highest)} (${pointText(study, highestAt)}).`;
}
