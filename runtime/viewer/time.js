// Times are ticks, held as bigints: a number would lose the last digits of a long run.

/**
 * Exact decimal seconds.
 * @param {bigint} ticks
 * @param {bigint} perSecond
 */
export function toSeconds(ticks, perSecond) {
  const fraction = String(perSecond + (ticks % perSecond)).slice(1).replace(/0+$/, "");
  return String(ticks / perSecond) + (fraction ? `.${fraction}` : "");
}

/**
 * The last tick at or before these decimal seconds, or null if the text is no such number.
 * @param {string} text
 * @param {bigint} perSecond
 */
export function fromSeconds(text, perSecond) {
  const parts = /^(?=\.?\d)(\d*)\.?(\d*) ?s?$/.exec(text.trim());
  return parts && (BigInt(parts[1] + parts[2]) * perSecond) / 10n ** BigInt(parts[2].length);
}

/**
 * The index of the last of the ascending times that is not after `time`, or -1. None before `from` is after it.
 * @param {bigint[]} times
 * @param {bigint} time
 */
export function lastAtOrBefore(times, time, from = 0) {
  let low = from;
  let high = times.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (times[middle] <= time) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

/**
 * The least of 1, 2, 5, 10, 20... ticks that is at least `ticks`.
 * @param {number} ticks
 */
export function roundStep(ticks) {
  for (let power = 1n; ; power *= 10n) {
    const step = [power, 2n * power, 5n * power].find((candidate) => candidate >= ticks);
    if (step) return step;
  }
}

/**
 * @param {bigint} time
 * @param {bigint} least
 * @param {bigint} most
 */
export function clampTime(time, least, most) {
  return time < least ? least : time > most ? most : time;
}
