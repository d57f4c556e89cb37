// Makes elements. A string always becomes text, never markup.

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag, properties: Partial<HTMLElementTagNameMap[Tag]> = {}, ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function drawn(tag: string, attributes: Record<string, string | number>, ...children: (Node | string)[]): SVGElement {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

export function byId(id: string): HTMLElement;
export function byId<T extends HTMLElement>(id: string, type: new () => T): T;
export function byId(id: string, type = HTMLElement): HTMLElement {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no #${id}`);
  return found;
}

export const aside = (text: string) => element("p", { className: "quiet" }, text);

/** Shows the items that hold every word typed in a box, a batch at a time. */
export function listing<T>(items: T[], batch: number, textOf: (item: T) => string, show: (items: T[]) => void) {
  const filter = element("input", { type: "search", placeholder: "Filter", ariaLabel: "Filter", hidden: items.length <= 5 });
  const more = element("button", { className: "more" });
  let most = batch;
  const refresh = () => {
    const words = filter.value.toLowerCase().split(/\s+/);
    const matching = items.filter((item) => words.every((word) => textOf(item).toLowerCase().includes(word)));
    show(matching.slice(0, most));
    more.hidden = matching.length <= most;
    more.textContent = `Show more (${String(matching.length - most)} left)`;
  };
  filter.oninput = refresh;
  more.onclick = () => {
    most *= 2;
    refresh();
  };
  refresh();
  return { filter, more, refresh };
}
