// What every plot has around it: a caption, a legend, and a button that saves all three as SVG.
import * as Plot from "@observablehq/plot";
import { colours } from "../page_common/colours";
import { drawn, element } from "../page_common/dom";
import { tickText, type Unit } from "../page_common/units";

export const halfWidth = 520, fullWidth = 1072;
const font = { "font-family": "system-ui, sans-serif", "font-size": 12 };

/** Cuts out the middle, as names that are alike differ at an end. */
export const shortened = (text: string, most: number) => (text.length > most ? `${text.slice(0, most / 2 - 1)}…${text.slice(-most / 2)}` : text);
export const textWidth = (text: string) => 7 * text.length;

/** An axis whose values are already in that unit. */
export function axisIn(unit: Unit): Plot.ScaleOptions {
  return { label: null, grid: true, nice: true, ticks: 5, tickSize: 0, tickFormat: (value: number) => tickText(value, unit) };
}

export function plot(options: Plot.PlotOptions) {
  return Plot.plot({ width: halfWidth, height: 240, marginLeft: 60, marginRight: 28, marginTop: 14, marginBottom: 42, style: { fontSize: "12px" }, ...options });
}

/** Names the colours, in their order. One colour needs no name. */
export function legend(names: string[], width = halfWidth): Element[] {
  if (names.length < 2) return [];
  let x = 0, y = 16;
  const entries = names.flatMap((whole, index) => {
    const name = shortened(whole, 68), length = textWidth(name) + 26;
    if (x > 0 && x + length > width) [x, y] = [0, y + 18];
    const left = x;
    x += length;
    return [drawn("rect", { x: left, y: y - 10, width: 11, height: 11, rx: 2, fill: colours[index] }), drawn("text", { x: left + 16, y }, name)];
  });
  return [drawn("svg", { width, height: y + 6, viewBox: [0, 0, width, y + 6].join(" "), ...font }, ...entries)];
}

function save(title: string, parts: Element[]) {
  const margin = 12;
  let width = 1.2 * textWidth(title), y = 36;
  const copies = parts.map((part) => {
    const copy = drawn("g", { transform: `translate(${String(margin)} ${String(y)})` }, part.cloneNode(true));
    width = Math.max(width, Number(part.getAttribute("width")));
    y += Number(part.getAttribute("height"));
    return copy;
  });
  const picture = drawn("svg", { width: width + 2 * margin, height: y + margin, ...font },
    drawn("rect", { width: "100%", height: "100%", fill: "white" }),
    drawn("text", { x: margin, y: 24, "font-size": 14, "font-weight": 600 }, title), ...copies);
  const href = URL.createObjectURL(new Blob([new XMLSerializer().serializeToString(picture)], { type: "image/svg+xml" }));
  element("a", { href, download: `${title.replace(/[^\p{L}\p{N}]+/gu, "-").slice(0, 100)}.svg` }).click();
  setTimeout(() => { URL.revokeObjectURL(href); }, 60_000);
}

export function framed(subject: string, caption: string, parts: Element[], className: string): HTMLElement {
  const button = element("button", { onclick: () => { save(`${subject}: ${caption}`, parts); } }, "Save SVG");
  return element("figure", { className }, element("figcaption", {}, element("span", {}, caption), button), ...parts);
}
