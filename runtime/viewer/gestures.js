import { clampTime } from "./time.js";
import { namesWidth } from "./timeline.js";

/** @import { Timeline } from "./timeline.js" */

/**
 * What the pointer and the wheel do on the timeline.
 * @param {Timeline} timeline
 */
export function attachGestures(timeline) {
  const { canvas, scroller, view } = timeline;
  /** @type {{x: number, y: number, start: bigint, scrollTop: number, isDrag: boolean} | undefined} */
  let press;

  canvas.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    press = { x: event.clientX, y: event.clientY, start: view.start, scrollTop: scroller.scrollTop, isDrag: false };
  });
  canvas.addEventListener("pointermove", (event) => {
    view.hover = press ? undefined : pointedAt(timeline, event);
    view.changed();
    if (!press) return;
    const [right, down] = [event.clientX - press.x, event.clientY - press.y];
    press.isDrag ||= Math.hypot(right, down) > 4;
    if (!press.isDrag) return;
    scroller.scrollTop = press.scrollTop - down;
    view.show(press.start - BigInt(Math.round(right * timeline.axis.ticksPerPixel)), view.span);
  });
  canvas.addEventListener("pointerup", (event) => {
    if (press && !press.isDrag) choose(timeline, event);
    press = undefined;
  });
  canvas.addEventListener("pointerleave", () => {
    view.hover = press = undefined;
    view.changed();
  });
  canvas.addEventListener("wheel", (event) => {
    turnWheel(timeline, event);
  }, { passive: false });
}

/**
 * @param {Timeline} timeline
 * @param {MouseEvent} event
 */
function pointedAt(timeline, { offsetX, offsetY }) {
  const { view } = timeline;
  const component = timeline.rowAt(offsetY)?.component;
  const time = offsetX < namesWidth ? view.cursor : timeline.snappedTime(offsetX, component);
  return { component, time: clampTime(time, view.start < view.cursor ? view.start : view.cursor, view.trace.end) };
}

/**
 * @param {Timeline} timeline
 * @param {MouseEvent} event
 */
function choose(timeline, event) {
  const { view, opened } = timeline;
  const { component, time } = pointedAt(timeline, event);
  view.chosen = component ?? view.chosen;
  view.cursor = time;
  view.changed();
  if (!component || event.offsetX >= namesWidth) return;
  if (!opened.delete(component)) opened.add(component);
  timeline.layOut();
}

/**
 * Over the names, the wheel scrolls as usual.
 * @param {Timeline} timeline
 * @param {WheelEvent} event
 */
function turnWheel({ view, axis }, event) {
  if (event.offsetX < namesWidth) return;
  event.preventDefault();
  const { deltaX, deltaY } = event;
  if (Math.abs(deltaX) > Math.abs(deltaY)) {
    view.show(view.start + BigInt(Math.round(deltaX * axis.ticksPerPixel)), view.span);
  } else {
    view.zoom(2 ** (Math.max(-600, Math.min(600, deltaY)) / 240), view.hover?.time ?? axis.timeAt(event.offsetX));
  }
}
