// Which rows the timeline has, and in what order.
import { ComponentTrack, claimTrack, letterTrack, processTrack, variantTrack } from "./band_tracks";
import { curveOf, isSmooth, plotsOf, realScale, stepCurve, type Plot } from "./curves";
import { phaseOf } from "./phases";
import { PlotTrack } from "./plot_track";
import type { Text } from "./recording";
import { Series, compareTimes, grouped, lazy } from "./series";
import { lettersOf, packed, processesOf, resourceNames, type Lane } from "./spans";
import { nameOf, stateOf, suspectsOf, type Component, type Trace } from "./trace";
import type { Track } from "./tracks";
import type { View } from "./view";

export interface Row {
  /** The same in every layout. */
  key: string;
  name: string;
  track: Track;
  component?: Component;
  /** Only a row that begins a group has this second line. */
  subtitle?: string;
  /** For a row that a click on its name opens and closes. */
  isOpen?: boolean;
}

const mostLanesAtFirst = 8;
const blank: Track = { height: 18, draw: () => undefined, pointAt: () => undefined };
const gap: Track = { ...blank, height: 6 };

function laneRows(view: View, key: string, name: string, lanes: Lane[], trackOf: (lane: Lane) => Track): Row[] {
  const isOpen = view.toggled.has(key), hidden = lanes.length - mostLanesAtFirst;
  const rows: Row[] = (isOpen || hidden < 2 ? lanes : lanes.slice(0, mostLanesAtFirst))
    .map((lane, index) => ({ key: `${key} ${String(index)}`, name: index === 0 ? name : "", track: trackOf(lane) }));
  if (hidden >= 2) rows.push({ key, name: isOpen ? "fewer" : `${hidden.toLocaleString("en")} more`, track: blank, isOpen });
  return rows.length === 0 ? [] : [...rows, { key: `${key} end`, name: "", track: gap }];
}

/** Its curves, processes, resources and other quantities. What never changes is only in the panel. */
function detailRows(view: View, component: Component): Row[] {
  const { trace, model } = component, state = stateOf(component), keyOf = (name: string) => `${String(component.number)} ${name}`;
  const changes = (quantity: number) => state[quantity].values.length > 1;
  const plotRows = (isChosen: (plot: Plot) => boolean) => plotsOf(model).filter((plot) => isChosen(plot) && (isSmooth(model, plot) || changes(plot.quantities[0])))
    .map((plot) => ({ key: keyOf(plot.name), name: plot.name, track: new PlotTrack(trace, () => curveOf(component, plot), component.death ?? trace.end) }));
  const { lanes, holders, queues } = processesOf(component);
  return [
    ...plotRows((plot) => isSmooth(model, plot)),
    ...laneRows(view, keyOf("(processes)"), "processes", lanes, (lane) => processTrack(component, lane)),
    ...resourceNames(component).flatMap((name, resource) => [
      ...laneRows(view, keyOf(`${name} holders`), `${name}: holders`, holders[resource], (lane) => claimTrack(component, lane, "holds", name)),
      ...laneRows(view, keyOf(`${name} queue`), `${name}: queue`, queues[resource], (lane) => claimTrack(component, lane, "waits for", name)),
    ]),
    ...plotRows((plot) => !isSmooth(model, plot)),
    ...model.quantities.flatMap((quantity, index) => (["bool", "enum"].includes(quantity.kind) && index !== phaseOf(component) && changes(index)
      ? [{ key: keyOf(quantity.name), name: quantity.name, track: variantTrack(quantity, state[index]) }] : [])),
  ].map((row) => ({ ...row, component }));
}

function componentRows(view: View, component: Component): Row[] {
  const key = String(component.number), isOpen = view.showsPlots !== view.toggled.has(key);
  const own = { key, name: component.name, subtitle: component.model.name, track: new ComponentTrack(component), component, isOpen };
  return isOpen ? [own, ...detailRows(view, component)] : [own];
}

/** As `Road.car[*]`. A key may be a string with brackets in it. */
const familyOf = ({ member }: Component) => member.replace(/\[(?:"(?:[^"\\]|\\.)*"|[^\]"])*\]$/, "[*]");

/** A heading, with a plot of how many of these lives are under way. */
function countRow(trace: Trace, name: string, subtitle: string, lives: { birth: bigint; death?: bigint }[]): Row {
  const changes = lives.flatMap(({ birth, death }) => [{ time: birth, by: 1 }, ...(death === undefined ? [] : [{ time: death, by: -1 }])]);
  const counts = new Series<Text>();
  let count = 0;
  for (const [time, atOnce] of grouped([{ time: trace.start, by: 0 }, ...changes].sort((a, b) => compareTimes(a.time, b.time)), (change) => change.time))
    counts.addIfNew(time, String(count = atOnce.reduce((sum, { by }) => sum + by, count)));
  const curve = stepCurve(counts, realScale);
  return { key: name, name, subtitle, track: new PlotTrack(trace, () => curve, trace.end) };
}

const familyRowsOf = lazy((trace: Trace) => new Map([...grouped(trace.components.filter(({ member }) => member), familyOf)].map(([family, components]) => {
  const members = new Map(components.map((each) => [[each.birth, each.death, each.member].join(), each]));
  return [family, countRow(trace, nameOf(family), "members alive", [...members.values()])];
})));

function letterRows(view: View): Row[] {
  const { trace } = view, letters = lettersOf(trace, (path) => view.filter.test(path));
  return letters.length === 0 ? [] : [
    countRow(trace, "on their way", "delayed messages", letters.map(({ events, end }) => ({ birth: trace.times[events[0]], death: end }))),
    ...laneRows(view, "(letters)", "", packed(trace, letters), (lane) => letterTrack(trace, lane)),
  ];
}

/** The rows for one filter and one choice of what is open. */
export class Layout {
  readonly #letters: Row[];
  readonly #families: Map<string, Component[]>;
  readonly #rowsOf = lazy((component: Component) => componentRows(this.view, component));

  constructor(readonly view: View) {
    const { trace } = view, suspects = suspectsOf(trace);
    this.#letters = letterRows(view);
    const listed = [...suspects, ...trace.components.filter((each) => !suspects.has(each))].filter((each) => view.lists(each));
    this.#families = grouped(listed, (each) => (suspects.has(each) ? "" : familyOf(each)));
  }

  /** Whether the rows depend on the times in sight. */
  get hasMembers() {
    return [...this.#families.keys()].some(Boolean);
  }

  /** A member has rows only while some of its life is in sight. */
  rows(): Row[] {
    const { start, span, chosen, trace } = this.view;
    const isShown = (each: Component) => each === chosen || (each.birth <= start + span && (each.death ?? start) >= start);
    const rowsOf = (components: Component[]) => components.filter(isShown).flatMap(this.#rowsOf);
    return [
      ...(this.#families.get("") ?? []).flatMap(this.#rowsOf),
      ...this.#letters,
      ...[...this.#families].flatMap(([family, components]) => {
        const row = familyRowsOf(trace).get(family);
        return row ? [row, ...rowsOf(components)] : [];
      }),
    ];
  }
}
