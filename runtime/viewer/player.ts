// Play, and its speed.
import { byId } from "../page_common/dom";
import type { View } from "./view";

/** How long the stretch that the page opens on would take, in seconds. */
const lengths = [6000, 2000, 600, 200, 60, 20, 6, 2], usualLength = 20;
const framesPerSecond = 20;

export function connectPlayer(view: View) {
  const button = byId("play"), choice = byId("speed", HTMLSelectElement), { clock, start, end } = view.trace;
  const speedFor = (length: number) => clock.step(Number(view.span) / length);
  choice.append(...[...new Set(lengths.map(speedFor))].map((speed) => new Option(`${clock.duration(speed)}/s`, String(speed), false, speed === speedFor(usualLength))));

  let timer: number | undefined, owed = 0, last = 0;
  const pause = () => {
    clearInterval(timer);
    timer = undefined;
    button.textContent = "Play";
  };
  // The cursor moves by round steps, and makes up for frames that came late.
  const advance = () => {
    const speed = Number(choice.value), step = clock.step(speed / framesPerSecond / 4), now = performance.now();
    owed += (speed * Math.min(now - last, 1000)) / 1000;
    last = now;
    const steps = Math.floor(owed / Number(step));
    owed -= steps * Number(step);
    if (steps > 0) view.moveCursor(clock.floor(view.cursor, step) + BigInt(steps) * step);
    if (view.cursor === end) pause();
  };
  button.addEventListener("click", () => {
    if (timer !== undefined) {
      pause();
      return;
    }
    if (view.cursor === end) view.moveCursor(start);
    [owed, last, button.textContent] = [0, performance.now(), "Pause"];
    timer = setInterval(advance, 1000 / framesPerSecond);
  });
}
