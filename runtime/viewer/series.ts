// Times are ticks, held as bigints: a number would lose the last digits of a long run.

/** The index of the last of the ascending times that is not after `time`, or -1. None before `from` is after it. */
export function lastAtOrBefore(times: bigint[], time: bigint, from = 0): number {
  let low = from, high = times.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (times[middle] <= time) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

/** The first index that has this time, and the one after the last. */
export const indicesAt = (times: bigint[], time: bigint) => [lastAtOrBefore(times, time - 1n) + 1, lastAtOrBefore(times, time) + 1] as const;

export const clampTime = (time: bigint, least: bigint, most: bigint) => (time < least ? least : time > most ? most : time);
export const compareTimes = (one: bigint, other: bigint) => (one < other ? -1 : one > other ? 1 : 0);

/** Values in order of time. */
export class Series<T> {
  times: bigint[] = [];
  values: T[] = [];

  add(time: bigint, value: T) {
    this.times.push(time);
    this.values.push(value);
  }

  addIfNew(time: bigint, value: T) {
    if (value !== this.values.at(-1)) this.add(time, value);
  }

  /** The last value of that instant or an earlier one. */
  at(time: bigint): T | undefined {
    return this.values[lastAtOrBefore(this.times, time)];
  }
}

/** Works out each key's value when it is first wanted, so that a page opens without a look at what is out of sight. */
export function lazy<Key extends object, Value>(make: (key: Key) => Value): (key: Key) => Value {
  const known = new WeakMap<Key, Value>();
  return (key) => {
    if (!known.has(key)) known.set(key, make(key));
    return known.get(key) as Value;
  };
}

export function grouped<T, Key>(items: Iterable<T>, keyOf: (item: T) => Key): Map<Key, T[]> {
  const groups = new Map<Key, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}
