// Numbers over time: steps, the lines of continuous fields, and the polynomials of the library `qss`.
import { numberText } from "../page_common/units";
import type { Clock } from "./clock";
import { textOf, type Model, type Quantity, type Text } from "./recording";
import { Series, compareTimes, lastAtOrBefore, lazy } from "./series";
import { stateOf, type Component } from "./trace";

/** Turns a quantity's values into numbers to plot, and those into text. */
export interface Scale {
  numberOf: (value: Text) => number;
  textOf: (number: number) => string;
}

export interface Curve {
  times: bigint[];
  values: Float64Array;
  scale: Scale;
  /** The value at a time from that point to the next. Without this, it stays as it is. */
  between?: (point: number, time: bigint) => number;
}

/** A name for one curve of a model, and the quantities that it is made of. */
export interface Plot {
  name: string;
  quantities: number[];
}

export const isNumeric = ({ kind }: Quantity) => kind === "int" || kind === "real" || kind === "time";

const specials = new Map([["inf", Infinity], ["-inf", -Infinity], ["nan", NaN], ["none", NaN]]);
const specialText = (number: number) => (number === Infinity ? "inf" : number === -Infinity ? "-inf" : "none or nan");

export const realScale: Scale = {
  numberOf: (value) => specials.get(textOf(value)) ?? Number(textOf(value)),
  textOf: (number) => (Number.isFinite(number) ? numberText(number, 4) : specialText(number)),
};

/** Ints and times have more digits than a number holds, so large ones are counted from the first that is. */
export function scaleOf({ kind }: Quantity, values: Text[], clock: Clock): Scale {
  if (kind === "real") return realScale;
  const exact = (text: string) => (kind === "int" ? BigInt(text) : (text.startsWith("-") ? -1n : 1n) * (clock.readDuration(text.replace("-", "")) ?? 0n));
  const first = values.map(textOf).find((text) => !specials.has(text));
  const base = first !== undefined && !Number.isSafeInteger(Number(exact(first))) ? exact(first) : 0n;
  const ticks = kind === "time" ? Number(clock.perSecond) : 1;
  return {
    numberOf(value) {
      const text = textOf(value), rough = Math.round(Number(text) * ticks);
      return specials.get(text) ?? (base === 0n && Math.abs(rough) < 1e14 ? rough : Number(exact(text) - base));
    },
    textOf(number) {
      if (!Number.isFinite(number)) return specialText(number);
      const value = base + BigInt(Math.round(number));
      return kind === "int" ? value.toLocaleString("en").replace("-", "−") : clock.duration(value);
    },
  };
}

const coefficientNames = [["c0", "c1", "c2", "c3"], ["value", "slope", "curve"]];

/** One for each number, but for the fields of a `Cubic` or `Signal`, which together are a polynomial from the field `since`. */
export const plotsOf = lazy(({ quantities }: Model): Plot[] => {
  const indexOf = (name: string, kind: string) => quantities.findIndex((each) => each.name === name && each.kind === kind);
  const polynomials = quantities.flatMap(({ name }) => coefficientNames.flatMap((parts) => {
    if (!name.endsWith(`.${parts[0]}`)) return [];
    const whole = name.slice(0, -parts[0].length - 1), found = parts.map((part) => indexOf(`${whole}.${part}`, "real"));
    return found.includes(-1) || indexOf("since", "time") < 0 ? [] : [{ name: whole, quantities: found }];
  }));
  const taken = new Set(polynomials.flatMap((plot) => plot.quantities));
  return [...polynomials, ...quantities.flatMap((each, index) => (isNumeric(each) && !taken.has(index) ? [{ name: each.name, quantities: [index] }] : []))];
});

export function stepCurve({ times, values }: Series<Text>, scale: Scale): Curve {
  return { times, values: Float64Array.from(values, scale.numberOf), scale };
}

function lineCurve(series: Series<Text>): Curve {
  const curve = stepCurve(series, realScale), { times, values } = curve;
  const between = (point: number, time: bigint) => (point + 1 === times.length || time === times[point] ? values[point]
    : values[point] + ((values[point + 1] - values[point]) * Number(time - times[point])) / Number(times[point + 1] - times[point]));
  return { ...curve, between };
}

function polynomialCurve(coefficients: Series<Text>[], since: Series<Text>, clock: Clock): Curve {
  const times = [...new Set([since, ...coefficients].flatMap((series) => series.times))].sort(compareTimes);
  const between = (point: number, time: bigint) => {
    const seconds = Number(time - (clock.readDuration(textOf(since.at(times[point]) ?? "0")) ?? 0n)) / Number(clock.perSecond);
    return coefficients.reduceRight((sum, series) => sum * seconds + realScale.numberOf(series.at(times[point]) ?? "nan"), 0);
  };
  return { times, values: Float64Array.from(times, (time, point) => between(point, time)), scale: realScale, between };
}

const curvesOf = lazy((component: Component) => lazy(({ quantities }: Plot) => {
  const { model, trace: { clock } } = component, state = stateOf(component), [first] = quantities;
  if (quantities.length > 1) return polynomialCurve(quantities.map((index) => state[index]), state[model.quantities.findIndex(({ name }) => name === "since")], clock);
  return model.continuous.includes(first) ? lineCurve(state[first]) : stepCurve(state[first], scaleOf(model.quantities[first], state[first].values, clock));
}));

export const curveOf = (component: Component, plot: Plot) => curvesOf(component)(plot);

/** Whether it changes between events. */
export const isSmooth = (model: Model, { quantities }: Plot) => quantities.length > 1 || model.continuous.includes(quantities[0]);

export function valueAt({ times, values, between }: Curve, time: bigint, point = lastAtOrBefore(times, time)): number {
  return point < 0 ? NaN : between?.(point, time) ?? values[point];
}
