// The header's boxes and buttons, and the keys.
import { byId } from "../page_common/dom";
import type { Timeline } from "./timeline";
import type { View } from "./view";

/** Matches a text that holds any of the words, in which `*` stands for any text. */
function patternOf(words: string): RegExp {
  const patterns = words.trim().replace(/,\s+(?=[-\d*])/g, ",").split(/\s+/);
  return new RegExp(patterns.map((word) => word.replace(/[$()+.?[\\\]^{|}]/g, "\\$&").replace(/\*+/g, ".*")).join("|"), "i");
}

function connectRows(view: View) {
  const filter = byId("filter", HTMLInputElement), plots = byId("plots", HTMLInputElement);
  filter.addEventListener("input", () => {
    view.rearrange({ filter: patternOf(filter.value) });
    if (view.chosen && !view.lists(view.chosen)) view.choose(view.trace.components.find((each) => view.lists(each)));
  });
  plots.checked = view.showsPlots;
  plots.addEventListener("input", () => { view.rearrange({ showsPlots: plots.checked, toggled: new Set() }); });
}

/** Enter, or → at the end of the text, takes the time and leaves the box, so that the arrows go on from there. */
function connectTime({ view, scroller }: Timeline) {
  const box = byId("time", HTMLInputElement), { clock } = view.trace;
  let isEdited = false;
  const take = () => {
    const time = isEdited ? clock.read(box.value, view.cursor) : view.cursor;
    box.setCustomValidity(time === undefined ? "Give a time, such as 2.5, 38h, 1d 2h or 1d 14:30" : "");
    if (time === undefined) return false;
    isEdited = false;
    view.moveCursor(time);
    return true;
  };
  box.addEventListener("input", () => { isEdited = true; });
  box.addEventListener("focus", () => { box.select(); });
  box.addEventListener("blur", () => {
    if (isEdited) take();
    isEdited = false;
  });
  box.addEventListener("keydown", (event) => {
    const isLeaving = event.key === "ArrowRight" && box.selectionStart === box.value.length;
    if (event.key !== "Enter" && !isLeaving) return;
    event.stopPropagation();
    if (!take()) return void box.reportValidity();
    scroller.focus();
    if (isLeaving) view.stepBy(1);
  });
  let shown: bigint | undefined;
  view.onChange(() => {
    if (document.activeElement === box || (shown === view.cursor && !box.validity.valid)) return;
    box.value = clock.entry(shown = view.cursor);
    box.setCustomValidity("");
  });
}

function connectActions(timeline: Timeline) {
  const { view, scroller } = timeline;
  const moveBy = (rows: number) => {
    const { components } = timeline, index = components.findIndex((each) => each === view.component);
    view.choose(components[Math.min(Math.max(index + rows, 0), components.length - 1)]);
  };
  const toggle = () => {
    if (view.component) view.toggle(String(view.component.number));
  };
  const actions: [keys: string[], action: () => void, button?: string][] = [
    [["+", "="], () => { view.zoom(0.5, view.cursor); }, "zoom-in"],
    [["-"], () => { view.zoom(2, view.cursor); }, "zoom-out"],
    [["0"], () => { view.show(view.trace.start, view.widest); }, "fit"],
    [["ArrowLeft"], () => { view.stepBy(-1); }, "previous"],
    [["ArrowRight"], () => { view.stepBy(1); }, "next"],
    [["ArrowUp"], () => { moveBy(-1); }],
    [["ArrowDown"], () => { moveBy(1); }],
    [["Home"], () => { moveBy(-Infinity); }],
    [["End"], () => { moveBy(Infinity); }],
    [["Enter"], toggle],
  ];
  for (const [, action, button] of actions) if (button) byId(button).addEventListener("click", action);
  addEventListener("keydown", (event) => {
    const { key, target, ctrlKey, metaKey, altKey } = event, action = actions.find(([keys]) => keys.includes(key));
    const isOthers = target instanceof Element && (target.matches("select, input:not([type=checkbox])") || (key === "Enter" && target !== scroller && target !== document.body));
    if (!action || isOthers || ctrlKey || metaKey || altKey) return;
    event.preventDefault();
    action[1]();
  });
}

export function connectControls(timeline: Timeline) {
  connectRows(timeline.view);
  connectTime(timeline);
  connectActions(timeline);
}
