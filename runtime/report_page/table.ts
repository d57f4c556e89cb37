// A table that sorts and filters.
import { element, listing } from "../page_common/dom";
import type { Figure } from "./study";

/** A cell with a value is sorted by it, and stands to the right. */
export interface Cell {
  text: string;
  value?: Figure;
}

function order(a: Cell, b: Cell, direction: number): number {
  if (a.value === undefined || b.value === undefined) return direction * a.text.localeCompare(b.text, "en", { numeric: true });
  if (a.value === null || b.value === null) return Number(a.value === null) - Number(b.value === null);
  return direction * (a.value - b.value);
}

const classOf = (cell?: Cell) => ({ className: cell?.value === undefined ? "" : "number" });

export function table(titles: string[], rows: Cell[][]): HTMLElement {
  const body = element("tbody");
  const { filter, more, refresh } = listing(rows, 50, (row) => row.map(({ text }) => text).join(" "), (shown) => {
    body.replaceChildren(...shown.map((row) => element("tr", {}, ...row.map((cell) => element("td", classOf(cell), cell.text)))));
  });
  const heads = titles.map((title, column) => element("th", classOf(rows.at(0)?.[column]), element("button", { title: "Sort" }, title)));
  for (const [column, head] of heads.entries()) {
    head.onclick = () => {
      const rises = head.ariaSort !== "ascending";
      for (const other of heads) other.ariaSort = null;
      head.ariaSort = rises ? "ascending" : "descending";
      rows.sort((a, b) => order(a[column], b[column], rises ? 1 : -1));
      refresh();
    };
  }
  const whole = element("table", {}, element("thead", {}, element("tr", {}, ...heads)), body);
  return element("div", {}, filter, element("div", { className: "scroller" }, whole), more);
}
