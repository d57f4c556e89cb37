// What the simulator writes into the page. Times are in seconds, and a figure that is missing or not finite is null.

export type Figure = number | null;

/** A mean, and half the width of its 95% interval. */
export type Estimate = [Figure, Figure];

export interface Measured {
  path: string;
  name: string;
  isTime: boolean;
  isWatch: boolean;
}

/** One statistic at one point. */
export interface Result extends Measured {
  replications: number;
  count: number;
  mean: Estimate;
  /** From the first point, paired by replication. */
  difference?: Estimate;
  /** The least value, the 50th, 90th and 99th percentiles, and the greatest. */
  spread: Figure[];
  /** Rising values, each with the share that is at or below it. */
  shares: [number, number][];
  /** Each stretch's start and estimate. */
  course: [number, ...Estimate][];
}

/** The means of an array's elements at one point, with the last index fastest. */
export interface ArrayResult extends Measured {
  first: number[];
  size: number[];
  means: Figure[];
}

export interface Point {
  labels: string[];
  results: Result[];
  arrays: ArrayResult[];
}

export interface Study {
  model: string;
  command: string;
  parameters: [string, string][];
  swept: { name: string; isTime: boolean }[];
  /** What a calendar on the wall shows at time 0, in seconds from the start of 1970. */
  epoch?: number;
  until: Figure;
  warmup: number;
  seed: string;
  every: Figure;
  cycle: Figure;
  points: Point[];
  notes: string[];
}

/** One statistic at every point that has it. */
export interface Statistic<T extends Measured = Result> extends Measured {
  title: string;
  at: Map<Point, T>;
}

export function gather<T extends Measured>(study: Study, of: (point: Point) => T[]): Statistic<T>[] {
  const found = new Map<string, Statistic<T>>();
  for (const point of study.points) {
    for (const result of of(point)) {
      const { path, name, isTime, isWatch } = result;
      const key = JSON.stringify([path, name, isWatch]);
      const statistic = found.get(key) ?? { path, name, isTime, isWatch, title: name, at: new Map<Point, T>() };
      found.set(key, statistic);
      statistic.at.set(point, result);
    }
  }
  const all = [...found.values()];
  if (all.some(({ path }) => path !== all[0].path))
    for (const one of all) one.title = `${one.path}.${one.name}`.replace(/^[^.]*\./, ""); // every path begins with the model's name
  return all;
}
