// Drawing on a canvas. Text from a model reaches the page only as text nodes and canvas text, never as markup.

export type Pen = CanvasRenderingContext2D;

export const inks = {
  text: "#1c2530", faint: "#5b6673", rule: "#dfe3e8", wash: "#f5f7f9", dense: "#9ca3ab",
  received: "#2563b0", emitted: "#c2410c", fault: "#c8384d",
};

export const pixels = (length: number) => `${String(length)}px`;

/** Clears a canvas, and gives a pen for it that counts in CSS pixels and is sharp on any screen. */
export function freshPen(canvas: HTMLCanvasElement, width: number, height: number): Pen {
  canvas.width = Math.round(width * devicePixelRatio);
  canvas.height = Math.round(height * devicePixelRatio);
  const pen = canvas.getContext("2d") as Pen;
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.textBaseline = "middle";
  return pen;
}

export function setFont(pen: Pen, font: string, colour: string) {
  pen.font = `${font} system-ui, sans-serif`;
  pen.fillStyle = colour;
}

export function paint(pen: Pen, colour: string, x: number, y: number, width: number, height: number) {
  pen.fillStyle = colour;
  pen.fillRect(x, y, width, height);
}

/** Writes the first of the texts that fits. */
export function writeIfRoom(pen: Pen, texts: string[], x: number, y: number, room: number) {
  const text = texts.find((candidate) => pen.measureText(candidate).width <= room);
  if (text) pen.fillText(text, x, y);
}

/** A name that is too long loses its start, since paths differ at their ends. */
export function writeName(pen: Pen, name: string, x: number, y: number, room: number) {
  const rest = Array.from(name).slice(-room);
  let shown = name;
  while (pen.measureText(shown).width > room && rest.shift()) shown = `…${rest.join("")}`;
  pen.fillText(shown, x, y);
}
