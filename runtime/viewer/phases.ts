// What a component's own row shows: its phase, or else whether it has something to do.
import { colours, tint } from "../page_common/colours";
import { isTransition, type Quantity, type Text } from "./recording";
import { Series, grouped, lazy } from "./series";
import { stateOf, type Component, type Trace } from "./trace";

const quietColour = "#e9edf2";
export const activity: Quantity = { name: "", kind: "enum", variants: ["passive", "active"] };

export const variantsOf = (quantity: Quantity) => (quantity.kind === "bool" ? ["false", "true"] : quantity.variants);

/** The first variant is usually the resting one, so it is pale. */
export function colourOf(quantity: Quantity, value: string): string {
  const index = variantsOf(quantity).indexOf(value);
  if (index < 0 && value === "none") return "#fff";
  return index <= 0 ? quietColour : tint(colours[(index - 1) % colours.length]);
}

/** Whether it has two values that each outlast an instant. A setting has not, nor has a flag that is set only to send. */
function alternates({ times, values }: Series<Text>, end: bigint): boolean {
  let first: Text | undefined;
  return values.some((value, index) => (times.at(index + 1) ?? end) > times[index] && value !== (first ??= value));
}

const kinOf = lazy((trace: Trace) => {
  const byModel = grouped(trace.components, ({ model }) => model);
  return (component: Component) => byModel.get(component.model) ?? [];
});

const phaseAmong = lazy((kin: Component[]) => {
  const { model: { quantities }, trace } = kin[0];
  const fields = (kind: Quantity["kind"]) => [...quantities.keys()].filter((index) => quantities[index].kind === kind && !quantities[index].name.includes("."));
  return fields("enum").find((index) => quantities[index].name === "phase")
    ?? [...fields("enum"), ...fields("bool")].find((index) => kin.some((each) => alternates(stateOf(each)[index], trace.end)));
});

/** The quantity that best stands for the phase, which is the same in all components of a model. */
export const phaseOf = (component: Component) => phaseAmong(kinOf(component.trace)(component));

export const activityOf = lazy(({ trace, changes }: Component) => {
  const series = new Series<Text>();
  for (const event of changes) {
    const entry = trace.entries[event];
    if (isTransition(entry)) series.addIfNew(trace.times[event], entry[5] === null ? "passive" : entry[6] ? "idle" : "active");
  }
  return series;
});
