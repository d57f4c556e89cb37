// What the pointer and the wheel do on the timeline.
import { byId } from "../page_common/dom";
import { reach } from "./axis";
import { pixels } from "./pen";
import { clampTime } from "./series";
import type { Timeline } from "./timeline";

/** The time is that of what is drawn there, of the component's nearest event if one is close, or else a round one. */
function pointedAt(timeline: Timeline, { offsetX: x, offsetY }: MouseEvent) {
  const { view, axis } = timeline, { trace } = view, { row, y = 0 } = timeline.rowAt(offsetY) ?? {}, component = row?.component;
  if (x < timeline.namesWidth) return { row, component, time: view.cursor, isOnName: true };
  const under = axis.timeAt(x), times = component?.events.times ?? [];
  const isDrawn = !trace.isInGap(under) && axis.timeAt(x - reach) <= (component?.death ?? Infinity);
  const pointed = isDrawn ? row?.track.pointAt(axis, x, y) : undefined, nearest = axis.nearest(times, x);
  const time = pointed?.time ?? (nearest === undefined ? trace.clock.near(under, axis.ticksPerPixel) : times[nearest]);
  return { ...pointed, row, component, time: clampTime(time, trace.start, trace.end), isOnName: false };
}

function showTip(text = "", { clientX, clientY } = { clientX: 0, clientY: 0 }) {
  const tip = Object.assign(byId("tip"), { textContent: text, hidden: text === "" });
  tip.style.left = pixels(Math.max(Math.min(clientX + 12, innerWidth - tip.offsetWidth - 4), 0));
  tip.style.top = pixels(Math.min(clientY + 16, innerHeight - tip.offsetHeight));
}

function click(timeline: Timeline, event: MouseEvent) {
  const { view } = timeline, { row, component, time, events = [], isOnName } = pointedAt(timeline, event);
  Object.assign(view, { chosen: component ?? view.chosen, cursor: time, picked: events });
  view.changed();
  if (isOnName && row?.isOpen !== undefined) view.toggle(row.key);
}

/** Over the names, the wheel scrolls as usual. */
function turnWheel({ view, axis, namesWidth }: Timeline, event: WheelEvent) {
  if (event.offsetX < namesWidth) return;
  event.preventDefault();
  showTip();
  const { deltaX, deltaY } = event;
  if (Math.abs(deltaX) > Math.abs(deltaY)) view.show(view.start + BigInt(Math.round(deltaX * axis.ticksPerPixel)), view.span);
  else view.zoom(2 ** (Math.max(-600, Math.min(600, deltaY)) / 240), view.hover?.time ?? axis.timeAt(event.offsetX));
}

export function attachGestures(timeline: Timeline) {
  const { canvas, scroller, view } = timeline;
  let press: { x: number; lastY: number; y: number; start: bigint; isDrag: boolean } | undefined;

  canvas.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    press = { x: event.clientX, y: event.clientY, lastY: event.clientY, start: view.start, isDrag: false };
  });
  canvas.addEventListener("pointermove", (event) => {
    const pointed = press ? undefined : pointedAt(timeline, event);
    view.hover = pointed;
    view.changed();
    showTip(pointed?.tip, event);
    if (!press || !(press.isDrag ||= Math.hypot(event.clientX - press.x, event.clientY - press.y) > 4)) return;
    scroller.scrollTop -= event.clientY - press.lastY;
    press.lastY = event.clientY;
    view.show(press.start - BigInt(Math.round((event.clientX - press.x) * timeline.axis.ticksPerPixel)), view.span);
  });
  canvas.addEventListener("pointerup", (event) => {
    if (press && !press.isDrag) click(timeline, event);
    press = undefined;
  });
  canvas.addEventListener("pointerleave", () => {
    view.hover = press = undefined;
    view.changed();
  });
  canvas.addEventListener("wheel", (event) => { turnWheel(timeline, event); }, { passive: false });
  view.onChange(() => {
    if (!view.hover) showTip();
  });
}
