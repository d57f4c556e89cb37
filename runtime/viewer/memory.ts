// Keeps the view in the browser's history, so that Back and Reload return to it. The browser restores no control by itself.
import { byId } from "../page_common/dom";
import type { Component } from "./trace";
import type { View } from "./view";

interface Memory extends Pick<View, "start" | "span" | "cursor" | "picked" | "toggled"> {
  /** The file may have been written again since. */
  run: string;
  chosen: number;
  scrollTop: number;
  controls: (string | boolean)[];
}

const controls = () => [...document.querySelectorAll<HTMLInputElement | HTMLSelectElement>("#filter, #plots, select")];
const runOf = ({ trace }: View) => [trace.end, trace.entries.length, trace.components.length].join();

function set(control: HTMLInputElement | HTMLSelectElement, value: string | boolean) {
  Object.assign(control, typeof value === "boolean" ? { checked: value } : { value });
  control.dispatchEvent(new Event("input"));
}

function save(view: View) {
  const { start, span, cursor, picked, toggled, chosen } = view;
  const memory: Memory = {
    run: runOf(view), start, span, cursor, picked, toggled, chosen: chosen?.number ?? -1, scrollTop: byId("scroller").scrollTop,
    controls: controls().map((control) => (control instanceof HTMLInputElement && control.type === "checkbox" ? control.checked : control.value)),
  };
  history.replaceState(memory, "");
}

function restore(view: View) {
  const memory = history.state as Memory | null;
  if (memory?.run !== runOf(view)) return;
  controls().forEach((control, index) => { set(control, memory.controls[index]); });
  const { start, span, cursor, picked, toggled } = memory;
  Object.assign(view, { start, span, cursor, picked, chosen: view.trace.numbered.get(memory.chosen), hover: undefined, seeksChosen: false });
  view.rearrange({ toggled });
  requestAnimationFrame(() => { byId("scroller").scrollTop = memory.scrollTop; }); // once the rows are laid out
}

export function connectHistory(view: View) {
  restore(view);
  addEventListener("popstate", () => { restore(view); });
  addEventListener("beforeunload", () => { save(view); });
  let timer: number | undefined;
  view.onChange(() => {
    clearTimeout(timer); // browsers refuse a page that saves too often
    timer = setTimeout(() => { save(view); }, 300);
  });
}

/** Follows a link, from which Back returns. */
export function jump(view: View, time: bigint, component: Component | undefined) {
  save(view);
  history.pushState(null, "");
  if (component && !view.lists(component)) set(byId("filter", HTMLInputElement), "");
  view.moveCursor(time);
  view.choose(component);
  save(view);
  byId("scroller").focus();
}
