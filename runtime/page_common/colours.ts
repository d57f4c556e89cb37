/** For the curves of a plot, in their order. */
export const colours = ["#2563b0", "#e07b1a", "#2a9461", "#c8384d", "#7c56b8", "#1ba3b8", "#8a6240", "#6b7480"];

/** Pale enough to write on. */
export const tint = (colour: string) => `${colour}66`;
